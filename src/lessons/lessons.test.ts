import { describe, expect, test } from 'vitest';
import { BROKEN_NUMBER, msIn } from '../analysis/figures.test-data';
import { formatLabLink, parseLink } from '../model/link/link';
import { optionsOf } from './answers';
import { timevalView } from './content/sec-usec';
import { fitFor } from './fit';
import { isLive, labSetupOf } from './lab-setup';
import { keysOf, RECORDED, recordedOf, STEPS, withRuns } from './recorded.test-data';
import { runsTable } from './runs-table';
import { challengeTrials } from './trials';
import { challengeVerdictOf, judgeEstimate, verdictOf } from './verdict';

/** What a step's recording must show, and what happened on the software adapter. A new lesson need not be here. */
const ANSWERS = {
  'launch-only/growth': ['same', 'same'],
  'launch-only/speed-ups': ['smaller', 'loses'],
  'launch-only/inputs': ['varied', 'varied'],
  'zero-cpu/systems': ['less', 'less'],
  'zero-cpu/spin': ['wall', 'wall'],
  'zero-cpu/resolution': ['iterations', 'iterations'],
  'queue-knee/knee': ['bends', 'bends'],
  'queue-knee/sync': ['straight', 'straight'],
  'sec-usec/timeval': ['whole', 'whole'],
  'sec-usec/ranking': ['launches', 'launches'],
  'slow-filter/timer': ['agree', 'agree'],
  'slow-filter/ladder': ['threads', 'threads'],
  'slow-copy/download': ['moves', 'moves'],
  'slow-copy/backlog': ['all', 'all'],
  'sync-cost/tiny': ['slower', 'slower'],
  'sync-cost/long': ['fades', 'fades'],
  'overlap/together': ['longer', 'longer'],
  'cold-start/first-use': ['slower', 'slower'],
  'cold-start/in-order': ['faster', 'same'],
  'noise/self': ['mixed', 'mixed'],
  'noise/zero': ['steps', 'true'],
  'wrong-queue/other-queue': ['less', 'less'],
  'events/host-work': ['both', 'both'],
  'events/loop': ['one', 'one'],
  'dead-code/unstored': ['tiny', 'tiny'],
  'dead-code/rejected': ['quick', 'quick'],
  'warm-cache/sizes': ['fits', null],
  'waves/stairs': ['stairs', null],
  'tiling/race': ['modest', 'none'],
  'tiling/ladder': ['largest', null],
  'tiling/climb': ['coalescing', 'registers'],
  'bandwidth/jobs': ['slower', 'faster'],
  'bandwidth/fusion': ['faster', 'faster'],
  'transpose/order': ['slower', null],
  'transpose/tile': ['faster', 'slower'],
  'transpose/padding': ['faster', 'same'],
};

const verdict = (device, key, change = (runs) => runs) =>
  verdictOf(STEPS[key], withRuns(RECORDED[device][key].trials, change(RECORDED[device][key].runs)));
const eachSample = (run, change) => ({
  ...run,
  samples: run.samples.map((sample) => ({ ...sample, ...change(sample) })),
});

/** A clock that steps by 1 ms, and waits that end only on a 100 ms grid. */
const withSlowWaits = (run) => ({
  ...eachSample(run, ({ wallMs, cpuMs }) => ({
    wallMs: run.trace.cpu.wait ? 100 * Math.ceil(wallMs / 100) : Math.floor(wallMs),
    cpuMs: Math.floor(cpuMs),
  })),
  calibration: { ...run.calibration, hostStepMs: 1, waitFloorMs: 100, roundTripMs: 100 },
});

describe.each(Object.entries(ANSWERS))('%s', (key, answers) => {
  test('the runs decide the answer', () => {
    expect(verdict('software', key).answer).toBe(answers[1]);
    expect(verdict('h100', key).answer).toBe(answers[0]);
  });
});

