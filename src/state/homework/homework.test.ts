// A lesson file in tabs of a fake browser, on the fake GPU or the shipped recordings.
import { readFileSync } from 'node:fs';
import * as v from 'valibot';
import { describe, expect, test } from 'vitest';
import { HOMEWORK_HAND_IN } from '../../lessons/file/hand-in';
import { packLesson } from '../../lessons/file/link';
import { lackAt, makeHomeworkHandIn } from '../../lessons/file/make-hand-in';
import { puzzleVerdictOf, runsIn } from '../../lessons/file/run-step';
import { backToStarter, bringBack } from '../../lessons/file/set-aside';
import { packJson } from '../../model/link/doc-codec';
import { parseSetup } from '../../model/link/link';
import { nameOwnKernel } from '../../model/own-kernel';
import { fakeWindow, openTab, withoutGpu } from '../instrument/fake-backend.test-data';
import { fixture, runOf } from '../library/library.test-data';
import { browserWithRecords, fakeBrowser } from '../storage/browser.test-data';

const block = (kind, ...lines) => ['```' + kind, ...lines, '```\n'].join('\n');
const lessonOf = (...parts) =>
  `---\nid: slow-copy\ntitle: Week 1\n---\n\n# One\n\n${parts.join('\n')}`;

const PREDICTION = block('choice', 'question: Which?', 'options: [Wall, GPU]');
const RUN = block('run', 'setup: size=5ms&iterations=10&sync=none', 'controls: [sync]');
const SOLUTION = 'start,launch:5,sync,stop';
const PUZZLE = block(
  'puzzle',
  'question: Mend it.',
  'steps: start,launch:5,stop,sync',
  `solution: ${SOLUTION}`,
);

async function openAt(browser, fragment, gpu?) {
  const app = await openTab(browser, fakeWindow(fragment), gpu);
  const tab = Object.assign(
    app,
    await import('../lessons/store'),
    await import('../lessons/work'),
    await import('../lessons/player'),
    await import('./store'),
    await import('./kept'),
    await import('./offline'),
  );
  await tab.loadWork();
  const lesson = tab.useHomework.getState().opened?.lesson;
  const at = (index, scope = 'learner') =>
    tab.playerAt({ scope, lesson, step: lesson.steps[index] });
  const work = () => {
    const { answers, attempts } = tab.useLessons.getState();
    return { answers, attempts: attempts.learner };
  };
  return {
    ...tab,
    at,
    async run(index, scope?) {
      at(index, scope).run();
      await tab.until(() => !['running', 'stopping'].includes(tab.runner().state));
      return at(index, scope);
    },
    lacks: () => lesson.steps.map((step) => lackAt(lesson, step, work())),
    handIn: () => makeHomeworkHandIn(lesson, { name: 'A', studentId: '' }, work(), null),
  };
}

const open = async (browser, text, gpu?) =>
  openAt(browser, `#/homework?lesson=${await packLesson(text)}`, gpu);

test('a run waits for its prediction, and then fixes it', async () => {
  const tab = await open(await fakeBrowser(), lessonOf(PREDICTION, RUN));
  expect((await tab.run(1)).shown).toBeUndefined();
  tab.at(0).guess('Wall');
  tab.at(0).guess('GPU');
  expect((await tab.run(1)).isCurrent).toBe(true);
  tab.at(0).guess('Wall');
  expect(tab.handIn().items[0].chosen).toBe('GPU');
});

test('a run keeps its fitted size, and has its sweep and its race', async () => {
  const setup = 'setup: size=5ms&sync=none&sweep=iterations:1,2&race=kernel:tiled';
  const tab = await open(await fakeBrowser(), lessonOf(block('run', setup, 'controls: [sync]')));
  const { measured, settings } = await tab.run(0);
  expect(runsIn(measured)).toMatchObject({ sweep: { length: 2 }, race: { length: 2 } });
  tab.at(0).vary({ sync: 'end' });
  expect(tab.at(0)).toMatchObject({ isCurrent: false, settings: { size: settings.size } });
  await tab.run(0);
  expect(v.parse(HOMEWORK_HAND_IN.schema, tab.handIn()).items[0].runs).toHaveLength(10);
});

