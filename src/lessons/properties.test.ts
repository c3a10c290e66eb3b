// Holds every judge to three rules, on real runs that have been disturbed. A comparison in words
// agrees with the figures that it quotes and with the cards. A question that the spread leaves open
// marks no guess. No cause is named that the run does not show.
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { phaseMs } from '../analysis/trace/alignment';
import { anyDisturbances, disturb, withHeadline } from '../analysis/disturb.test-data';
import { BROKEN_NUMBER, cardMs, isAbout, msIn, timesIn } from '../analysis/figures.test-data';
import { eventsReadingOf, headlineOf, perLaunchMs } from '../analysis/readings/readings';
import { SEEDED } from '../model/arbitrary.test-data';
import { attemptAt } from './attempts';
import { whyUnsettled } from './doubts';
import { makeHandIn } from './hand-in';
import { keysOf, RECORDED, recordedOf, SOLUTIONS, STEPS, withRuns } from './recorded.test-data';
import { challengeTrials } from './trials';
import { challengeVerdictOf, verdictOf } from './verdict';

const card = (clock) => (trial) => (runs) => cardMs(runs.at(trial), clock);
const [wall, cpu, gpu] = ['wall', 'cpu', 'gpu'].map(card);
const wallEach = (trial) => (runs) => wall(trial)(runs) / runs.at(trial).scenario.iterations;
const phase =
  (trial, ...phases) =>
  (runs) =>
    phaseMs(runs.at(trial), ...phases);
const events = (trial) => (runs) => {
  const reading = eventsReadingOf(runs.at(trial));
  return reading.ms ?? reading.rawMs;
};
/** What a timer with no check would have read, which a wrong output's cards never show. */
const unchecked = (runs) =>
  runs.map((run) => ({ ...run, check: { ...run.check, status: 'passed' } }));
const voidLaunch = (trial) => (measured) => {
  const runs = unchecked(measured);
  // An empty kernel may be too short for the GPU's clock, which then gives an upper bound.
  const hasStamps = perLaunchMs(runs[0], 'gpu') !== null && cardMs(runs[1], 'gpu') !== null;
  return cardMs(runs[trial], hasStamps ? 'gpu' : 'wall') / runs[trial].scenario.iterations;
};
const isWrong = ({ check }) => check.status === 'failed';
const gpuEach = (trial) => (runs) =>
  headlineOf(runs[trial]).gpu.busyMs / runs[trial].scenario.iterations;
/** Of figures that come in pairs, warm and then cold. */
const slowdowns = (figures) => figures.flatMap((ms, i) => (i % 2 ? ms / figures[i - 1] : []));
const within = (factor, a, b) => a <= factor * b && b <= factor * a;

/** Per launch, by GPU time if every run has it. */
const kernelMs = (measured, isOne) => {
  // A race has 17 other rounds to go by, if its headline sample has lost its timestamps.
  const withStamps = (run) =>
    run.samples.length > 15 &&
    'absent' in headlineOf(run).gpu &&
    'stepMs' in run.calibration.gpuClock
      ? withHeadline(run, (run.headline + 1) % run.samples.length)
      : run;
  const runs = measured.map(withStamps);
  const clock = runs.every((run) => perLaunchMs(run, 'gpu') !== null) ? 'gpu' : 'wall';
  const run = runs.find(({ scenario }) => isOne(scenario));
  return cardMs(run, clock) / run.scenario.iterations;
};
const kernel = (id) => (runs) => kernelMs(runs, (scenario) => scenario.kernel === id);
const tile = (place) => (runs) => {
  const tiled = runs.filter(({ scenario }) => scenario.kernel === 'tiled');
  const { tile: side } = tiled.at(place).scenario;
  return kernelMs(runs, (scenario) => scenario.kernel === 'tiled' && scenario.tile === side);
};
const bestTile = (runs) => Math.min(...[0, 1, -2, -1].map((place) => tile(place)(runs)));
const scaledCpu = (runs) => {
  const { width, height } = runs.at(-4).scenario.size;
  return (wall(-4)(runs) * width) / height;
};
const gains = (a, b, c, d) => [a / b, b / c, c / d];
const leads = (place) => (figures) => gains(...figures)[place] === Math.max(...gains(...figures));

