import { coldStart } from './content/cold-start';
import { launchOnly } from './content/launch-only';
import { noise } from './content/noise';
import { overlap } from './content/overlap';
import { primer } from './content/primer';
import { queueKnee } from './content/queue-knee';
import { secUsec } from './content/sec-usec';
import { slowCopy } from './content/slow-copy';
import { slowFilter } from './content/slow-filter';
import { syncCost } from './content/sync-cost';
import { tiling } from './content/tiling';
import { zeroCpu } from './content/zero-cpu';
import type { Lesson } from './types';

/** These were asked about native code, so their experiments are recorded in CUDA too. */
export const CASES = [launchOnly, zeroCpu, queueKnee, secUsec, slowFilter];

/** In the suggested order. */
export const LESSON_GROUPS: { title: string; lessons: Lesson[] }[] = [
  { title: 'Start here', lessons: [primer] },
  {
    title: 'Five puzzles that programmers really asked about',
    lessons: CASES,
  },
  {
    title: 'Six beliefs to test',
    lessons: [slowCopy, syncCost, overlap, coldStart, noise, tiling],
  },
];

export const LESSONS = LESSON_GROUPS.flatMap(({ lessons }) => lessons);
