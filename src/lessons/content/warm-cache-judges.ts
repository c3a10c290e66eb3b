// Judges the experiment and the challenge of the lesson `warm-cache`, and puts them into words.
import { isRough, readingsOf } from '../../analysis/readings/readings';
import type { Run } from '../../model/run/run';
import { formatBytes, formatRoughMs, formatTimes } from '../../model/text/units';
import { bytesOf } from '../../workloads/catalogue';
import { mostlyWaiting, SOLVED, wordFault } from '../challenge-kit';
import { softwareNote, whyUnsettled } from '../doubts';
import { cannotTell, perLaunch, say } from '../kit';
import { kernelRange, ratioOf, type Range } from '../ranges';
import type { ChallengeRuns, RunsOf, Table, Wording } from '../types';

export const SIZES = ['small', 'medium', 'large'] as const;
export type SizeId = (typeof SIZES)[number];
type Runs = RunsOf<`${SizeId}-${'warm' | 'cold'}`>;

const pairOf = (runs: Runs, size: SizeId) => [runs[`${size}-warm`], runs[`${size}-cold`]] as const;
const dataOf = ({ scenario }: Run) => formatBytes(bytesOf(scenario));

/** A launch's GPU time on a cold cache, as a multiple of its time on a warm one. */
function slowdownAt(runs: Runs, size: SizeId): Range | null {
  const [warm, cold] = pairOf(runs, size).map((run) => kernelRange(run, 'gpu'));
  return warm && cold ? ratioOf(cold, warm) : null;
}

const isSlower = ({ shown, low }: Range) => shown > 1.15 && low > 1.02;
const isLevel = ({ shown, low, high }: Range) => shown < 1.15 && high < 1.3 && low > 1 / 1.5;

export function judgeSizes(runs: Runs) {
  const [small, medium, large] = SIZES.map((size) => slowdownAt(runs, size));
  if (!small || !medium || !large) return { outcome: 'no-gpu-time', size: 'medium' } as const;
  const size = small.low > medium.low ? 'small' : 'medium';
  const best = size === 'small' ? small : medium;
  if ([small, medium, large].every(isSlower)) return { outcome: 'always', size } as const;
  if ([small, medium, large].every(isLevel)) return { outcome: 'never', size } as const;
  const fades = isSlower(best) && large.shown < 1.15 && large.high < best.shown;
  return { outcome: fades ? 'fits' : 'unclear', size } as const;
}

const tableOf = (runs: Runs): Table => ({
  caption: 'GPU time for one launch',
  columns: ['Data', 'Warm', 'Cold', 'Cold ÷ warm'],
  rows: SIZES.map((size) => {
    const pair = pairOf(runs, size);
    const { low = 0, high = Infinity } = slowdownAt(runs, size) ?? {};
    return [
      dataOf(pair[0]),
      ...pair.map((run) => perLaunch(run, 'gpu')),
      Number.isFinite(high) ? `${low.toFixed(2)} to ${formatTimes(+high.toFixed(2))}` : 'unknown',
    ];
  }),
});

function whyUnclear(runs: Runs): string {
  const all = SIZES.flatMap((size) => pairOf(runs, size));
  const { gpuClock } = runs['small-warm'].calibration;
  const isCoarse = all.some((run) => {
    const { gpu } = readingsOf(run);
    return gpu.kind === 'below-step' || isRough(gpu);
  });
  return (
    softwareNote(
      runs['small-warm'],
      'and running its threads takes longer than fetching their data.',
    ) ||
    (isCoarse && 'stepMs' in gpuClock
      ? ` Here the GPU’s clock moves in steps of ${formatRoughMs(gpuClock.stepMs)}, which blurs kernels this short.`
      : whyUnsettled(all))
  );
}

const USUAL_RESULT = 'Usually cold is slower only while the data fits in the cache.';

export function wordSizes({ outcome, size }: ReturnType<typeof judgeSizes>, runs: Runs): Wording {
  if (outcome === 'no-gpu-time') {
    return cannotTell(
      'This run has no GPU time to go by.',
      `These kernels can be shorter than their launches, so the stopwatch cannot stand in for it. ${USUAL_RESULT}`,
    );
  }
  const compare = (at: SizeId) => {
    const [warm, cold] = pairOf(runs, at);
    return `With ${dataOf(warm)} of data, a launch took ${perLaunch(warm, 'gpu')} warm and ${perLaunch(cold, 'gpu')} cold.`;
  };
  const figures = { evidence: `${compare(size)} ${compare('large')}`, table: tableOf(runs) };
  switch (outcome) {
    case 'fits':
      return {
        headline: 'repeating flattered the kernel on smaller data, but hardly on the largest.',
        ...figures,
        why: 'Each warm launch found the smaller data still in the cache. The largest gained little or nothing, as happens when data does not fit: its start is pushed out before the next launch comes back to it.',
      };
    case 'always':
      return {
        headline: 'here cold was slower at every size.',
        ...figures,
        why: 'This cache may be large enough to keep part of even the largest data. Or it costs this GPU something just to move between copies. These runs cannot tell which.',
      };
    case 'never':
      return {
        headline: 'here cold was not clearly slower at any size.',
        ...figures,
        why:
          softwareNote(
            runs['small-warm'],
            'and running its threads takes longer than fetching their data, so a cache saves little.',
          ).trim() ||
          'This GPU’s cache may be too small for even the smallest data, or may be emptied between launches. Many laptops and phones have only a small one.',
      };
    case 'unclear':
      return {
        ...cannotTell(
          figures.evidence,
          `These times show no clear pattern.${whyUnclear(runs)} ${USUAL_RESULT}`,
        ),
        table: figures.table,
      };
  }
}

/** The most of a GPU time that may be the rounding of its timestamps. */
const MOST_ROUNDING = 1 / 5;

export function judgeFreshData({ yours }: ChallengeRuns) {
  if (yours.scenario.cache !== 'cold') return { outcome: 'warm' } as const;
  const { gpu } = readingsOf(yours);
  if (gpu.kind === 'absent') return mostlyWaiting(yours) ?? SOLVED;
  const isFine = gpu.kind === 'value' && gpu.uncertaintyMs <= MOST_ROUNDING * gpu.ms;
  return isFine ? SOLVED : ({ outcome: 'rounded' } as const);
}

export function wordFreshData(
  judgement: ReturnType<typeof judgeFreshData>,
  { yours }: ChallengeRuns,
): string {
  const clock = readingsOf(yours).gpu.kind === 'absent' ? 'wall' : 'gpu';
  if (judgement.outcome === 'warm')
    return `Every launch used the same ${dataOf(yours)}, which the launch before it may have left in the cache. Your program will not have that help.`;
  if (judgement.outcome === 'rounded')
    return `The cache is cold now. But GPU time was ${say(yours, 'gpu')}, and the steps of the GPU’s clock could be over a fifth of that. Use more iterations.`;
  if (judgement.outcome === 'solved')
    return `On data that was kept out of the cache, a launch took ${perLaunch(yours, clock)}. That is the time to plan with.`;
  return wordFault(judgement, yours);
}