/** For a step that asks how the second of two kernels will do beside the first. */
const pairOf = (first, second) => ({
  quotes: [first, second],
  faster: ([before, after]) => after < before,
  slower: ([before, after]) => after > before,
  same: ([before, after]) => within(1.35, before, after),
});
const job = (id) => (runs) => kernelMs(runs, ({ workload }) => workload === id);
/** The plain copy is only shown beside these two, so it has no say in their clock. */
const ofTiles = (id) => (runs) =>
  kernel(id)(runs.filter(({ scenario }) => scenario.kernel !== 'copy'));

/**
 * For each step: `quotes`, the figures that its evidence must give; `uses`, further ones from its
 * table; and for each answer that it may give, what that answer's words mean of those figures.
 * An option that is missing here holds a misconception, and must never be ticked.
 */
const MEANINGS = {
  'launch-only/growth': {
    quotes: [wall(0), wall(-1)],
    // The figures on show must be close. Other rounds need only be nearer to that than to ten times.
    same: ([small, large], [{ calibration }], isOnShow) =>
      within(isOnShow ? 2.05 : 4, small, large) ||
      Math.max(small, large) <= 4 * calibration.hostStepMs,
  },
  'launch-only/speed-ups': {
    quotes: [wall(-3), wall(-1)],
    uses: [scaledCpu],
    smaller: ([launch, whole, onCpu]) => whole < onCpu && whole > 2 * launch,
    loses: ([, whole, onCpu]) => whole > onCpu,
  },
  'launch-only/inputs': { varied: (_, runs) => runs[1].check.wrong > 0 && !runs[0].check.wrong },
  'zero-cpu/systems': { quotes: [wall(0), cpu(0)], less: ([all, busy]) => busy < 0.6 * all },
  'zero-cpu/spin': {
    quotes: [cpu(0), wall(0), cpu(1), wall(1)],
    wall: ([slept, before, spun, after]) => slept < 0.6 * before && spun > 0.7 * after,
  },
  'zero-cpu/resolution': { iterations: (_, runs) => headlineOf(runs[2]).cpuMs >= 10 },
  'queue-knee/knee': {
    quotes: [wallEach(0), wallEach(-1)],
    bends: ([short, long]) => long > 1.4 * short,
    straight: ([short, long]) => within(1.6, short, long),
  },
  'queue-knee/sync': {
    quotes: [wallEach(0), wallEach(-1)],
    straight: ([short, long]) => within(1.6, short, long),
  },
  'sec-usec/timeval': { quotes: [cpu(0)], whole: ([busy]) => busy > 0 },
  'sec-usec/ranking': {
    uses: [3, 4, 5].map((trial) => (runs) => headlineOf(runs[trial]).cpuMs / wall(trial)(runs)),
    launches: (shares) => Math.max(...shares) < 0.5,
  },
  'slow-filter/timer': { quotes: [wall(0), gpu(0)], agree: ([a, b]) => within(1.25, a, b) },
  'slow-filter/ladder': {
    uses: ['coarse', 'naive', 'tiled'].map(kernel),
    threads: ([coarse, naive, tiled]) => coarse / naive > Math.max(1, naive / tiled),
    shared: ([coarse, naive, tiled]) => naive / tiled > Math.max(1, coarse / naive),
    equal: ([coarse, naive, tiled]) => within(1.6, coarse / naive, naive / tiled),
  },
  'slow-copy/download': {
    quotes: [phase(0, 'download', 'unpack'), wall(0), phase(1, 'download', 'unpack'), wall(1)],
    moves: ([bare, before, synced, after]) => synced < 0.6 * bare && within(2, before, after),
  },
  'slow-copy/backlog': { quotes: [wall(0), wall(1)], all: ([clean, behind]) => behind > 2 * clean },
  'sync-cost/tiny': { quotes: [wall(0), wall(1)], slower: ([each, once]) => each > 1.4 * once },
  'sync-cost/long': {
    quotes: [wall(0), wall(1)],
    fades: ([each, once]) => within(1.4, each, once),
  },
  'overlap/together': {
    quotes: [phase(1, 'hostwork'), wall(1), wall(0)],
    longer: ([host, both, alone]) => both < host + alone,
  },
  'cold-start/first-use': {
    quotes: [wall(2), wall(0)],
    slower: ([first, warm]) => first >= 1.95 * warm,
  },
  'cold-start/in-order': {
    faster: (_, [{ samples }]) =>
      samples.slice(-5).every(({ gpu: late }) => late.busyMs < samples[0].gpu.busyMs),
    slower: (_, [{ samples }]) =>
      samples.slice(-5).every(({ gpu: late }) => late.busyMs > samples[0].gpu.busyMs),
    same: (_, [{ samples }]) =>
      samples.every(({ gpu: one }) => within(1.3, one.busyMs, samples[0].gpu.busyMs)),
  },
  'noise/self': {
    mixed: (_, [a, b]) =>
      new Set(a.samples.map(({ wallMs }, i) => Math.sign(wallMs - b.samples[i]?.wallMs))).size > 1,
  },
  'noise/zero': {
    true: (_, [{ samples, calibration }]) =>
      samples.every(({ gpu: one }) => one.busyMs > 2 * calibration.gpuClock.stepMs),
    steps: (_, [{ calibration }]) => calibration.gpuClock.stepMs > 0.01,
  },
  'wrong-queue/other-queue': {
    quotes: [wall(0), wall(1)],
    less: ([own, other]) => other < 0.5 * own,
    same: ([own, other]) => within(1.5, own, other),
  },
  'events/host-work': {
    quotes: [events(0), phase(2, 'hostwork'), events(2)],
    both: ([plain, host, working]) => within(2, working - plain, host),
    kernels: ([plain, , working]) => within(1.5, plain, working),
  },
  'events/loop': {
    quotes: [events(0), events(1)],
    one: ([around, inside]) => inside < 0.5 * around && inside > 0,
  },
  'dead-code/unstored': {
    quotes: [0, 1].map(voidLaunch),
    tiny: ([stored, unstored], runs) => unstored < stored / 2 && isWrong(runs[1]),
    same: ([stored, unstored], runs) => within(1.6, stored, unstored) && isWrong(runs[1]),
  },
  'dead-code/rejected': {
    quotes: [wall(0), (runs) => wall(1)(unchecked(runs))],
    quick: ([ran, rejected], runs) => rejected < ran / 2 && Boolean(runs[1].check.rejection),
  },
  'warm-cache/sizes': {
    quotes: [gpuEach(4), gpuEach(5)],
    uses: [0, 1, 2, 3].map(gpuEach),
    fits: ([warm, cold, ...smaller]) => Math.max(...slowdowns(smaller)) > cold / warm,
    always: (figures) => Math.min(...slowdowns(figures)) > 1,
    never: (figures) => Math.max(...slowdowns(figures)) < 1.3,
  },
  'waves/stairs': {
    uses: [0, 1, 2].map(
      (trial) => (runs) => kernelMs(runs, (scenario) => scenario === runs[trial].scenario),
    ),
    stairs: ([one, full, over]) => over - full > Math.abs(full - one),
    smooth: ([one, full, over]) => one < full && full < over,
  },
  'tiling/race': {
    uses: ['naive', 'tiled'].map(kernel),
    large: ([naive, tiled]) => naive > 4.5 * tiled,
    modest: ([naive, tiled]) => naive > tiled && naive < 5.5 * tiled,
    none: ([naive, tiled]) => naive < 1.15 * tiled,
  },
  'tiling/ladder': {
    uses: [tile(0), tile(-1), bestTile],
    smallest: ([smallest, , best]) => smallest === best,
    largest: ([, largest, best]) => largest === best,
    between: ([smallest, largest, best]) => best < Math.min(smallest, largest),
  },
  'tiling/climb': {
    uses: ['strided', 'naive', 'tiled', 'blocked'].map(kernel),
    coalescing: leads(0),
    tiling: leads(1),
    registers: leads(2),
  },
  'bandwidth/jobs': pairOf(job('matmul'), job('saxpy')),
  'bandwidth/fusion': pairOf(kernel('naive'), kernel('fused')),
  'transpose/order': pairOf(kernel('copy'), kernel('naive')),
  'transpose/tile': pairOf(kernel('naive'), kernel('tiled')),
  'transpose/padding': pairOf(ofTiles('tiled'), ofTiles('padded')),
};

