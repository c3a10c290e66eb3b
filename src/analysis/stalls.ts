import type { Calibration } from '../model/device';
import type { Intervals } from '../model/run';

/** A launch that takes longer than this was held up: by a full queue, or by the system. */
export const stallThresholdMs = ({ launchCostMs, hostStepMs }: Calibration): number =>
  Math.max(0.5, 20 * launchCostMs, 2.5 * hostStepMs);

export function stalledMs(calls: Intervals | undefined, calibration: Calibration): number {
  const thresholdMs = stallThresholdMs(calibration);
  const lengthsMs = calls?.startMs.map((startMs, i) => calls.endMs[i]! - startMs) ?? [];
  return lengthsMs.reduce((sum, ms) => (ms > thresholdMs ? sum + ms : sum), 0);
}