test('a revised lesson keeps the work that still answers it', async () => {
  const browser = await fakeBrowser();
  const tab = await open(browser, lessonOf(PREDICTION, RUN, PUZZLE));
  tab.at(0).guess('GPU');
  await tab.run(1);
  tab.at(2).vary({ steps: SOLUTION });
  const reworded = PREDICTION.replace('Wall, GPU', 'GPU, CPU, Wall');
  const revised = await open(browser, lessonOf(reworded, RUN, PUZZLE));
  expect(revised.lacks()).toEqual([null, null, null]);
  expect(revised.handIn().items[2].steps).toBe(SOLUTION);
  const other = lessonOf(
    PREDICTION.replace('GPU', 'CPU'),
    RUN.replace('10', '20'),
    PUZZLE.replaceAll('5', '6'),
  );
  expect((await open(browser, other)).handIn().items).toEqual([]);
});

test('its work is apart from the built-in lessons’, a preview’s and a lecture’s', async () => {
  const browser = await fakeBrowser();
  const text = lessonOf(PREDICTION, RUN);
  const tab = await open(browser, text);
  tab.at(0, 'preview').guess('Wall');
  expect((await tab.run(1, 'preview')).isCurrent).toBe(true);
  expect((await tab.run(1, 'lecture')).isCurrent).toBe(true);
  expect((await open(browser, text)).handIn().items).toEqual([]);
  tab.at(0).guess('GPU');
  await tab.resetLessons('slow-copy');
  await tab.resetLessons();
  expect(tab.handIn().items).toHaveLength(1);
  await tab.resetLessons(tab.at(0).lesson.id);
  expect(tab.handIn().items).toEqual([]);
});

test('an author’s kernel does not run before it is agreed to', async () => {
  const source = readFileSync('src/workloads/matmul/naive.wgsl', 'utf8');
  const run = block(
    'run',
    `setup: kernel=${nameOwnKernel(source)}`,
    `kernels: [${JSON.stringify(source)}]`,
  );
  const tab = await open(await fakeBrowser(), lessonOf(run));
  await tab.run(0);
  expect([tab.runner().alert.message, tab.gpu.started]).toEqual([
    expect.stringMatching(/agreed/),
    [],
  ]);
});

test.each([
  ['#/homework', 'holds no "lesson"'],
  ['#/homework?id=gone', 'no lesson called "gone"'],
  ['#/homework?lesson=eJw', 'cut short'],
  [`#/homework/two?lesson=${await packLesson(lessonOf(RUN))}`, 'Its steps are one'],
  [`#/homework?lesson=${await packLesson(lessonOf(block('run', 'setup: sync=x')))}`, 'line 9'],
])('a bad link says why (%#)', async (fragment, words) => {
  const tab = await openAt(await fakeBrowser(), fragment);
  expect(tab.useShell.getState().route.message).toContain(words);
});

describe('with no WebGPU', () => {
  test.each([
    ['size=5ms&iterations=10&sync=none', 'recording'],
    ['size=129', 'none'],
    ['size=200ms', 'none'],
    ['size=5ms&iterations=10&sweep=iterations:10,13', 'none'],
    ['size=5ms&iterations=10&race=iterations:13', 'none'],
  ])('%s has %s', async (query, fate) => {
    const tab = await open(
      await fakeBrowser(),
      lessonOf(block('run', `setup: ${query}`)),
      withoutGpu(),
    );
    expect(await tab.offlineFateOf(tab.at(0).step.block)).toBe(fate);
    const { shown } = await tab.run(0);
    expect(shown?.source).toBe(fate === 'none' ? undefined : 'recorded');
    expect(tab.runner().alert?.offer ?? null).toBeNull();
  });

  test('the author’s runs answer for their own settings only, and are never live', async () => {
    const { scenario } = parseSetup('size=129&sync=none');
    const attached = `attached: ${await packJson([runOf('hers', { scenario, source: 'live' })])}`;
    const run = block('run', 'setup: size=129&sync=none', 'controls: [sync]', attached);
    const tab = await open(await fakeBrowser(), lessonOf(run), withoutGpu());
    expect(await tab.offlineFateOf(tab.at(0).step.block)).toBe('attached');
    expect((await tab.run(0)).shown).toMatchObject({ id: 'hers', source: 'imported' });
    tab.at(0).vary({ sync: 'end' });
    expect((await tab.run(0)).isCurrent).toBe(false);
    expect(tab.runner().alert.message).toBe(tab.NO_STAND_IN);
  });

  test('a puzzle is judged by its order', async () => {
    const tab = await open(await fakeBrowser(), lessonOf(PUZZLE), withoutGpu());
    const isSolved = ({ step, measured }) => puzzleVerdictOf(step, measured).solved;
    expect(isSolved(await tab.run(0))).toBe(false);
    tab.at(0).vary({ steps: SOLUTION });
    expect(isSolved(await tab.run(0))).toBe(true);
  });
});

