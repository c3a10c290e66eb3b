// Finds launches that did not return at once.
import type { Calibration } from '../model/device';
import type { Intervals, Trace } from '../model/run';
import type { Scenario } from '../model/scenario';

/** A launch that takes longer than this was held up: by a full queue, or by the system. */
export const stallThresholdMs = ({ launchCostMs, hostStepMs }: Calibration): number =>
  Math.max(0.15, 10 * launchCostMs, 2.5 * hostStepMs);

/** The point in a run of launches after which they became, and stayed, much slower. */
export interface Knee {
  launch: number;
  beforeMs: number;
  afterMs: number;
}

const KNEE = { minLaunches: 100, slowdown: 4, parts: 4 };

/** Works on elapsed time, so it needs no clock that is fine enough to time one launch. */
export function findKnee({ startMs, endMs }: Intervals, hostStepMs: number): Knee | null {
  const count = endMs.length;
  const elapsedMs = (launches: number) => (launches === 0 ? 0 : endMs[launches - 1]! - startMs[0]!);
  const eachMs = (from: number, to: number) => (elapsedMs(to) - elapsedMs(from)) / (to - from);
  const leadMs = (launches: number) => eachMs(0, count) * launches - elapsedMs(launches);
  if (count < 2 * KNEE.minLaunches) return null;

  // The knee is where the launches are furthest ahead of their average pace.
  let launch = 1;
  for (let i = 2; i < count; i++) if (leadMs(i) > leadMs(launch)) launch = i;
  if (Math.min(launch, count - launch) < KNEE.minLaunches) return null;
  const beforeMs = (elapsedMs(launch) + hostStepMs) / launch;
  const afterMs = eachMs(launch, count);

  // One long pause, such as a garbage collection, bends the line too, but it does not last.
  const edge = (part: number) => launch + Math.round(((count - launch) * part) / KNEE.parts);
  const slowParts = Array.from({ length: KNEE.parts }, (_, part) =>
    eachMs(edge(part), edge(part + 1)),
  );
  const lasts = slowParts.every((ms) => ms > (KNEE.slowdown / 2) * beforeMs);
  return lasts && afterMs > KNEE.slowdown * beforeMs ? { launch, beforeMs, afterMs } : null;
}

/** How much of the time inside launch calls the thread may have spent blocked, not running. */
export function stalledMs(
  { launch: calls }: Trace['cpu'],
  { sync }: Pick<Scenario, 'sync'>,
  calibration: Calibration,
): number {
  if (!calls) return 0;
  // The first launch after a wait finds cold caches, and is slow without being held up.
  const coldMs = Math.max(1, stallThresholdMs(calibration));
  const longMs = calls.startMs.reduce((sum, startMs, i) => {
    const ms = calls.endMs[i]! - startMs;
    return ms > (i === 0 || sync === 'each' ? coldMs : stallThresholdMs(calibration))
      ? sum + ms
      : sum;
  }, 0);
  const knee = sync === 'each' ? null : findKnee(calls, calibration.hostStepMs);
  const pastKneeMs = knee ? (calls.endMs.length - knee.launch) * (knee.afterMs - knee.beforeMs) : 0;
  return Math.max(longMs, pastKneeMs);
}