/** Where a disturbance really changes what happened, and so may change the answer. */
const MAY_CHANGE = {
  'cold-start/in-order': ['noise', 'droppedRound'],
  'noise/zero': ['coarseStamps'],
  // These have one sample of each trial, so a slow one cannot be told from a slow device.
  'launch-only/speed-ups': ['noise', 'lateWakes'],
};

/** Each cause that a lesson can name, and the disturbances without which it would be untrue of these runs. */
const CAUSES = [
  [/any sync takes about/, ['waitFloor']],
  [/stopwatch moves in steps of/, ['coarseHostClock']],
  [/fills the shared memory of .* with zeros/, []],
];

const textOf = ({ headline = '', evidence, why }) => `${headline} ${evidence} ${why}`;
const figuresOf = ({ quotes = [], uses = [] }, runs) => [...quotes, ...uses].map((of) => of(runs));

function forDisturbed(recorded, check, numRuns = 60) {
  for (const { trials, runs } of recorded) {
    check(runs, [], runs, trials);
    fc.assert(
      fc.property(anyDisturbances, (disturbances) => {
        check(
          disturb(runs, disturbances),
          disturbances.map(({ kind }) => kind),
          runs,
          trials,
        );
      }),
      { ...SEEDED, numRuns },
    );
  }
}