describe('where a device does not show the effect, the lesson says so', () => {
  test('no knee', () => {
    const [, shorter, longer] = RECORDED.h100['queue-knee/knee'].trials;
    const beforeTheKnee = [
      { ...shorter, id: 'shortest' },
      { ...longer, id: 'longest' },
    ];
    expect(verdictOf(STEPS['queue-knee/knee'], beforeTheKnee)).toMatchObject({
      answer: 'straight',
      evidence: expect.stringContaining('no knee'),
    });
  });

  test('tiling loses', () => {
    expect(verdict('software', 'tiling/race').evidence).toMatch(/tiled is [\d.]+× slower/);
    expect(verdict('software', 'slow-filter/ladder').evidence).toMatch(
      /tiled was .* slower than naive/,
    );
  });

  test('the wait floor swamps it', () => {
    const said = verdict('h100', 'slow-copy/backlog', (runs) => runs.map(withSlowWaits));
    expect(said).toMatchObject({
      answer: null,
      why: expect.stringContaining('any sync takes about'),
    });
  });

  test('a sync on an empty queue waits for the other queue all the same', () => {
    const alike = ([own, other]) => [own, { ...own, scenario: other.scenario }];
    expect(verdict('software', 'wrong-queue/other-queue', alike)).toMatchObject({
      answer: 'same',
      why: expect.stringContaining('still wrong'),
    });
  });

  test('the first event is held back until after the host work', () => {
    const heldBack = (runs) => runs.map((run) => eachSample(run, () => ({ events: { ms: 10 } })));
    expect(verdict('software', 'events/host-work', heldBack).answer).toBe('kernels');
  });

  test.each(['events/host-work', 'events/loop'])('%s has no timestamps', (key) => {
    const unstamped = (run) => eachSample(run, () => ({ events: { absent: 'There are none.' } }));
    expect(verdict('software', key, (runs) => runs.map(unstamped))).toMatchObject({
      answer: null,
      evidence: expect.stringMatching(/needs a timestamp.*There are none/),
    });
  });

  test.each(['bandwidth/jobs', 'transpose/order', 'transpose/tile', 'transpose/padding'])(
    '%s runs on a software GPU',
    (key) => expect(verdict('software', key).why).toContain('a program on your CPU'),
  );

  test('the compiler keeps the loop', () => {
    const kept = ([stored, unstored]) => [
      stored,
      { ...unstored, samples: stored.samples, headline: stored.headline },
    ];
    expect(verdict('software', 'dead-code/unstored', kept)).toMatchObject({
      answer: 'same',
      why: expect.stringContaining('seems to have run the loop'),
    });
  });

  test('the output is wrong', () => {
    const fail = (run) => ({ ...run, check: { ...run.check, status: 'failed' } });
    expect(verdict('h100', 'tiling/race', (runs) => runs.map(fail)).answer).toBeNull();
  });
});

test.each(keysOf('challenge'))('%s is not solved by its starting settings', (key) => {
  expect.hasAssertions();
  for (const { trials } of recordedOf(key)) {
    const result = challengeVerdictOf(STEPS[key], trials);
    expect(result.solved).toBe(false);
    expect(result.text).not.toMatch(BROKEN_NUMBER);
  }
});

test('a challenge is not solved by timing the wait floor, or by racing a kernel against itself', () => {
  const [warm] = RECORDED.h100['zero-cpu/spin'].runs;
  const result = (key, ...runs) => challengeVerdictOf(STEPS[key], challengeTrials(runs)).solved;
  for (const key of ['launch-only/challenge', 'cold-start/challenge', 'queue-knee/challenge']) {
    expect([result(key, warm), result(key, withSlowWaits(warm))], key).toEqual([true, false]);
  }
  const [naive, tiled] = RECORDED.h100['tiling/race'].runs;
  const lucky = { ...tiled, scenario: naive.scenario };
  expect([
    result('tiling/challenge', naive, tiled),
    result('tiling/challenge', naive, lucky),
  ]).toEqual([true, false]);
});

test.each(['dead-code/unstored', 'dead-code/rejected'])(
  '%s calls a wrong output’s reading void, and gives it no time anywhere else',
  (key) => {
    const { trials } = RECORDED.software[key];
    const { evidence, table } = verdict('software', key);
    expect(evidence).toMatch(/were wrong, so \w+ reading of .* is void/);
    expect(table.rows[1].slice(1)).toEqual(['✗ wrong', expect.stringMatching(/^void: /)]);
    expect(runsTable(trials, 'clocks').rows[1].slice(1)).toEqual(Array(3).fill('not measured'));
    const bothWrong = ([sound, faulty]) => [{ ...sound, check: faulty.check }, faulty];
    expect(msIn(JSON.stringify(verdict('software', key, bothWrong)))).toEqual([]);
  },
);

test('a rejected launch has the browser’s reason, and no timestamps from an earlier sample', () => {
  const [, { check, samples }] = RECORDED.software['dead-code/rejected'].runs;
  expect(check).toMatchObject({ wrong: check.total, rejection: expect.stringContaining('65535') });
  expect(samples[0].gpu).toHaveProperty('absent');
});

test('no place in the list of options is a safe guess', () => {
  const places = Object.entries(STEPS)
    .filter(([, step]) => step.options)
    .map(([key, step]) =>
      optionsOf(step).findIndex(({ id }) => id === (step.answer ?? verdict('h100', key).answer)),
    );
  for (const place of [0, 1, 2])
    expect(places.filter((one) => one === place).length).toBeLessThan(places.length / 2);
});

