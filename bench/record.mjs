// Records every lesson step and a grid over the Lab's controls, for learners with no WebGPU.
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { parseArgs } from 'node:util';
import { gunzipSync, gzipSync } from 'node:zlib';
import { withHarness } from './harness/open.mjs';

const USAGE = 'Usage: npm run record -- --device "NVIDIA H100" [--out FOLDER] [--add] [NAME…]';
const SHIPPED = 'src/recordings';

const { values, positionals } = parseArgs({
  options: {
    device: { type: 'string' },
    out: { type: 'string', default: SHIPPED },
    add: { type: 'boolean' },
  },
  allowPositionals: true,
});

function refuse(message) {
  console.error(`${message}\n${USAGE}`);
  process.exitCode = 1;
}

await withHarness(async ({ page, measure }) => {
  if (!values.device)
    return refuse('Name the GPU with --device. Every result will carry that name.');
  const all = await page.evaluate(() => window.lab.RECORDINGS);
  const unknown = positionals.find((name) => !all.includes(name));
  if (unknown) return refuse(`There is no "${unknown}". The names are ${all.join(', ')}.`);
  const [{ device }] = await measure('size=16&iterations=1&repeats=1');
  if (device.software && values.out === SHIPPED) {
    return refuse('Chromium chose a software adapter. Set CHROMIUM_GPU_ARGS to select the GPU.');
  }

  mkdirSync(values.out, { recursive: true });
  for (const name of positionals.length ? positionals : all) {
    const startMs = Date.now();
    const path = `${values.out}/${name}.json.gz`;
    const kept = values.add && existsSync(path) ? gunzipSync(readFileSync(path)).toString() : '[]';
    const json = await page.evaluate(
      (args) => window.lab.record(...args),
      [name, values.device, kept],
    );
    const packed = gzipSync(json, { level: 9 });
    writeFileSync(path, packed);
    const runs = JSON.parse(json).flatMap((take) => take.runs).length;
    const seconds = Math.round((Date.now() - startMs) / 1000);
    console.log(`${name}: ${runs} runs, ${Math.round(packed.length / 1000)} kB, ${seconds} s`);
  }
  return undefined;
});
