/** Each line, with the id of the lesson that shows why. */
export const CHECKLIST: { title: string; items: [text: string, lesson: string][] }[] = [
  {
    title: 'Before the stopwatch starts',
    items: [
      ['Check the output against a reference, on varied inputs.', 'launch-only'],
      ['Compile, allocate and warm up until the times are steady.', 'cold-start'],
      ['Sync, so that no earlier work is in the queue.', 'slow-copy'],
    ],
  },
  {
    title: 'While it runs',
    items: [
      ['Use a monotonic wall clock, or the GPU’s own. Never use CPU time.', 'zero-cpu'],
      ['Launch often enough that the total is many steps of the clock.', 'noise'],
      ['Do not sync after every launch, unless that wait is what you want to time.', 'sync-cost'],
      ['Sync before it stops, however many launches there are.', 'queue-knee'],
    ],
  },
  {
    title: 'Reading the result',
    items: [
      ['Turn seconds and microseconds into one number before you subtract.', 'sec-usec'],
      ['Do not add CPU time to GPU time. They can overlap.', 'overlap'],
      [
        'If synced wall time and GPU time agree, believe them. Estimate what the work should cost.',
        'slow-filter',
      ],
    ],
  },
  {
    title: 'Before you claim a speed-up',
    items: [
      ['Take many samples, in turns, and report the spread.', 'noise'],
      ['Say what the baseline is, and whether set-up and copies are counted.', 'launch-only'],
      ['Measure on the device that matters. An optimisation can lose on another.', 'tiling'],
    ],
  },
];
