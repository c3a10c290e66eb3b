import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { RecordedRuns } from '../../analysis/recorded-runs';
import { RECORDINGS } from '../../formats/recorded.test-data';
import { LESSONS } from '../../lessons';
import { isLive } from '../../lessons/lab-setup';
import { challengeVerdictOf, verdictOf } from '../../lessons/verdict';
import { trialsOfList } from '../../lessons/version-1-trials';
import { anyScenario, SEEDED } from '../../model/arbitrary.test-data';
import { workloadOf } from '../../workloads/catalogue';
import { editScenario } from '../../model/scenario/edit';
import { flip, SWITCHES } from '../../model/scenario/flips';
import { parseSetup } from '../../model/link/link';
import { DEFAULT_SCENARIO } from '../../model/scenario/scenario';
import { SETTINGS } from '../../model/scenario/settings';
import { RecordedBackend } from './recorded-backend';

const live = LESSONS.flatMap(({ id, steps }) =>
  steps.filter(isLive).map((step) => [`${id}/${step.id}`, id, step]),
);

test.each(live)('%s is recorded, and makes its point there', (key, id, step) => {
  const trialsOf = (role) =>
    trialsOfList(
      key,
      RECORDINGS[id].find((take) => take.of === step.id && take.role === role),
    );
  if (step.kind === 'experiment')
    expect(step.effect).toContain(verdictOf(step, trialsOf('trials')).answer);
  else
    expect(
      ['start', 'solution'].map((role) => challengeVerdictOf(step, trialsOf(role)).solved),
    ).toEqual([false, true]);
});

test.each(
  live.filter(([, , { kind, controls }]) => kind === 'challenge' && !controls.includes('size')),
)('%s is recorded at one size', (_, id, step) => {
  const runs = RECORDINGS[id].filter(({ of }) => of === step.id).flatMap((take) => take.runs);
  expect(new Set(runs.map(({ scenario }) => scenario.size.width)).size).toBe(1);
});

describe.each(SETTINGS.workload.options.map(({ value }) => value))(
  'the Lab’s recording of %s',
  (workload) => {
    const recordedRuns = new RecordedRuns(RECORDINGS[`lab-${workload}`]);

    test('has every GPU kernel, and one flip of each switch', () => {
      const [{ scenario }] = recordedRuns.plan([{ ...DEFAULT_SCENARIO, workload }]);
      const kernels = workloadOf(scenario).kernels.filter(({ shape }) => shape);
      const changes = [
        ...kernels.map(({ id }) => ({ kernel: id })),
        ...SWITCHES.map((name) => flip(name, scenario, false)),
      ];
      expect(changes.filter((change) => !recordedRuns.find({ ...scenario, ...change }))).toEqual(
        [],
      );
    });
  },
);

describe.each(live.filter(([, , { inside }]) => inside))('%s', (key, id, step) => {
  test('has the order of each trial that it offers to watch, drawn over its output', async () => {
    const backend = new RecordedBackend(RECORDINGS[id].filter(({ of }) => of === step.id));
    const trials = trialsOfList(key, backend.takes[0]);
    for (const trialId of step.inside.trials) {
      const { scenario } = trials.find((trial) => trial.id === trialId).run;
      expect(await backend.orderOf(scenario), trialId).toMatchObject({ output: { picture: {} } });
    }
  });
});

test('the Lab has the order of its usual launch, and says what it has in place of another', async () => {
  const backend = new RecordedBackend(RECORDINGS.inside);
  const [{ scenario }] = new RecordedRuns(RECORDINGS['lab-matmul']).plan([DEFAULT_SCENARIO]);
  expect(await backend.orderOf(scenario)).toHaveProperty('dispatches');
  const { absent } = await backend.orderOf({ ...scenario, kernel: 'barrier' });
  expect(absent).toMatch(/no recording.*There is one with Kernel/);
});