test('what the second release stored opens, and gives the hand-in that it gave then', async () => {
  const { local, records } = fixture('v2/homework-storage');
  const browser = await browserWithRecords({ local, records });
  const tab = await openAt(browser, '#/homework?id=every-block');
  const { items } = v.parse(HOMEWORK_HAND_IN.schema, fixture('v2/homework-hand-in'));
  expect(new Set(items.map(({ kind }) => kind)).size).toBe(7);
  expect(tab.handIn().items).toMatchObject(items);
});

test('a borrowed step waits for the prediction above it', async () => {
  const borrowed = block('use', 'step: slow-copy/download');
  const tab = await open(await fakeBrowser(), lessonOf(PREDICTION, borrowed), withoutGpu());
  const [{ id }] = tab.at(1).step.options;
  tab.at(1).guess(id);
  expect((await tab.run(1)).answer).toEqual({});
  tab.at(0).guess('Wall');
  tab.at(1).guess(id);
  await tab.until(() => tab.at(1).experiment !== undefined);
  expect(tab.at(0).isFixed).toBe(true);
});

describe('a kernel task', () => {
  const TASK = block(
    'kernel',
    'name: Slow',
    'setup: workload=transpose',
    'starter: naive',
    'goal: { speedup: 2 }',
  );
  const CHECKED = { outcome: 'right', words: 'Its output is right.', speedup: null, device: 'A' };
  const racedAt = (low, high) => ({ ...CHECKED, speedup: { ratio: low, low, high } });

  test('waits for a prediction, which no later edit frees', async () => {
    const tab = await open(await fakeBrowser(), lessonOf(PREDICTION, TASK));
    expect(tab.at(1).awaited).toBeDefined();
    tab.at(0).guess('Wall');
    tab.at(1).keep({ kernel: { source: 'mine', result: racedAt(3, 4) } });
    tab.at(1).keep({ kernel: { source: 'mine, edited', result: null } });
    expect(tab.at(0).isFixed).toBe(true);
  });

  test('is still to do until it has met its goal', async () => {
    const tab = await open(await fakeBrowser(), lessonOf(TASK));
    const lacks = [CHECKED, racedAt(0.9, 1.1), racedAt(3, 4)].flatMap((result) => {
      tab.at(0).keep({ kernel: { source: 'mine', result } });
      return tab.lacks();
    });
    expect(lacks).toEqual([
      'Its output is right. It has not raced the starter.',
      'Its output is right. The goal of 2× is not met.',
      null,
    ]);
  });

  test('that the second release set aside can be brought back', async () => {
    const browser = await browserWithRecords(fixture('v2/set-aside-storage'));
    const { answer } = (await openAt(browser, '#/homework?id=slow-copy')).at(0);
    expect(answer.wasRun).toBe(true);
    expect(bringBack(bringBack(answer, 'starter'), 'starter').kernel).toEqual({
      source: 'mine',
      result: CHECKED,
    });
  });

  test('loses no kernel by going back to the starter twice, and reloading', async () => {
    const browser = await fakeBrowser();
    const tab = await open(browser, lessonOf(TASK));
    const [mine, slip] = ['mine', 'starter!'].map((source) => ({ source, result: null }));
    for (const kernel of [mine, slip]) {
      tab.at(0).keep({ kernel });
      tab.at(0).keep(backToStarter(tab.at(0).answer, 'starter'));
    }
    const later = await open(browser, lessonOf(TASK));
    expect(later.lacks()[0]).toMatch(/bring it back/);
    for (const kernel of [slip, mine, slip]) {
      later.at(0).keep(bringBack(later.at(0).answer, 'starter'));
      expect(later.at(0).answer.kernel).toEqual(kernel);
    }
  });
});
