import { CLOCK_NAMES } from '../../analysis/readings/clock-names';
import { describeStep, ladderClock, rungsOf } from '../../analysis/comparing/ladder';
import { LADDER_ROUNDS } from '../../analysis/comparing/race-rounds';
import { describeRace, judgeRace } from '../../analysis/comparing/race';
import { ladderOf, whyKernelCannotRun } from '../../workloads/catalogue';
import type { Clock } from '../../model/run/clocks';
import type { Run } from '../../model/run/run';
import { applies } from '../../model/scenario/scenario';
import { SETTINGS } from '../../model/scenario/settings';
import { judgeAgainstRival, wordAgainstRival } from '../beats-rival';
import { softwareNote, whyUnsettled } from '../doubts';
import { cannotTell, option, perLaunch, perLaunchMs, wallOf } from '../kit';
import { waitCostMs } from '../ranges';
import {
  clearlyFaster,
  kernelClock,
  ranking,
  RANKING_KEY,
  shownRatio,
  zeroingNote,
} from '../ranking';
import type { BuiltInLesson, Fit, RunsOf, Wording } from '../types';

const nameOf = ({ scenario }: Run) =>
  applies('tile', scenario) ? `${scenario.kernel} ${scenario.tile}` : scenario.kernel;

const NO_FAST_MEMORY =
  'so its shared memory is no faster than any other, and making threads wait for each other is extra work.';

/** With only a stopwatch to judge by, a sample has to outlast several waits. */
const raceWork = ({ lasting, calibration, waitMs }: Fit) => ({
  size: lasting(2),
  iterations: 'stepMs' in calibration.gpuClock ? 4 : Math.max(4, Math.ceil(2 * waitMs)),
});

/** A stopwatch adds a wait to every kernel, which shrinks the gaps between them. */
const waitBlurs = (runs: Run[], clock: Clock | null) =>
  clock !== 'gpu' && runs.some((run) => waitCostMs(run) > 0.3 * wallOf(run));

type RaceRuns = RunsOf<'naive' | 'tiled'>;

function judgeTiled({ naive, tiled }: RaceRuns) {
  const { byClock, judge: clock } = judgeRace(naive, tiled);
  const race = byClock[clock ?? 'wall'];
  if (!('low' in race)) return { outcome: 'no-verdict' } as const;
  // The rounds and the two samples on show must lead to the same answer.
  const shown = shownRatio(naive, tiled, clock ?? 'wall') ?? race.ratio;
  const [low, high] = [Math.min(race.low, shown), Math.max(race.high, shown)];
  const isTie = race.verdict === 'too-close' && clock === 'gpu' && low >= 1 / 1.15;
  if ((race.verdict === 'slower' && low > 1 / 1.15) || isTie)
    return { outcome: 'none', isTie } as const;
  if (high < 1 / 5) return { outcome: 'large' } as const;
  const isModest = high < 1 && low > 1 / 5 && !waitBlurs([naive, tiled], clock);
  return { outcome: isModest ? 'modest' : 'unclear' } as const;
}

function wordTiled(judgement: ReturnType<typeof judgeTiled>, { naive, tiled }: RaceRuns): Wording {
  const evidence = describeRace([naive, tiled], ['naive', 'tiled']);
  const aside = softwareNote(tiled, NO_FAST_MEMORY) + zeroingNote([tiled]);
  switch (judgement.outcome) {
    case 'no-verdict':
      return cannotTell(evidence, 'So this run cannot say which kernel is faster.');
    case 'none':
      return {
        headline: judgement.isTie
          ? 'the tiled kernel was not clearly faster.'
          : 'the tiled kernel was slower.',
        evidence,
        why: `Tiling saves reads, but the threads must copy each tile and wait for each other. Here that cost about as much as it saved, or more.${aside}`,
      };
    case 'large':
      return {
        headline: 'the tiled kernel was over five times faster.',
        evidence,
        why: `On this device, reading global memory less often saved a great deal of time.${aside}`,
      };
    case 'modest':
      return {
        headline: 'the tiled kernel was faster, but by less than five times.',
        evidence,
        why: `The time fell by less than the reads did. A GPU keeps recently read values in fast memories called caches, so many of the naive kernel’s reads were already quick.${aside}`,
      };
    case 'unclear':
      return cannotTell(
        evidence,
        `The measured times fit more than one of the answers.${whyUnsettled([naive, tiled])}${aside}`,
      );
  }
}