describe('recorded runs', () => {
  const recordedRuns = new RecordedRuns(RECORDINGS['lab-muladd']);
  const asked = (query) => parseSetup(`workload=muladd&size=1024&${query}`).scenario;

  test.each(['iterations=11', 'wait=spin&iterations=100', 'repeats=7', 'tick=3', 'kernel=cpu'])(
    'has nothing for %s, and offers what it has',
    (query) => {
      const [{ scenario, refusal }] = recordedRuns.plan([asked(query)]);
      expect(recordedRuns.find(scenario)).toBeNull();
      expect(recordedRuns.find({ ...scenario, ...refusal.offer })).not.toBeNull();
    },
  );

  test('does not make a race of two runs that never took turns', () => {
    expect(recordedRuns.findRace(asked('repeats=18'), asked('repeats=18'))).toHaveLength(2);
    expect(recordedRuns.findRace(asked('sync=each'), asked('sync=end'))).toBeNull();
  });
});

test('a duration finds the recorded size whose launches come closest, however one of them rounded', () => {
  const recordedRuns = new RecordedRuns(RECORDINGS['lab-filter']);
  const widthFor = (size) =>
    recordedRuns.sizeFor(parseSetup(`workload=filter&kernel=tuned&size=${size}`).scenario).width;
  expect(['0.01ms', '0.07ms', '5ms'].map(widthFor)).toEqual([640, 1920, 1920]);
});

describe('on recordings, no dead end', () => {
  const recordedRuns = new RecordedRuns(RECORDINGS['lab-matmul']);
  const asked = (query) => parseSetup(query).scenario;

  test('two points with a race’s number of samples are a sweep, and need not have raced', async () => {
    const points = [512, 1792].map((size) => asked(`size=${size}&repeats=18`));
    const backend = new RecordedBackend(RECORDINGS['lab-matmul']);
    const request = { kind: 'sweep', key: 'size', plans: recordedRuns.plan(points) };
    const { result } = await backend.measure(request, new AbortController().signal);
    expect(result.runs.map(({ scenario }) => scenario)).toEqual(points);
  });

  test('an offer keeps the change that was just made, if any recording has it', () => {
    const shown = asked('size=1792&kernel=naive&iterations=1000&sync=end');
    const wanted = asked('size=1792&kernel=blocked&iterations=55&sync=end');
    expect(recordedRuns.refusal(wanted, shown).offer).not.toHaveProperty('kernel');
    const slower = asked('size=1792&kernel=naive&iterations=1000');
    const { offer } = recordedRuns.refusal(slower, asked('size=1792&kernel=naive&iterations=100'));
    expect({ ...slower, ...offer }.iterations).toBe(1000);
  });

  test.each(Object.keys(RECORDINGS).filter((name) => name.startsWith('lab-')))(
    'in %s, any settings have a recording or an offer of one, and so does any race',
    (name) => {
      const lab = new RecordedRuns(RECORDINGS[name]);
      const workload = name.replace('lab-', '');
      const ofWorkload = anyScenario.map((one) => editScenario(one, { workload }));
      fc.assert(
        fc.property(ofWorkload, ofWorkload, (one, other) => {
          const [{ scenario, refusal }] = lab.plan([one]);
          const offer = refusal && lab.refusal(scenario, other).offer;
          expect(lab.find(editScenario(scenario, offer ?? {}))).not.toBeNull();
          expect(lab.findRace(...lab.nearestRace(one, other))).toHaveLength(2);
        }),
        { ...SEEDED, numRuns: 40 },
      );
    },
  );

  test.each(live.filter(([, , step]) => step.against))(
    'the race of %s offers a recorded rival in place of the CPU kernel',
    (_, id, step) => {
      const takes = RECORDINGS[id].filter(({ of }) => of === step.id);
      const ofStep = new RecordedRuns(takes);
      const [a, b] = takes[0].runs.map(({ scenario }) => scenario);
      const mine = { ...b, kernel: 'cpu', tile: 4 };
      expect(ofStep.findRace(a, { ...mine, ...ofStep.raceRefusal(a, mine).offer })).toHaveLength(2);
    },
  );
});
