import { exec } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { availableParallelism, tmpdir } from 'node:os';
import { join } from 'node:path';

const root = mkdtempSync(join(tmpdir(), 'three-clocks-'));
process.on('exit', () => rmSync(root, { recursive: true }));

export function folderWith(name, text) {
  const folder = mkdtempSync(join(root, 'build-'));
  writeFileSync(join(folder, name), text);
  return folder;
}

export const shell = (command, cwd, allowedCodes = []) =>
  new Promise((resolve, reject) =>
    exec(command, { cwd }, (error, stdout, stderr) =>
      error && !allowedCodes.includes(error.code)
        ? reject(new Error(`${command}\n${stdout}${stderr}`))
        : resolve(stdout),
    ),
  );

/** As `Promise.all` over a map, but with no more at once than there are cores. */
export async function inParallel(items, work) {
  const results = [];
  const queue = items.entries();
  const worker = async () => {
    for (const [i, item] of queue) results[i] = await work(item);
  };
  await Promise.all(Array.from({ length: availableParallelism() }, worker));
  return results;
}

/** Builds a downloaded .cu with the line in its own header. The function returned runs it. */
export async function buildCuda(source) {
  const [, build, run] = /^\/\/ +(nvcc .*) && (.*)$/m.exec(source);
  const folder = folderWith('three-clocks.cu', source);
  await shell(build, folder);
  return async () => {
    // 1 means a wrong output, which the run file then reports.
    await shell(run, folder, [1]);
    return readFileSync(join(folder, 'three-clocks-cuda.json'), 'utf8');
  };
}