function expectCausesShown(text, runs, kinds, original) {
  for (const [words, needed] of CAUSES.filter(([cause]) => cause.test(text))) {
    const wasSo = /zeros/.test(words.source) && original.some(({ zeroing }) => zeroing);
    expect(wasSo || needed.some((kind) => kinds.includes(kind)), text).toBe(true);
  }
  if (/held your code up/.test(text))
    expect(
      runs.some((run) => headlineOf(run).cpuMs > 0.2 * headlineOf(run).wallMs),
      text,
    ).toBe(true);
  if (/queue (was full|did fill)/.test(text)) {
    const run = runs.at(-1);
    expect(run.trace.drainedMs, text).toBeGreaterThan(1.1 * headlineOf(run).wallMs);
  }
  if (/Most of the difference was compiling/.test(text))
    expect(phase(2, 'compile')(runs)).toBeGreaterThan(0.45 * (wall(2)(runs) - wall(0)(runs)));
  if (/program on your CPU/.test(text)) expect(runs[0].device.software).toBe(true);
}

test('the patterns for causes still match what the lessons say, so their checks can fail', () => {
  const { runs } = RECORDED.h100['noise/zero'];
  const said = (kind) => whyUnsettled(disturb(runs, [{ kind, seed: 1, strength: 1 }]));
  for (const [words, needed] of CAUSES)
    for (const kind of needed) expect(said(kind)).toMatch(words);
});

test('every experiment has its meanings written down here', () => {
  expect(Object.keys(MEANINGS).toSorted()).toEqual(keysOf('experiment').toSorted());
});

