// Reads a race of every kernel, from the plainest up.
import {
  arithmeticOf,
  kernelOf,
  ladderOf,
  readsPerOutput,
  outputLengthOf,
  workloadOf,
} from '../../workloads/catalogue';
import { BYTES_PER_ELEMENT } from '../../workloads/kit/shapes';
import type { Clock } from '../../model/run/clocks';
import type { Ceilings } from '../../model/device/device';
import { noteOf } from '../../model/kernel-note';
import { isOwnKernel } from '../../model/own-kernel';
import type { Run } from '../../model/run/run';
import { applies, describeValue } from '../../model/scenario/scenario';
import { formatNumber, formatPercent, formatTimes, listOf } from '../../model/text/units';
import { CLOCK_NAMES } from '../readings/clock-names';
import { compare, describeRatio, type Comparison } from './race';
import { perLaunchMs, readingsOf } from '../readings/readings';
import { rateOf } from '../readings/rate';
import { zeroingOf } from '../readings/zeroing';
import { blameForWrongOutput } from '../readings/wrong-kernel';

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
  /** It does a simpler job, and is there to be compared with. */
  isBaseline: boolean;
  /** In the workload's own unit: see `rateUnitOf`. */
  rate: number | null;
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
    const { idea = 'Your own', isBaseline = false, trips = 1 } = kernelOf(scenario);
    const readsEachTrip = readsPerOutput({ ...scenario, variant }, device.limits);
    const reads = readsEachTrip && trips * readsEachTrip;
    const operations = arithmeticOf(scenario);
    return {
      name:
        (noteOf(run.ownSource).name ?? describeValue('kernel', scenario)) +
        (applies('tile', scenario) ? ` ${scenario.tile}` : ''),
      idea,
      launchMs,
      wrong: run.check.status === 'failed',
      isBaseline,
      rate: launchMs && rateOf(scenario, launchMs),
      gflops: launchMs && operations && operations / (launchMs * 1e6),
      reads,
      intensity:
        reads &&
        operations &&
        operations / outputLengthOf(scenario) / ((reads + trips) * BYTES_PER_ELEMENT),
      step: i > 0 ? stepBetween(runs[i - 1]!, run) : null,
    };
  });
}

export function describeStep(step: Comparison | null): string {
  if (!step) return '';
  if (step.verdict === 'none') return 'no verdict';
  const factor = Math.max(step.ratio, 1 / step.ratio);
  const change = describeRatio(step.ratio);
  if (step.verdict !== 'too-close') return change;
  // Bars that visibly differ must not be called the same.
  return factor < 1.1 ? 'no clear change' : `${change}, unproven`;
}

/** Names a shortest kernel only if the samples put it ahead of every other that has a time. */
function describeWinner(runs: readonly Run[], rungs: Rung[], timed: Rung[]): string {
  const clock = ladderClock(runs);
  const [best, worst] = [timed[0]!, timed.at(-1)!];
  const baseline = rungs.find(({ isBaseline }) => isBaseline);
  const aside = baseline ? `, leaving ${baseline.name} aside` : '';
  if (best === worst) return `Only the ${best.name} kernel has a ${CLOCK_NAMES[clock]}${aside}.`;
  const runOf = (rung: Rung) => runs[rungs.indexOf(rung)]!;
  const close = timed.filter(
    (rung) => rung === best || compare(runOf(best), runOf(rung), clock).verdict !== 'slower',
  );
  const untimed = rungs.some((rung) => rung.launchMs === null && !rung.wrong);
  const by = `By ${CLOCK_NAMES[clock]}${aside}${untimed ? ', of those that could be read' : ''}`;
  const names = listOf(
    close.map(({ name }) => name),
    'or',
  );
  const longest = `${worst.name} took ${formatTimes(worst.launchMs! / best.launchMs!)} as long`;
  if (close.length === 1) return `${by}, the fastest was ${best.name}, and ${longest}.`;
  const unsettled = `${by}, the samples do not settle whether ${names} is the fastest.`;
  return close.includes(worst) ? unsettled : `${unsettled} Against ${best.name}, ${longest}.`;
}

/** Names the browser's zeroing for each kernel that pays enough for it to move its bar. */
function describeZeroing(runs: readonly Run[], rungs: Rung[]): string | null {
  const costs = runs.flatMap((run, i) => {
    const zeroing = zeroingOf(run);
    return zeroing ? `${zeroing.shareInWords} of the time of ${rungs[i]!.name}` : [];
  });
  return costs.length === 0
    ? null
    : `The browser fills shared memory with zeros before each workgroup starts, which CUDA does not do. Timed by itself, that takes ${listOf(costs, 'and')}. It is no fault of the GPU.`;
}

/** A bar counts the bytes that the job needs, so a kernel that moves more keeps memory busier than it shows. */
function describeExtraTrips(runs: readonly Run[], rungs: Rung[]): string {
  return runs
    .flatMap(({ scenario }, i) => {
      const { trips } = kernelOf(scenario);
      const { name, rate } = rungs[i]!;
      return trips && rate
        ? `The bars count only the bytes that the job needs. The ${name} kernel moves ${trips} times as many, so it really moved ${formatNumber(trips * rate)} GB/s.`
        : [];
    })
    .join(' ');
}

