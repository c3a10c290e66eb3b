// Reads a race of every kernel, from the plainest up.
import { kernelOf, operationsOf, readsPerOutput, workloadOf } from '../model/catalogue';
import { BYTES_PER_ELEMENT } from '../model/catalogue/common';
import type { Clock } from '../model/clocks';
import type { Ceilings } from '../model/device';
import { isOwnKernel } from '../model/own-kernel';
import type { Run } from '../model/run';
import { applies, describeValue } from '../model/scenario';
import { formatNumber, formatPercent, formatTimes, listOf } from '../model/units';
import { CLOCK_NAMES } from './clock-names';
import { compare, type Comparison } from './race';
import { perLaunchMs, readingsOf } from './readings';

/** The fewest rounds from which a race can be called, and one to spare. */
export const LADDER_ROUNDS = 9;

export interface Ladder {
  runs: Run[];
  ceilings: Ceilings;
}

export interface Rung {
  name: string;
  idea: string;
  /** Null if the clock gave no value, or the output was wrong. */
  launchMs: number | null;
  wrong: boolean;
  gflops: number | null;
  reads: number | null;
  /** Operations for each byte that the kernel asks global memory for, or writes. */
  intensity: number | null;
  /** Against the rung before. */
  step: Comparison | null;
}

/** One clock for all, so that the rungs can be compared. */
export const ladderClock = (runs: readonly Run[]): Clock =>
  runs.some((run) => run.check.status !== 'failed' && readingsOf(run).gpu.kind === 'absent')
    ? 'wall'
    : 'gpu';

export function rungsOf(runs: readonly Run[]): Rung[] {
  const clock = ladderClock(runs);
  /** The race gives the verdict, but the factor is that of the times shown, so that it can be checked. */
  const stepBetween = (below: Run, run: Run): Comparison => {
    const raced = compare(below, run, clock);
    const ratio = (perLaunchMs(run, clock) ?? NaN) / (perLaunchMs(below, clock) ?? NaN);
    if (raced.verdict === 'none' || Number.isNaN(ratio)) return raced;
    const agrees = raced.verdict === (ratio < 1 ? 'faster' : 'slower');
    return { ...raced, ratio, verdict: agrees ? raced.verdict : 'too-close' };
  };
  return runs.map((run, i) => {
    const { scenario, variant, device } = run;
    const launchMs = perLaunchMs(run, clock);
    const reads = readsPerOutput({ ...scenario, variant }, device.limits);
    const perOutput = operationsOf(scenario) / workloadOf(scenario).outputLength(scenario);
    return {
      name:
        describeValue('kernel', scenario) + (applies('tile', scenario) ? ` ${scenario.tile}` : ''),
      idea: kernelOf(scenario).idea ?? 'Your own',
      launchMs,
      wrong: run.check.status === 'failed',
      gflops: launchMs && operationsOf(scenario) / (launchMs * 1e6),
      reads,
      intensity: reads && perOutput / ((reads + 1) * BYTES_PER_ELEMENT),
      step: i > 0 ? stepBetween(runs[i - 1]!, run) : null,
    };
  });
}

export function describeStep(step: Comparison | null): string {
  if (!step) return '';
  if (step.verdict === 'none') return 'no verdict';
  const factor = Math.max(step.ratio, 1 / step.ratio);
  const change = `${formatTimes(factor)} ${step.ratio < 1 ? 'faster' : 'slower'}`;
  if (step.verdict !== 'too-close') return change;
  // Bars that visibly differ must not be called the same.
  return factor < 1.1 ? 'no clear change' : `${change}, unproven`;
}

export function describeLadder(runs: readonly Run[]): string {
  const rungs = rungsOf(runs);
  const timed = rungs
    .filter(({ launchMs }) => launchMs !== null)
    .toSorted((a, b) => a.launchMs! - b.launchMs!);
  const [best, worst] = [timed[0], timed.at(-1)];
  if (!best || !worst) return 'No kernel has a time.';
  const namesOf = (some: Rung[]) =>
    listOf(
      some.map(({ name }) => name),
      'and',
    );
  // A learner's own kernel stands last, but is no step up from the row above it.
  const slower = rungs.filter(
    ({ step }, i) => step?.verdict === 'slower' && !isOwnKernel(runs[i]!.scenario.kernel),
  );
  const wrong = rungs.filter((rung) => rung.wrong);
  const untimed = rungs.filter((rung) => !timed.includes(rung) && !rung.wrong);
  return [
    `By ${CLOCK_NAMES[ladderClock(runs)]}, the shortest was ${best.name}, and ${worst.name} took ${formatTimes(worst.launchMs! / best.launchMs!)} as long.`,
    'Each factor is against the row above.',
    slower.length > 0 && `On this device ${namesOf(slower)} lost ground.`,
    wrong.length > 0 && `A wrong output gets no time: ${namesOf(wrong)}.`,
    untimed.length > 0 && `Below the clock's step: ${namesOf(untimed)}.`,
    runs.some(({ samples }) => samples.some(({ hidden }) => hidden)) &&
      'The tab was hidden, so run it again.',
  ]
    .filter(Boolean)
    .join(' ');
}

export function describeRoofline({ runs, ceilings: { gflops, gbPerS } }: Ladder): string {
  const rungs = rungsOf(runs).filter((rung) => rung.gflops !== null);
  const best = rungs.toSorted((a, b) => b.gflops! - a.gflops!)[0];
  const cached = rungs.filter(
    (rung) => rung.intensity !== null && rung.gflops! > 1.1 * rung.intensity * gbPerS,
  );
  return [
    `The line is the device's speed limit. Memory sets the slope: a plain copy moved ${formatNumber(gbPerS)} GB/s. Arithmetic sets the flat: plain multiply-adds reached ${formatNumber(gflops)} GFLOP/s. Reusing what it reads moves a kernel right, where the limit is higher.`,
    best && `The highest, ${best.name}, is at ${formatPercent(best.gflops! / gflops)} of the flat.`,
    rungs.some(({ intensity }) => intensity === null) &&
      'Your own kernel is not drawn, as the lab cannot count its reads.',
    cached.length > 0 &&
      `Caches, or neighbouring threads, answered many reads of ${listOf(
        cached.map(({ name }) => name),
        'and',
      )}, which is how a kernel gets above the slope.`,
  ]
    .filter(Boolean)
    .join(' ');
}
