// How to start Chromium with WebGPU, for tests and benchmarks alike.
import { findChromium } from './browsers.mjs';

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
