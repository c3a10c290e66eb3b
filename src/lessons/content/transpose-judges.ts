// Judges the steps of the lesson `transpose`, and puts their outcomes into words.
import { COPY_IS_NO_LIMIT } from '../../analysis/comparing/ladder';
import { describeRace, judgeRace } from '../../analysis/comparing/race';
import type { Run } from '../../model/run/run';
import { runsOnCpu } from '../../model/scenario/scenario';
import { formatBytes } from '../../model/text/units';
import { bytesOf, kernelOf } from '../../workloads/catalogue';
import { RACE_NAMES } from '../beats-rival';
import { ON_THE_CPU, SOLVED, wordFault } from '../challenge-kit';
import { softwareNote, whyUnsettled } from '../doubts';
import { cannotTell } from '../kit';
import { bytesTable, comparePair, quotePair, type Pair } from '../pair';
import { shownRatio, zeroingNote } from '../ranking';
import type { ChallengeRuns, RunsOf, Wording } from '../types';

const bytesMoved = ({ scenario }: Run) => bytesOf(scenario);

type Told = Record<Exclude<Pair['outcome'], 'unclear'>, [headline: string, why: string]>;

/** `compared` has the two kernels that were judged, and `beside` any that the table adds. */
function word(pair: Pair, compared: Record<string, Run>, told: Told, beside = {}): Wording {
  const evidence = quotePair(pair, compared);
  const table = bytesTable(pair.clock, { ...compared, ...beside }, bytesMoved, {
    Bytes: (run) => formatBytes(bytesMoved(run)),
  });
  if (pair.outcome === 'unclear') {
    const runs = Object.values(compared);
    const aside = softwareNote(runs[0]!, 'so it lacks the hardware that this step is about.');
    const why = `The two times do not clearly differ, or clearly agree.${whyUnsettled(runs)}${aside}`;
    return { ...cannotTell(evidence, why), table };
  }
  const [headline, why] = told[pair.outcome];
  return { headline, evidence, why, table };
}

type CopyRuns = RunsOf<'copy' | 'naive'>;

export const judgeOrder = ({ copy, naive }: CopyRuns) => comparePair(copy, naive);

export function wordOrder(pair: Pair, { copy, naive }: CopyRuns): Wording {
  const scattered =
    'Neighbouring threads of the copy write values side by side, which a GPU sends to memory in one go. That is called coalescing. The transpose writes down a column, so its values lie far apart.';
  const aside = softwareNote(naive, 'so only the CPU’s caches care about the order.');
  const unseen = `${scattered} That cost nothing here.${aside || ` A cache may have gathered the scattered writes, as these matrices are ${formatBytes(bytesMoved(naive))} together. Try a larger size.`}`;
  return word(
    pair,
    { copy, naive },
    {
      slower: ['the transpose took longer, though it moves the same bytes.', scattered + aside],
      same: ['here the transpose took about as long as the copy.', unseen],
      faster: ['here the transpose was faster than the copy.', unseen],
    },
  );
}

type TileRuns = RunsOf<'naive' | 'tiled'>;

export const judgeTile = ({ naive, tiled }: TileRuns) => comparePair(naive, tiled);

export function wordTile(pair: Pair, { naive, tiled }: TileRuns): Wording {
  const aside =
    softwareNote(
      tiled,
      'so its shared memory is no faster than any other, and a barrier is slow.',
    ) + zeroingNote([tiled]);
  const trade = (cost: string) =>
    `The tile puts the writes side by side, but the threads must copy it and wait for each other. Here that cost ${cost} it saved.${aside}`;
  return word(
    pair,
    { naive, tiled },
    {
      faster: [
        'the tiled kernel was faster, though it has more steps.',
        `Global memory is now both read and written along rows. The walk down the columns happens in shared memory, where it costs less.${aside}`,
      ],
      same: ['here the tile made little difference.', trade('about as much as')],
      slower: ['here the tiled kernel was slower.', trade('more than')],
    },
  );
}

type PaddingRuns = RunsOf<'tiled' | 'padded' | 'copy'>;

export const judgePadding = ({ tiled, padded }: PaddingRuns) => comparePair(tiled, padded);

export function wordPadding(pair: Pair, { tiled, padded, copy }: PaddingRuns): Wording {
  const banks =
    'On many GPUs shared memory is split into 32 banks, and each serves one address at a time. With rows of 32, a whole column lies in one bank, so its readers take turns. Rows of 33 spread it over all the banks.';
  const unseen = `${banks}${softwareNote(padded, 'so it has no such banks.') || ' This device may arrange its banks in another way, or wait so long for global memory that the turns are hidden.'}`;
  const pastCopy =
    (shownRatio(copy, padded, pair.clock) ?? 1) < 1
      ? ` Here its time is even below the copy’s. ${COPY_IS_NO_LIMIT}`
      : '';
  return word(
    pair,
    { tiled, padded },
    {
      faster: [
        'the unused values made the kernel faster.',
        padded.device.software ? unseen : banks + pastCopy,
      ],
      same: ['here the padding made little difference.', unseen],
      slower: ['here the padded kernel was slower.', unseen],
    },
    { copy },
  );
}

/** A tie counts, because on some devices nothing beats the plain tile. */
const TIE = 1.1;

export function judgeMatch({ yours, rival }: Required<ChallengeRuns>) {
  const { kernel } = yours.scenario;
  if (runsOnCpu(yours.scenario)) return ON_THE_CPU;
  if (kernelOf(yours.scenario).isBaseline) return { outcome: 'no-transpose' } as const;
  if (kernel === rival.scenario.kernel) return { outcome: 'same-kernel' } as const;
  const { byClock, judge: clock } = judgeRace(rival, yours);
  const race = byClock[clock ?? 'wall'];
  const shown = shownRatio(rival, yours, clock ?? 'wall');
  const keepsUp = 'high' in race && shown !== null && Math.max(race.high, shown) <= TIE;
  return keepsUp ? SOLVED : ({ outcome: 'behind' } as const);
}

export function wordMatch(
  judgement: ReturnType<typeof judgeMatch>,
  { yours, rival }: Required<ChallengeRuns>,
): string {
  switch (judgement.outcome) {
    case 'on-the-cpu':
      return wordFault(judgement, yours);
    case 'no-transpose':
      return 'The copy does not transpose anything. It is the time to aim for, but it does not do the job.';
    case 'same-kernel':
      return 'This is the rival’s own kernel. Choose another.';
    case 'behind':
      return `${describeRace([rival, yours], RACE_NAMES)} That does not show yours to be within 10% of the rival, or ahead.`;
    case 'solved':
      return describeRace([rival, yours], RACE_NAMES);
  }
}