describe.each(Object.entries(MEANINGS))('%s', (key, meanings) => {
  const step = STEPS[key];
  const recorded = recordedOf(key);

  test('an option that can be ticked gives no reason, which the run might not bear out', () => {
    for (const { label } of step.options.filter(({ id }) => id in meanings))
      expect(label).not.toMatch(/:|because|, as /);
  });

  test('on disturbed runs, its words follow its figures, its spread and its causes', () => {
    forDisturbed(recorded, (runs, kinds, original, trials) => {
      const verdict = verdictOf(step, withRuns(trials, runs));
      expect(verdictOf(step, withRuns(trials, runs).toReversed())).toEqual(verdict);
      const text = textOf(verdict);
      expect(JSON.stringify(verdict)).not.toMatch(BROKEN_NUMBER);
      expectCausesShown(text, runs, kinds, original);
      if (verdict.answer === null) {
        expect(verdict.headline).toMatch(/could not settle/);
        return;
      }

      expect(verdict.headline).not.toMatch(/could not settle/);
      expect(Object.keys(meanings), text).toContain(verdict.answer);
      const quoted = msIn(verdict.evidence);
      for (const ofRuns of meanings.quotes ?? []) {
        const isQuoted = timesIn(verdict.evidence).some(
          ({ ms, isBound }) => isAbout(ms, ofRuns(runs)) || (isBound && ofRuns(runs) <= ms),
        );
        expect(isQuoted, `${ofRuns(runs)} is not among ${quoted.join(', ')}`).toBe(true);
      }
      const holds = (some) =>
        meanings[verdict.answer](figuresOf(meanings, some), some, some === runs);
      expect(holds(runs), text).toBe(true);

      // The verdict must not hang on which sample happened to be the headline.
      const rounds = Math.min(...runs.map(({ samples }) => samples.length));
      const agreeing = Array.from({ length: rounds }).filter((_, round) =>
        holds(runs.map((run) => withHeadline(run, round))),
      );
      expect(agreeing.length, text).toBeGreaterThanOrEqual(Math.floor(rounds / 2));

      // A disturbance can hide what the device does. It must not turn it into something else.
      const before = verdictOf(step, trials).answer;
      if (before !== null && !kinds.some((kind) => MAY_CHANGE[key]?.includes(kind)))
        expect(verdict.answer, text).toBe(before);
    });
  });
});

test('a ranking’s signs agree with the times beside them, and ≈ is never chained', () => {
  const recorded = recordedOf('tiling/ladder');
  const signs = new Set();
  forDisturbed(recorded, (runs, _kinds, _original, trials) => {
    const { evidence, table } = verdictOf(STEPS['tiling/ladder'], withRuns(trials, runs));
    const msOf = new Map(table.rows.map(([name, time]) => [name, msIn(time)[0]]));
    const [, order] = /Fastest first: (.*?)\. Here/.exec(evidence);
    if (!order.includes('naive')) return;
    for (const [sign] of order.matchAll(/≈|<\?|</g)) signs.add(sign);
    const chains = order
      .split(/ <\?? /)
      .map((chain) => chain.split(' ≈ ').map((name) => msOf.get(name)));
    for (const chain of chains)
      expect(Math.max(...chain) / Math.min(...chain), order).toBeLessThan(1.17);
    chains
      .flat()
      .forEach((ms, i, all) => expect(1.06 * ms, order).toBeGreaterThan(all[i - 1] ?? 0));
  });
  expect(signs.size).toBe(3);
});

test('an unsettled step marks no guess in the hand-in', () => {
  const key = 'launch-only/growth';
  const { trials, runs } = RECORDED.software[key];
  const busy = disturb(runs, [{ kind: 'stalls', seed: 1, strength: 1 }]);
  for (const { id } of STEPS[key].options) {
    const { lessons } = makeHandIn(
      '',
      { [key]: { first: id } },
      [attemptAt(key, STEPS[key], 'trials', withRuns(trials, busy), 1)],
      null,
    );
    expect(lessons[0].items[0].right).toBeNull();
  }
});

const outsideKernels = ({ wallMs, gpu: { spanMs } }) => (wallMs - (spanMs ?? wallMs)) / wallMs;
const timesTheWork = (run) => outsideKernels(headlineOf(run)) <= 0.201;
const shareOfWall = (run, clock) => cardMs(run, clock) / cardMs(run, 'wall');
const beatsRival = (run, rival) =>
  kernel(run.scenario.kernel)([run]) < kernel(rival.scenario.kernel)([rival]);

