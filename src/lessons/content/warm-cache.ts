import { vector, type Dimensions } from '../../model/scenario/size';
import { clamp } from '../../model/text/numbers';
import { formatBytes } from '../../model/text/units';
import { bytesOf } from '../../workloads/catalogue';
import { enoughLaunches } from '../challenge-kit';
import { option, USUALLY } from '../kit';
import type { BuiltInLesson, Sized, Trial } from '../types';
import {
  judgeFreshData,
  judgeSizes,
  SIZES,
  wordFreshData,
  wordSizes,
  type SizeId,
} from './warm-cache-judges';

/**
 * The medium count of values, at twelve bytes each, where the GPU is quick enough. The small data then
 * fits in a laptop's cache, the medium in a large card's, and the large in hardly any.
 */
const MEDIUM_COUNT = 3 * 2 ** 19;
const LEAST_MEDIUM_COUNT = MEDIUM_COUNT / 16;
/** The large data takes over five times as long, and must stay well inside any platform's limit. */
const LONGEST_MEDIUM_MS = 6;

function countsOf({ base }: Sized): Record<SizeId, number> {
  const medium = base.size.width;
  return { small: Math.round(medium / 12), medium, large: Math.round((16 * medium) / 3) };
}

const saxpyOf = (count: number) => ({ workload: 'saxpy', size: vector(count) }) as const;

async function findSize(probeMs: (size: Dimensions) => Promise<number>): Promise<Dimensions> {
  let count = LEAST_MEDIUM_COUNT;
  while (count < MEDIUM_COUNT && 2 * (await probeMs(vector(count))) <= LONGEST_MEDIUM_MS)
    count *= 2;
  return vector(count);
}

/** On a large card the small data is gone in too short a time to read well, however many launches it gets. */
const MOST_LAUNCHES = { small: 2000, medium: 6000, large: 2000 };
const LONGEST_SAMPLE_MS = 150;
const SHORTEST_SAMPLE_MS = 20;
/** The share of a time that may be rounding. It must be smaller to tell two times apart than to state one. */
const WANTED_ROUNDING = { comparing: 0.025, stating: 0.1 };

/** A kernel may be a tenth of a timestamp's step. The rounding of many grows only as their square root. */
function launchesAt(sized: Sized, size: SizeId, rounding = WANTED_ROUNDING.comparing): number {
  const { gpuClock } = sized.calibration;
  const counts = countsOf(sized);
  const eachMs = (sized.launchMs * counts[size]) / counts.medium;
  const toOutweighStep = (('stepMs' in gpuClock ? gpuClock.stepMs : 0) / rounding / eachMs) ** 2;
  const wanted = Math.max(toOutweighStep, (SHORTEST_SAMPLE_MS * sized.scale) / eachMs);
  const affordable = (LONGEST_SAMPLE_MS * sized.scale) / eachMs;
  const most = Math.min(MOST_LAUNCHES[size], sized.mostLaunches);
  return clamp(Math.round(Math.min(wanted, affordable)), 2, most);
}

const trials = (sized: Sized): Trial[] =>
  SIZES.flatMap((id) => {
    const size = vector(countsOf(sized)[id]);
    return (['warm', 'cold'] as const).map((cache) => ({
      id: `${id}-${cache}`,
      name: `${formatBytes(bytesOf({ ...sized.base, size }))} ${cache}`,
      change: { size, cache, iterations: launchesAt(sized, id) },
    }));
  });

