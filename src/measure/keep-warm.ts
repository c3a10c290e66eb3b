// A GPU that is mostly idle lowers its clock. An H100 drops from 1,980 to 345 MHz, looks at its load
// only every 200 ms, and returns to full speed, for about 1.8 s, after one such period with no gaps.
// Short samples between long checks would otherwise read steadily, and up to six times too slow.
import { RUN_UP } from '../analysis/stopping';
import { clamp } from '../model/numbers';
import { encodeLaunch, type Kernel } from './pipeline';
import type { Bench } from './bench';

const CHUNK_MS = 20;
const MAX_LAUNCHES = 2000;
/** One submission, sized by a prediction that may be several times too low. */
const MAX_FILL_MS = 80;

function submitUntimed(device: GPUDevice, kernel: Kernel, launches: number): void {
  const encoder = device.createCommandEncoder();
  for (let i = 0; i < launches; i++) encodeLaunch(encoder, kernel, undefined);
  device.queue.submit([encoder.finish()]);
}

/** Untimed launches that hold a real GPU at its working clock. A software GPU has no such clock. */
export class Warmer {
  private ranUpAtMs = -Infinity;

  constructor(private readonly bench: Bench) {}

  /** Keeps the queue from ever emptying for a while, unless that was done a moment ago. */
  async runUp(kernel: Kernel, launchMs: number, throwIfStopped: () => void): Promise<void> {
    const { device, info } = this.bench.gpu;
    const startMs = performance.now();
    if (info.software || startMs - this.ranUpAtMs < RUN_UP.lastsMs) return;
    // A launch this long is a run-up in itself.
    if (launchMs > RUN_UP.lengthMs / 2) return;

    let launches = clamp(Math.floor(CHUNK_MS / launchMs), 1, MAX_LAUNCHES);
    submitUntimed(device, kernel, launches);
    for (let nowMs = startMs; nowMs - startMs < RUN_UP.lengthMs;) {
      // The next chunk is queued before waiting for this one, so that there is no gap.
      const chunkDone = this.bench.drain();
      submitUntimed(device, kernel, launches);
      await chunkDone;
      throwIfStopped();
      const tookMs = performance.now() - nowMs;
      nowMs += tookMs;
      if (tookMs < CHUNK_MS / 2) launches = Math.min(MAX_LAUNCHES, 2 * launches);
    }
    await this.bench.drain();
    this.ranUpAtMs = performance.now();
  }

  /** Gives the GPU about `forMs` of work to get on with while the host checks an output or draws. */
  fill(kernel: Kernel, launchMs: number, forMs: number): void {
    const { device, info } = this.bench.gpu;
    const launches = Math.min(MAX_LAUNCHES, Math.floor(Math.min(forMs, MAX_FILL_MS) / launchMs));
    if (launches > 0 && !info.software) submitUntimed(device, kernel, launches);
  }
}
