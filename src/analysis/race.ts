// Decides whether one scenario is faster than another, from samples that were taken in turns.
import { median } from 'simple-statistics';
import { CLOCKS, type Clock } from '../model/clocks';
import type { Run } from '../model/run';
import { runsOnCpu, waitsForGpu } from '../model/scenario';
import { formatTimes } from '../model/units';
import { CLOCK_NAMES } from './clock-names';
import { readingsOf, type Measured } from './readings';

export const RACE_CONFIDENCE = 0.99;

const BELOW_STEP = "Some times are below the clock's step.";

export type Comparison =
  | {
      /** Of B, against A. */
      verdict: 'faster' | 'slower' | 'too-close';
      /** B's time per launch over A's, and the interval around that. */
      ratio: number;
      low: number;
      high: number;
    }
  | { verdict: 'none'; reason: string };

export interface RaceResult {
  byClock: Record<Clock, Comparison>;
  /** The clock to believe, or null if neither side's clocks saw the work. */
  judge: Clock | null;
  /** Wall time, which is what a stopwatch gives, reaches another verdict than the judge. */
  stopwatchDisagrees: boolean;
}

/**
 * How many of `count` sorted values to leave out at each end, so that the rest bracket the true
 * median with `RACE_CONFIDENCE`. This is the sign test, which assumes nothing about the noise.
 * Negative if there are too few values.
 */
export function trimFor(count: number): number {
  let trim = -1;
  for (let chance = 0.5 ** count, tail = chance; 2 * tail <= 1 - RACE_CONFIDENCE; tail += chance) {
    trim++;
    chance *= (count - trim) / (trim + 1);
  }
  return trim;
}

function whyNoWinner(a: Measured, b: Measured): string | null {
  const wrong = [a, b].findIndex(({ check }) => check.status === 'failed');
  if (wrong >= 0) return `${'AB'[wrong]}'s output is wrong.`;
  if ([a, b].some(({ check }) => check.status === 'weak')) {
    return 'Constant inputs cannot show that a kernel is right, so they win no race.';
  }
  return [...a.samples, ...b.samples].some(({ hidden }) => hidden)
    ? 'The tab was hidden during the race, and browsers slow hidden tabs.'
    : null;
}

export function compare(a: Measured, b: Measured, clock: Clock): Comparison {
  const reason = whyNoWinner(a, b);
  if (reason) return { verdict: 'none', reason };

  // Each round is compared within itself, so a drift that slows both sides cancels out.
  const ratios: number[] = [];
  const roundings: number[] = [];
  for (let round = 0; round < Math.min(a.samples.length, b.samples.length); round++) {
    const ofA = readingsOf(a, a.samples[round])[clock];
    const ofB = readingsOf(b, b.samples[round])[clock];
    if (ofA.kind === 'below-step' || ofB.kind === 'below-step') {
      return { verdict: 'none', reason: BELOW_STEP };
    }
    if (ofA.kind === 'absent' || ofB.kind === 'absent') continue;
    ratios.push(ofB.ms / b.scenario.iterations / (ofA.ms / a.scenario.iterations));
    roundings.push(Math.hypot(ofA.uncertaintyMs / ofA.ms, ofB.uncertaintyMs / ofB.ms));
  }
  const trim = trimFor(ratios.length);
  if (trim < 0) {
    const absent = [a, b]
      .map((run) => readingsOf(run)[clock])
      .find(({ kind }) => kind === 'absent');
    return {
      verdict: 'none',
      reason: absent?.kind === 'absent' ? absent.reason : 'There are too few samples.',
    };
  }

  // A coarse clock can give the same ratio every time, so its rounding widens the interval.
  ratios.sort((x, y) => x - y);
  const widen = 1 + median(roundings);
  const [low, high] = [ratios[trim]! / widen, ratios.at(-1 - trim)! * widen];
  const verdict = high < 1 ? 'faster' : low > 1 ? 'slower' : 'too-close';
  return { verdict, ratio: median(ratios), low, high };
}

export function judgeRace(a: Measured, b: Measured): RaceResult {
  const byClock = Object.fromEntries(
    CLOCKS.map((clock) => [clock, compare(a, b, clock)]),
  ) as RaceResult['byClock'];
  const stamped = [a, b].every((run) => readingsOf(run).gpu.kind !== 'absent');
  const waited = [a, b].every(({ scenario }) => waitsForGpu(scenario) || runsOnCpu(scenario));
  const judge = stamped ? 'gpu' : waited ? 'wall' : null;
  const verdicts = [byClock.gpu.verdict, byClock.wall.verdict];
  return {
    byClock,
    judge,
    stopwatchDisagrees: !verdicts.includes('none') && verdicts[0] !== verdicts[1],
  };
}

/** The race has no winner only because its samples are too short for the clock that judges it. */
export function isTooShort(a: Measured, b: Measured): boolean {
  const { byClock, judge } = judgeRace(a, b);
  const judged = judge && byClock[judge];
  return judged?.verdict === 'none' && judged.reason === BELOW_STEP;
}

/** "B is 1.5× faster", always with a factor above one. */
export function describeVerdict(comparison: Comparison, names = ['A', 'B']): string {
  if (comparison.verdict === 'none') return 'no verdict';
  if (comparison.verdict === 'too-close') return 'too close to call';
  const factor = comparison.verdict === 'faster' ? 1 / comparison.ratio : comparison.ratio;
  const shown = factor < 1.01 ? 'under 1%' : formatTimes(factor);
  return `${names[1]} is ${shown} ${comparison.verdict} than ${names[0]}`;
}

/** The interval around `describeVerdict`'s factor, which for "faster" is the ratio's inverse. */
export function describeInterval({
  verdict,
  low,
  high,
}: Extract<Comparison, { ratio: number }>): string {
  const [from, to] = verdict === 'faster' ? [1 / high, 1 / low] : [low, high];
  return `${verdict === 'too-close' ? 'ratio ' : ''}${formatTimes(from)} to ${formatTimes(to)}`;
}

export const ONE_THREAD_CAVEAT =
  'The CPU side is one JavaScript thread, far from the best a CPU can do.';

export function describeRace([a, b]: readonly [Run, Run], names?: string[]): string {
  const { byClock, judge, stopwatchDisagrees } = judgeRace(a, b);
  const reason = whyNoWinner(a, b);
  if (reason) return `No winner. ${reason}`;
  if (!judge)
    return 'No winner. There is no GPU time to compare, and a stopwatch that does not wait misses the work.';
  const judged = byClock[judge];
  if (judged.verdict === 'none') return `No winner by ${CLOCK_NAMES[judge]}. ${judged.reason}`;

  const missesWork = [a, b].some(({ scenario }) => !waitsForGpu(scenario));
  const why = missesWork
    ? 'Without a sync it times the launches, not the kernels.'
    : 'It also counts what happens around the kernels.';
  return [
    `By ${CLOCK_NAMES[judge]}: ${describeVerdict(judged, names)}.`,
    stopwatchDisagrees &&
      `The stopwatch disagrees: ${describeVerdict(byClock.wall, names)}. ${why}`,
    runsOnCpu(a.scenario) !== runsOnCpu(b.scenario) && ONE_THREAD_CAVEAT,
  ]
    .filter(Boolean)
    .join(' ');
}
