// Ways of reading runs that lessons share.
import {
  describeReading,
  headlineOf,
  inWords,
  isRough,
  perLaunchMs,
  readingsOf,
  spreadOf,
  valueMs,
} from '../analysis/readings';
import type { Clock } from '../model/clocks';
import { clamp } from '../model/numbers';
import type { Run } from '../model/run';
import { formatMs, formatRoughMs } from '../model/units';
import type { Option, Sized, Verdict } from './types';
import { SLOW_WAIT_MS, syncCostMs } from '../analysis/sync-cost';

export const option = (id: string, label: string, ifWrong: string): Option => ({
  id,
  label,
  ifWrong,
});

/** Feedback for the textbook answer, on a device that did something else. */
export const USUALLY =
  'That is what usually happens, so it was a sound guess. This run went otherwise.';

export const timeOf = (run: Run, clock: Clock): number | null => valueMs(readingsOf(run)[clock]);

/** The stopwatch's raw total, which may be below its step. */
export const wallOf = (run: Run): number => headlineOf(run).wallMs;

export const cpuShare = (run: Run): number =>
  wallOf(run) > 0 ? headlineOf(run).cpuMs / wallOf(run) : 1;

/** A reading for the middle of a sentence, with its "at most" or "at least" if it has one. */
export function say(run: Run, clock: Clock): string {
  const reading = readingsOf(run)[clock];
  return reading.kind === 'value' ? describeReading(reading) : inWords(reading);
}

export { perLaunchMs };

/** For a table cell. */
export function perLaunch(run: Run, clock: Clock): string {
  const [ms, total] = [perLaunchMs(run, clock), readingsOf(run)[clock]];
  if (ms === null) return describeReading(total);
  return isRough(total) ? `about ${formatRoughMs(ms)}` : formatMs(ms);
}

/** The best clock that has a value for every one of these synced runs. */
export const kernelClock = (runs: Run[]): Clock =>
  runs.every((run) => timeOf(run, 'gpu') !== null) ? 'gpu' : 'wall';

/** Whether every sample of `a` beat every sample of `b`, per launch and by a clear margin. */
export function clearlyFaster(a: Run, b: Run, clock: Clock): boolean {
  const [msA, msB] = [perLaunchMs(a, clock), perLaunchMs(b, clock)];
  if (msA === null || msB === null) return false;
  const [spreadA, spreadB] = [spreadOf(a, clock), spreadOf(b, clock)];
  // One sample each says nothing of the noise, so only a wide gap counts.
  if (!spreadA || !spreadB) return 1.5 * msA < msB;
  return (
    1.05 * msA < msB &&
    spreadA.highMs / a.scenario.iterations < (spreadB.lowMs ?? 0) / b.scenario.iterations
  );
}

export const RANKING_KEY = '≈ means that the two are within 5%, or that their samples overlap.';

/** "tiled < naive ≈ barrier", fastest first. */
export function ranking(runs: Run[], clock: Clock, nameOf: (run: Run) => string): string {
  const unread = runs.find((run) => timeOf(run, clock) === null);
  if (unread) return describeReading(readingsOf(unread)[clock]);
  const order = runs.toSorted((a, b) => perLaunchMs(a, clock)! - perLaunchMs(b, clock)!);
  return order
    .map(
      (run, i) =>
        (i === 0 ? '' : clearlyFaster(order[i - 1]!, run, clock) ? ' < ' : ' ≈ ') + nameOf(run),
    )
    .join('');
}

/** Names the wait floor where it is large enough to be the story. */
export function floorNote(run: Run): string {
  const { waitFloorMs } = run.calibration;
  return waitFloorMs > SLOW_WAIT_MS && waitFloorMs > 0.2 * wallOf(run)
    ? ` In this browser any wait takes about ${formatRoughMs(waitFloorMs)}, which swamps short work.`
    : '';
}

export const softwareNote = (run: Run, note: string): string =>
  run.device.software ? ` This "GPU" is a program on your CPU, ${note}` : '';

export const cannotTell = (outcome: string, why: string): Verdict => ({
  answer: null,
  outcome,
  why,
});

export const solved = (text: string) => ({ solved: true, text });
export const notYet = (text: string) => ({ solved: false, text });

export const NOT_WAITING = notYet('Nothing waits for the GPU, so the stopwatch misses the work.');

export const ON_THE_CPU = notYet('That is the CPU’s time. Time a GPU kernel.');

/** What one wait may cost. Hearing back after real work takes a millisecond or so on any device. */
export const waitCostMs = ({ calibration }: Run): number => Math.max(1, syncCostMs(calibration));

/** Turns a wall time down if the wait itself may be over a fifth of it. */
export function mostlyWaiting(run: Run) {
  if (run.scenario.sync === 'each')
    return notYet('Now every launch has a wait of its own added to it. One wait is enough.');
  if (wallOf(run) >= 5 * waitCostMs(run)) return null;
  return notYet(
    `A wait can take ${formatRoughMs(waitCostMs(run))} here, and the stopwatch read only ${say(run, 'wall')}. Time more work.`,
  );
}

/** Enough launches that `mostlyWaiting` has no complaint. */
export const enoughLaunches = ({ launchMs, waitMs }: Sized): number =>
  clamp(Math.ceil((20 * Math.max(1, waitMs)) / launchMs), 10, 5000);
