// A software adapter shows no cache, so these give its runs the times of GPUs that do.
import { expect, test } from 'vitest';
import { RECORDED, STEPS, withRuns } from '../recorded.test-data';
import { challengeTrials } from '../trials';
import { challengeVerdictOf, verdictOf } from '../verdict';

const { trials, runs } = RECORDED.software['warm-cache/sizes'];

/** A run of `iterations` launches of `us` microseconds each, by Chromium's rounded timestamps. */
const timed = (run, us, iterations) => ({
  ...run,
  device: { ...run.device, software: false },
  calibration: { ...run.calibration, gpuClock: { stepMs: 0.065536 } },
  samples: run.samples.map((sample) => ({
    ...sample,
    iterations,
    wallMs: 200,
    gpu: us ? { busyMs: (us * iterations) / 1000, spanMs: null, dropped: 0 } : { absent: 'None.' },
  })),
});
const verdictAt = (times, iterations = 10_000) =>
  verdictOf(
    STEPS['warm-cache/sizes'],
    withRuns(
      trials,
      runs.map((run, i) => timed(run, times[i], iterations)),
    ),
  );

test.each([
  ['fits', [3, 3.3, 6, 9, 38, 39]],
  ['fits', [9, 16, 190, 191, 1000, 1000]],
  ['always', [9, 16, 60, 110, 300, 500]],
  ['never', [30, 31, 370, 370, 2000, 2010]],
  [null, [30, 31, 370, 370, 2000, 3000]],
])('the answer is %s for %j µs, warm and cold at each size', (answer, times) => {
  expect(verdictAt(times).answer).toBe(answer);
});

test('a gap of a quarter, as on an H100, is settled by the launches that the step makes', () => {
  const step = STEPS['warm-cache/sizes'];
  const { calibration, scenario } = timed(runs[2], 1, 1);
  const base = { ...scenario, size: { width: 3 * 2 ** 19, height: 1 } };
  const planned = step.trials({
    base,
    calibration,
    launchMs: 0.018,
    scale: 1,
    mostLaunches: 20_000,
  });
  const times = [8.5, 8.9, 12.5, 15.6, 46.1, 45.1];
  const measured = runs.map((run, i) => timed(run, times[i], planned[i].change.iterations));
  expect(verdictOf(step, withRuns(trials, measured)).answer).toBe('fits');
  expect(step.base({ device: { software: false } }).repeats).toBeGreaterThan(1);
});

test('too few launches settle nothing, and the clock’s step is blamed', () => {
  expect(verdictAt([3, 3.3, 6, 9, 38, 39], 500)).toMatchObject({
    answer: null,
    why: expect.stringContaining('moves in steps of'),
  });
});

test('a device with no timestamps is told why there is no answer', () => {
  expect(verdictAt([])).toMatchObject({
    answer: null,
    evidence: expect.stringContaining('no GPU time'),
  });
});

test('the challenge needs both a cold cache and enough launches', () => {
  const solves = (run, iterations) =>
    challengeVerdictOf(STEPS['warm-cache/challenge'], challengeTrials([timed(run, 9, iterations)]))
      .solved;
  const [, , warm, cold] = runs;
  expect([solves(warm, 10_000), solves(cold, 100), solves(cold, 10_000)]).toEqual([
    false,
    false,
    true,
  ]);
});