/** Beside these two there is a run of `tiled` for each tile size that the device allows. */
type TileRuns = RunsOf<'naive' | 'barrier'>;

const byTileSize = (runs: TileRuns): Run[] =>
  Object.values(runs)
    .filter(({ scenario }) => scenario.kernel === 'tiled')
    .toSorted((a, b) => a.scenario.tile - b.scenario.tile);

function judgeTiles(runs: TileRuns) {
  const clock = kernelClock(Object.values(runs));
  const tiles = byTileSize(runs);
  const best = tiles.toSorted(
    (a, b) => (perLaunchMs(a, clock) ?? 0) - (perLaunchMs(b, clock) ?? 0),
  )[0]!;
  const beats = (other: Run) => other === best || clearlyFaster(best, other, clock);
  const [smallest, largest] = [tiles[0]!, tiles.at(-1)!];
  const place = best === largest ? 'largest' : best === smallest ? 'smallest' : 'between';
  const isClear = (place === 'between' ? [smallest, largest] : tiles).every(beats);
  return { outcome: isClear ? place : 'unclear', clock, bestTile: best.scenario.tile } as const;
}

function wordTiles(
  { outcome, clock, bestTile }: ReturnType<typeof judgeTiles>,
  runs: TileRuns,
): Wording {
  const tiles = byTileSize(runs);
  const all = [runs.naive, runs.barrier, ...tiles];
  const table = {
    caption: `Measured by ${CLOCK_NAMES[clock]}`,
    columns: ['Kernel and tile', 'Per launch'],
    rows: all.map((run) => [nameOf(run), perLaunch(run, clock)]),
  };
  const evidence = `Fastest first: ${ranking(all, clock, nameOf)}. Here ${RANKING_KEY}`;
  const trade = `A larger tile reuses each value more often, but more threads must wait for each other at every barrier.${softwareNote(runs.naive, NO_FAST_MEMORY)}${zeroingNote(tiles)}`;
  if (outcome === 'unclear')
    return { ...cannotTell(evidence, `No tile size clearly won. ${trade}`), table };
  return {
    headline:
      outcome === 'between'
        ? 'a tile in between beat both the smallest and the largest.'
        : `the ${outcome} tile, ${bestTile}, was the fastest of the tile sizes.`,
    evidence,
    why: trade,
    table,
  };
}

/** The rung at which each idea arrives, and the one that it is measured against. */
const IDEAS = [
  { id: 'coalescing', name: 'Coalescing', from: 'strided', to: 'naive' },
  { id: 'tiling', name: 'Tiling', from: 'naive', to: 'tiled' },
  { id: 'registers', name: 'Computing many outputs in each thread', from: 'tiled', to: 'blocked' },
];

/** A rung's trial has the id of its kernel. */
const fromTheBottom = (runs: RunsOf): Run[] =>
  ladderOf(runs.naive!.scenario).flatMap(({ id }) => runs[id] ?? []);

function judgeClimb(runs: RunsOf) {
  const all = fromTheBottom(runs);
  const gains = IDEAS.map((idea) => ({
    ...idea,
    step: rungsOf([runs[idea.from]!, runs[idea.to]!])[1]!.step!,
  }));
  const timed = gains.flatMap(({ id, step }) => ('low' in step ? [{ id, ...step }] : []));
  const [best, ...others] = timed.toSorted((a, b) => a.ratio - b.ratio);
  const leads = best?.verdict === 'faster' && others.every(({ low }) => best.high < low);
  const isClear = leads && timed.length === IDEAS.length && !waitBlurs(all, ladderClock(all));
  return { outcome: isClear ? best.id : 'unclear', gains };
}