test('every wrong option has feedback of its own', () => {
  for (const { options, answer } of Object.values(STEPS).filter((step) => step.options)) {
    const feedback = options.filter(({ id }) => id !== answer).map(({ ifWrong }) => ifWrong);
    expect(new Set(feedback.filter(Boolean)).size).toBe(feedback.length);
  }
});

test('the estimates follow from their figures', () => {
  const [fft, filter] = [STEPS['queue-knee/real-cost'], STEPS['slow-filter/estimate']];
  const saxpy = STEPS['bandwidth/estimate'];
  expect(judgeEstimate(saxpy, (1e3 * 250e6 * 12) / 500e9).right).toBe(true);
  expect(judgeEstimate(saxpy, (1e3 * 250e6 * 2) / 10e12).feedback).toContain('the arithmetic');
  expect(judgeEstimate(fft, (431 - 195) / 100).right).toBe(true);
  expect(judgeEstimate(fft, 431 / 1600).feedback).toContain('still in the queue');
  expect(judgeEstimate(filter, (1920 * 1080 * 169 * 2) / 1e9).right).toBe(true);
  expect(judgeEstimate(filter, (1920 * 1080 * 169) / 1e9).feedback).toContain(
    'only the multiplications',
  );
});

test('the timeval view borrows when a second rolls over, and both sums are the measured time', () => {
  const run = eachSample(RECORDED.h100['sec-usec/timeval'].runs[0], () => ({ cpuMs: 50 }));
  expect(timevalView(run).rows.slice(2)).toEqual([
    ['Difference in tv_sec', '0 s', '1 s'],
    ['Difference in tv_usec', '50,000 µs', '-950,000 µs'],
    ['After borrowing a second', 'none needed', '0 s, 50,000 µs'],
    ['Both parts added', '0.050000 s', '0.050000 s'],
  ]);
});

test('every live step opens in the Lab, before it has run and after', () => {
  for (const [key, step] of Object.entries(STEPS).filter(([, one]) => isLive(one))) {
    const [{ runs }] = recordedOf(key);
    for (const trials of [[], runs.map(({ scenario }) => scenario)]) {
      const setup = labSetupOf(step, fitFor(runs[0], 1), trials, trials.at(-1));
      expect(parseLink(formatLabLink(setup)).setup, key).toEqual(setup);
    }
  }
});

test.each(keysOf('experiment'))('%s names its trials as its recordings do', (key) => {
  expect.hasAssertions();
  for (const { trials, runs } of recordedOf(key)) {
    const sized = { ...fitFor(runs[0], 1), base: runs.at(-1).scenario, launchMs: 1 };
    const idsOf = (some) => some.map(({ id }) => id).toSorted();
    expect(idsOf(STEPS[key].trials(sized))).toEqual(idsOf(trials));
    expect(new Set(idsOf(trials)).size).toBe(trials.length);
  }
});

test('where tiled is 1.3 times slower than naive, every lesson that compares them says so', () => {
  const slowed = (runs) =>
    runs.map((run) => {
      const { kernel, wait } = run.scenario;
      const naive = runs.find(
        ({ scenario }) => scenario.kernel === 'naive' && scenario.wait === wait,
      );
      if (kernel !== 'tiled') return run;
      const slower = eachSample(naive, ({ wallMs, cpuMs, gpu }) => ({
        wallMs: 1.3 * wallMs,
        cpuMs: 1.3 * cpuMs,
        gpu: { ...gpu, busyMs: 1.3 * gpu.busyMs },
      }));
      return { ...slower, scenario: { ...run.scenario, iterations: naive.scenario.iterations } };
    });
  const said = (key) => JSON.stringify(verdict('h100', key, slowed));
  expect(said('tiling/race')).toContain('tiled is 1.3× slower');
  expect(said('tiling/ladder')).toMatch(/naive.* < tiled/);
  expect(said('tiling/climb')).toContain('(tiled against naive): 1.3× slower');
  expect(said('slow-filter/ladder')).toContain('tiled was 1.3× slower than naive');
  expect(said('sec-usec/ranking')).toMatch(/< tiled/);
});

test('the cost of a sync after long kernels is the one that was measured', () => {
  const { runs } = RECORDED.h100['sync-cost/long'];
  const [eachMs, onceMs] = runs.map(({ samples, headline }) => samples[headline].wallMs);
  const saidMs = /cost about ([\d.]+)\sms/.exec(verdict('h100', 'sync-cost/long').why)[1];
  expect(Number(saidMs)).toBeCloseTo((eachMs - onceMs) / (runs[0].scenario.iterations - 1), 1);
});