const lastOf = (run, phase) => run.trace.cpu[phase].endMs.at(-1);
const waitsForLaunches = (run) => lastOf(run, 'wait') >= lastOf(run, 'launch');

/** What each challenge asks for, of a run and its rival. */
const GOALS = {
  'launch-only/challenge': timesTheWork,
  'zero-cpu/challenge': (run) => cardMs(run, 'cpu') >= 50 && shareOfWall(run, 'cpu') > 0.65,
  'queue-knee/challenge': timesTheWork,
  'sec-usec/challenge': (run) => shareOfWall(run, 'cpu') <= 0.34,
  'slow-filter/challenge': beatsRival,
  'waves/challenge': (run, rival) =>
    run.scenario.size.width >= 1.25 * rival.scenario.size.width &&
    (run.device.software || kernel('naive')([run]) < 1.4 * kernel('naive')([rival])),
  'slow-copy/challenge': (run) => run.trace.cpu.wait.endMs[0] <= run.trace.cpu.download.startMs[0],
  'sync-cost/challenge': (run) =>
    cardMs(run, 'gpu') === null || (run.scenario.size.width > 8 && shareOfWall(run, 'gpu') >= 0.6),
  'overlap/challenge': (run) =>
    cardMs(run, 'gpu') === null || phaseMs(run, 'hostwork') < cardMs(run, 'gpu'),
  'cold-start/challenge': timesTheWork,
  'noise/challenge': (run) => run.samples.length >= 9,
  'wrong-queue/challenge': (run) => waitsForLaunches(run) && run.trace.queues.wait.at(-1) === 2,
  'events/challenge': waitsForLaunches,
  'events/challenge-2': (run) => waitsForLaunches(run) && !run.trace.gpuBacklog,
  'events/challenge-3': (run) => lastOf(run, 'hostwork') <= run.trace.cpu.event.startMs[0],
  'dead-code/challenge': (run) => run.check.status === 'passed' && waitsForLaunches(run),
  'warm-cache/challenge': (run) => run.rotation.copies > 1,
  'tiling/challenge': beatsRival,
  'bandwidth/challenge': (run) => timesTheWork(run) && run.scenario.size.width > 100_000,
  'transpose/challenge': (run, rival) =>
    ['naive', 'padded'].includes(run.scenario.kernel) &&
    kernel(run.scenario.kernel)([run, rival]) < 1.15 * kernel('tiled')([run, rival]),
};

test.each(keysOf('challenge'))('%s is solved only by a run that meets its goal', (key) => {
  const recorded = [SOLUTIONS[key], ...recordedOf(key)];
  let solves = 0;
  forDisturbed(
    recorded,
    (runs, kinds, original) => {
      const { solved, text } = challengeVerdictOf(STEPS[key], challengeTrials(runs));
      expect(text).not.toMatch(BROKEN_NUMBER);
      expectCausesShown(text, runs, kinds, original);
      if (!solved) return;
      solves++;
      expect(GOALS[key](runs.at(-1), runs.at(-2)), text).toBe(true);
    },
    40,
  );
  expect(solves).toBeGreaterThan(0);
});

test('sixteen FFTs are not enough, because the run’s own wait is much of their time', () => {
  const key = 'queue-knee/challenge';
  const [run] = SOLUTIONS[key].runs;
  const samples = run.samples.map((sample) => ({
    ...sample,
    iterations: 16,
    wallMs: 7.78,
    gpu: { busyMs: 2.22, spanMs: 3.9, dropped: 0 },
  }));
  const short = { ...run, samples, scenario: { ...run.scenario, iterations: 16 } };
  expect(challengeVerdictOf(STEPS[key], challengeTrials([short]))).toMatchObject({
    solved: false,
    text: expect.stringContaining('3.88\u00a0ms passed before the first kernel'),
  });
});