function wordClimb({ outcome, gains }: ReturnType<typeof judgeClimb>, runs: RunsOf): Wording {
  const all = fromTheBottom(runs);
  const evidence = gains
    .map(({ name, from, to, step }) => `${name} (${to} against ${from}): ${describeStep(step)}.`)
    .join(' ');
  const aside = softwareNote(all[0]!, NO_FAST_MEMORY) + zeroingNote(all);
  const winner = IDEAS.find(({ id }) => id === outcome);
  if (!winner)
    return cannotTell(
      evidence,
      `No single idea clearly gained the most.${whyUnsettled(all)}${aside}`,
    );
  return {
    headline: `${winner.name.toLowerCase()} gained the most.`,
    evidence,
    why: `Each idea removes one thing that slows the kernel down, and then something else becomes the limit. So what an idea gains depends on the device, and on which ideas came before it.${aside}`,
  };
}

export const tiling: BuiltInLesson = {
  id: 'tiling',
  title: 'The textbook optimisation',
  teaser: 'Textbooks say that shared memory makes a kernel much faster. Does it on your GPU?',
  minutes: 10,
  group: 'speed',
  advice: [
    {
      id: 'own-device',
      when: 'claiming',
      place: 3,
      text: 'Measure on the device that matters. A change that helps on one GPU can hurt on another.',
    },
  ],
  causes: [
    {
      symptom: 'no-gain',
      place: 3,
      text: 'The change does not help on this device. Its caches may already do what shared memory was meant to do.',
      howToTell:
        'Race the two kernels by GPU time, at several sizes, and on a second device if you can.',
      adviceId: 'own-device',
    },
  ],
  steps: [
    {
      kind: 'story',
      figure: 'tiling',
      id: 'story',
      title: 'The belief',
      text: [
        'The plain, or naive, way to multiply matrices reads every value from the GPU’s large main memory, called global memory. With tiling, each workgroup first copies a small square of values, a tile, into its own fast shared memory. Its threads then reuse that copy.',
        'With 16×16 tiles, the kernel reads global memory 16 times less often. How much faster does that make it?',
      ],
    },
    {
      kind: 'experiment',
      id: 'race',
      title: 'Naive against tiled',
      text: [
        'We race the naive kernel against the tiled one, on the same matrices. They take turns, and each is timed many times.',
      ],
      question: 'How will the tiled kernel do?',
      options: [
        option(
          'large',
          'Five or more times faster',
          'That would be likely if every read of global memory were slow. But a GPU keeps recently read values in its caches, so many reads are already quick.',
        ),
        option(
          'modest',
          'Faster, but by less than five times',
          'That is common on real GPUs. But it depends on the device and the browser, and it did not happen in this run.',
        ),
        option(
          'none',
          'No faster, or slower',
          'That does happen on some devices. On this one, tiling helped.',
        ),
      ],
      effect: ['modest', 'none'],
      base: raceWork,
      trials: () =>
        ['naive', 'tiled'].map((kernel) => ({ id: kernel, name: kernel, change: { kernel } })),
      show: 'race',
      controls: ['tile', 'size'],
      judge: judgeTiled,
      word: wordTiled,
    },
    {
      kind: 'experiment',
      id: 'ladder',
      title: 'Every tile size',
      text: [
        'Now we run `tiled` with every tile size that this device allows. At each tile, the threads of a workgroup must wait for each other. That wait is called a barrier.',
        'To see what the waiting alone costs, we also run `barrier`, a kernel that waits at each tile but shares nothing.',
      ],
      question: 'Which tile size will be fastest?',
      options: [
        option(
          'largest',
          'The largest',
          'The largest tile does save the most reads. But it also makes the most threads wait for each other.',
        ),
        option(
          'between',
          'One in between',
          'That is common. On this device the best tile was either the smallest or the largest.',
        ),
        option(
          'smallest',
          'The smallest',
          'With the smallest tile, the fewest threads wait at each barrier. But it needs the most barriers, and saves the fewest reads.',
        ),
      ],
      effect: ['largest', 'between', 'smallest'],
      base: ({ lasting }) => ({ size: lasting(2), iterations: 5 }),
      trials: ({ base, device }) => [
        { id: 'naive', name: 'naive', change: {} },
        { id: 'barrier', name: `barrier ${base.tile}`, change: { kernel: 'barrier' } },
        ...SETTINGS.tile.options
          .map(({ value: tile }) => ({
            id: `tiled-${tile}`,
            name: `tiled ${tile}`,
            change: { kernel: 'tiled', tile },
          }))
          .filter(({ change }) => !whyKernelCannotRun({ ...base, ...change }, device.limits)),
      ],
      show: 'kernels',
      controls: ['kernel', 'tile'],
      judge: judgeTiles,
      word: wordTiles,
    },
    {
      kind: 'experiment',
      id: 'climb',
      title: 'The whole ladder',
      text: [
        'Tiling is one rung on a ladder of kernels, and each rung adds one idea. In the first, `strided`, neighbouring threads read values that lie far apart in memory. In `naive` they read values side by side, which the GPU fetches in one go. That is called coalescing.',
        'After tiling, `blocked` gives each thread many outputs to compute, so that it can reuse each value that it reads. The last, `tuned`, adds many smaller changes.',
      ],
      question: 'Which idea speeds the kernel up by the largest factor?',
      options: [
        option(
          'coalescing',
          'Coalescing',
          'Coalescing gains the most on some GPUs. On this device another idea gained more.',
        ),
        option(
          'tiling',
          'Tiling',
          'Tiling is the best-known idea. But the GPU’s caches may already make many of the reads that it saves quick.',
        ),
        option(
          'registers',
          'Computing many outputs in each thread',
          'The fastest kernels all do this. But in this run an earlier idea gained more.',
        ),
      ],
      effect: ['coalescing', 'tiling', 'registers'],
      base: (fit) => ({ ...raceWork(fit), repeats: LADDER_ROUNDS }),
      trials: ({ base }) =>
        ladderOf(base).map(({ id }) => ({ id, name: id, change: { kernel: id } })),
      show: 'ladder',
      figure: 'coalescing',
      controls: ['kernel'],
      judge: judgeClimb,
      word: wordClimb,
    },
    {
      kind: 'explain',
      figure: 'tile-trade',
      id: 'why',
      title: 'Why, and the fix',
      text: [
        'Tiling saves reads of global memory, but adds copying and barriers. Whether that is a good trade depends on the device: how much its caches already help, how fast its shared memory is, and how long a barrier takes.',
        'So do not take a tile size from a book. Race several on the device that you care about, and include the naive kernel.',
      ],
      fix: {
        language: 'python',
        before: 'kernel = tiled(16)  # the book says so',
        after:
          'options = [naive] + [tiled(t) for t in (4, 8, 16, 32)]\noptions = [k for k in options if is_correct(k)]\nkernel = min(options, key=median_time)',
      },
      prompt: 'What did tiling do on your device? Why might a classmate see something else?',
    },
    {
      kind: 'challenge',
      id: 'challenge',
      title: 'Challenge',
      text: [
        'Your rival is the tiled kernel with 4×4 tiles. Find a kernel or a tile size that beats it on this device.',
      ],
      base: raceWork,
      start: { kernel: 'tiled', tile: 4 },
      against: { kernel: 'tiled', tile: 4 },
      controls: ['kernel', 'tile'],
      solution: ({ device, tile }) =>
        device.software ? { kernel: 'naive' } : { kernel: 'tiled', tile },
      judge: judgeAgainstRival,
      word: wordAgainstRival,
    },
    {
      kind: 'question',
      id: 'transfer',
      title: 'In CUDA',
      text: [],
      question:
        'An old paper reports that shared memory made a CUDA kernel 8 times faster. What should you expect from the same change on a new GPU?',
      options: [
        option(
          'same',
          '8 times faster, because it is the same change',
          'A speed-up is true only of the device that it was measured on. The earliest CUDA GPUs had no cache for global memory at all.',
        ),
        option(
          'more',
          'More than 8 times faster, because the GPU is faster',
          'A faster GPU speeds the naive kernel up too, so the gain can be larger or smaller.',
        ),
        option('measure', 'It could be anything, so race the two', ''),
      ],
      answer: 'measure',
      why: 'Newer GPUs have far larger caches, which help the naive kernel most. Only a measurement can tell what shared memory still adds.',
    },
  ],
};