/** A ladder is raced without any kernel whose launch the device would refuse. */
function describeLeftOut(runs: readonly Run[]): string | null {
  const missing = ladderOf(runs[0]!.scenario)
    .map(({ id }) => id)
    .filter((id) => runs.every(({ scenario }) => scenario.kernel !== id));
  return missing.length === 0
    ? null
    : `The lab left out ${listOf(missing, 'and')}, because at this size one launch would take too long to be safe on this GPU.`;
}

export function describeLadder(runs: readonly Run[]): string {
  const rungs = rungsOf(runs);
  const timed = rungs
    .filter(({ launchMs, isBaseline }) => launchMs !== null && !isBaseline)
    .toSorted((a, b) => a.launchMs! - b.launchMs!);
  if (timed.length === 0) return 'No kernel has a time.';
  const namesOf = (some: Rung[]) =>
    listOf(
      some.map(({ name }) => name),
      'and',
    );
  // A learner's own kernel stands last, but is no step up from the row above it.
  const slower = rungs.filter(
    ({ step, isBaseline }, i) =>
      step?.verdict === 'slower' && !isBaseline && !isOwnKernel(runs[i]!.scenario.kernel),
  );
  const wrong = rungs.filter((rung) => rung.wrong);
  const untimed = rungs.filter((rung) => rung.launchMs === null && !rung.wrong);
  return [
    describeWinner(runs, rungs, timed),
    'Each row says how its kernel compares with the one above it.',
    slower.length > 0 &&
      `Not every idea helped here: ${namesOf(slower)} ran slower than the row above.`,
    describeExtraTrips(runs, rungs),
    describeZeroing(runs, rungs),
    describeLeftOut(runs),
    wrong.length > 0 && `No time is shown for ${namesOf(wrong)}, because the output was wrong.`,
    blameForWrongOutput(...runs.flatMap((run, i) => (rungs[i]!.wrong ? run.scenario : []))),
    untimed.length > 0 && `The clock cannot read a time as short as that of ${namesOf(untimed)}.`,
    runs.some(({ samples }) => samples.some(({ hidden }) => hidden)) &&
      'The tab was hidden, and browsers slow hidden tabs down, so run it again.',
  ]
    .filter(Boolean)
    .join(' ');
}

export const COPY_IS_NO_LIMIT = 'The copy was not tuned, so its speed is a guide and not a limit.';

/** Stands in for the roofline of a workload that does no arithmetic. */
export function describeWithoutRoofline(runs: readonly Run[]): string {
  const rungs = rungsOf(runs).filter(({ rate }) => rate !== null);
  const baseline = rungs.find(({ isBaseline }) => isBaseline);
  const best = rungs.filter((rung) => rung !== baseline).toSorted((a, b) => b.rate! - a.rate!)[0];
  const why = 'This work does no arithmetic, so it has no GFLOP/s and no place on a roofline.';
  if (!baseline || !best) return why;
  const share = best.rate! / baseline.rate!;
  return `${why} The ${baseline.name} kernel moves the same bytes in the easiest order, and reached ${formatNumber(baseline.rate!)} GB/s. The ${best.name} kernel reached ${formatPercent(share)} of that.${share > 1 ? ` ${COPY_IS_NO_LIMIT}` : ''}`;
}

/**
 * The slope counts every read that a kernel asks for, and caches answer many of those, so it is
 * never called a limit. The flat line is, unless some kernel has just passed it.
 */
export function describeRoofline({ runs, ceilings: { gflops, gbPerS } }: Ladder): string {
  const rungs = rungsOf(runs).filter((rung) => rung.gflops !== null);
  const best = rungs.toSorted((a, b) => b.gflops! - a.gflops!)[0];
  const cached = rungs.filter(
    (rung) => rung.intensity !== null && rung.gflops! > 1.1 * rung.intensity * gbPerS,
  );
  const reached = `a test that only multiplies and adds reached ${formatNumber(gflops)} GFLOP/s (billions of operations a second)`;
  return [
    best && best.gflops! > gflops
      ? `The flat line is where ${reached}. The ${best.name} kernel reached ${formatNumber(best.gflops!)}, so this device can do more than that test showed.`
      : `The flat line is the limit that arithmetic sets: ${reached}${best ? `, and the ${best.name} kernel reached ${formatPercent(best.gflops! / gflops)} of that` : ''}.`,
    `The dashed slope is the speed that memory would allow with no caches: a plain copy moved ${formatNumber(gbPerS)} GB/s.`,
    cached.length > 0 &&
      `A kernel can rise above the slope when a cache, or a neighbouring thread’s read, already has the values that it asks for. That happened for ${listOf(
        cached.map(({ name }) => name),
        'and',
      )}.`,
    workloadOf(runs[0]!.scenario).isLimitedByMemory
      ? 'This work does so little arithmetic for each byte that the slope is the line to compare it with, and not the flat one.'
      : 'The more a kernel reuses what it reads, the further right it stands, and the less it depends on the speed of memory.',
    rungs.some(({ intensity }) => intensity === null) &&
      'Your own kernel is not drawn, as the lab cannot count its reads.',
  ]
    .filter(Boolean)
    .join(' ');
}