export const warmCache: BuiltInLesson = {
  id: 'warm-cache',
  title: 'The same data again',
  teaser: 'A careful benchmark overstated a kernel’s speed 1.6 times. What did it get wrong?',
  minutes: 8,
  group: 'hidden',
  advice: [
    {
      id: 'cache-like-real-use',
      when: 'before',
      place: 20,
      text: 'If your program will give the kernel new data each time, time it on a cold cache.',
    },
  ],
  causes: [
    {
      symptom: 'too-good',
      place: 20,
      text: 'The benchmark repeats on data that fits in the GPU’s cache, so the kernel hardly uses memory.',
      howToTell:
        'Take turns through a few hundred megabytes of copies of the data. If the time rises, the cache had been helping.',
      adviceId: 'cache-like-real-use',
    },
  ],
  steps: [
    {
      kind: 'story',
      figure: 'same-data',
      id: 'story',
      title: 'The case',
      text: [
        'One project timed its kernels with care. It warmed up, launched each kernel many times, and waited for the GPU. Yet it later reported that a speed had been overstated 1.6 times.',
        'A GPU keeps the data that it has just used in a cache, which is a small, fast memory. The benchmark gave every launch the same data, and a real program seldom does. Can that matter so much?',
      ],
    },
    {
      kind: 'experiment',
      id: 'sizes',
      title: 'Warm and cold',
      text: [
        'The kernel is `z = 2.5 * x + y`, which does little but move data. On a warm cache, every launch gets the same arrays. On a cold cache, each gets a copy that is not in the cache. We try both at three sizes.',
      ],
      question: 'At which sizes will a launch take longer on a cold cache?',
      options: [
        option(
          'never',
          'At none of them',
          'The kernel does do the same work. But its time goes on fetching data, and that depends on where the data is.',
        ),
        option(
          'always',
          'At all of them',
          'A cache helps only if it can keep the data until the next launch, and it has little room.',
        ),
        option('fits', 'At a smaller size, but not the largest', USUALLY),
      ],
      effect: ['fits'],
      // The gap can be as small as a quarter, which one sample of each could never show.
      base: ({ device }) => ({
        ...saxpyOf(LEAST_MEDIUM_COUNT),
        repeats: device.software ? 'auto' : 3,
      }),
      findSize,
      trials,
      show: 'kernels',
      controls: ['cache'],
      judge: judgeSizes,
      word: wordSizes,
    },
    {
      kind: 'explain',
      figure: 'cache-contents',
      id: 'why',
      title: 'Why, and the fix',
      text: [
        'If the data fits in the cache, each launch leaves it there for the next. The benchmark then times the cache, and not the memory. Data that is too large pushes itself out, so repeating gains little.',
        'Triton’s `do_bench` and NVBench’s cold measurements overwrite the cache before each launch. Nsight Compute empties it too, unless you pass `--cache-control none`. So they can read slower than your own loop.',
        'Neither time is wrong. Warm is right if the kernel before has just used the same data. Say which one you measured.',
      ],
      fix: {
        language: 'python',
        before:
          'start.record()\nfor _ in range(100):\n    kernel(x)  # x stays in the cache\nend.record()\nend.synchronize()\nms = start.elapsed_time(end) / 100',
        after:
          '# It overwrites the cache before each\n# call, and leaves that out of the time.\nms = triton.testing.do_bench(\n    lambda: kernel(x))',
      },
      prompt:
        'Using your own runs, explain at which sizes repeating on the same data changes the time, and why.',
    },
    {
      kind: 'challenge',
      id: 'challenge',
      title: 'Challenge',
      text: [
        'Your program will give this kernel new data on every launch. Measure the time that it should expect, with enough launches that the clock’s steps hardly matter.',
      ],
      base: ({ device }) => saxpyOf(device.software ? LEAST_MEDIUM_COUNT : MEDIUM_COUNT),
      controls: ['cache', 'iterations'],
      judge: judgeFreshData,
      word: wordFreshData,
      solution: (sized) => ({
        cache: 'cold',
        iterations:
          'stepMs' in sized.calibration.gpuClock
            ? launchesAt({ ...sized, scale: 1 }, 'medium', WANTED_ROUNDING.stating)
            : enoughLaunches(sized),
      }),
    },
    {
      kind: 'question',
      id: 'transfer',
      title: 'Too fast for its memory',
      text: [
        'A card’s memory can move 1,000 GB a second, and its cache holds 72 MB. A synced loop launches one kernel many times on the same 20 MB, and each launch takes 8 µs. That is 2,500 GB a second.',
      ],
      question: 'About how long will a launch take on 20 MB of new data?',
      options: [
        option('memory', '20 µs or more', ''),
        option(
          'same',
          '8 µs',
          'That speed is more than the memory can give, so the data must have come from the cache.',
        ),
        option(
          'less',
          'Under 8 µs',
          'New data is not in the cache yet, so it has further to come.',
        ),
      ],
      answer: 'memory',
      why: 'New data has to come from memory, and 20 MB at 1,000 GB a second takes 20 µs. A speed above the memory’s own is a sign that a benchmark is timing the cache.',
    },
  ],
};
