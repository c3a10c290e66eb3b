// Where Chromium is and how to start it with WebGPU, for tests and benchmarks alike.
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';

export function findOnPath(...names) {
  const folders = (process.env.PATH ?? '').split(delimiter);
  return names.flatMap((name) => folders.map((folder) => join(folder, name))).find(existsSync);
}

export function findChromium() {
  const given = process.env.CHROMIUM_PATH;
  if (given && !existsSync(given)) throw new Error(`CHROMIUM_PATH names no file: ${given}`);
  return given || findOnPath('chromium', 'chromium-browser', 'google-chrome');
}

/** The flags that select a real GPU differ by host, so the host supplies them. */
const gpuArgs = (process.env.CHROMIUM_GPU_ARGS ?? '').split(/\s+/).filter(Boolean);

export const onRealGpu = gpuArgs.length > 0;

export function launchOptions(extraArgs = []) {
  const adapterArgs = onRealGpu
    ? gpuArgs
    : ['--enable-unsafe-webgpu', '--use-webgpu-adapter=swiftshader'];
  const executablePath = findChromium();
  return {
    ...(executablePath ? { executablePath } : { channel: 'chromium' }),
    args: [...adapterArgs, ...extraArgs],
  };
}
