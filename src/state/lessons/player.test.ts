import * as v from 'valibot';
import { describe, expect, test, vi } from 'vitest';
import { pointsOfSweep } from '../../analysis/comparing/sweep-result';
import { STEPS } from '../../lessons';
import { attemptSchema } from '../../lessons/attempts';
import { lectureOf, lessonOfDoc } from '../../lessons/link-lesson';
import { parseSetup } from '../../model/link/link';
import { sameScenario } from '../../model/scenario/scenario';
import { fakeBrowser } from '../storage/browser.test-data';
import { openLessons } from './lessons.test-data';

vi.setConfig({ testTimeout: 60_000 });

const EXPERIMENT = 'slow-copy/download';
const CHALLENGE = 'slow-copy/challenge';
const open = async () => openLessons(await fakeBrowser());

describe('a learner', () => {
  test('sees nothing before guessing, and only the first guess counts', async () => {
    const tab = await open();
    expect(tab.at(EXPERIMENT).shown).toBeUndefined();
    await tab.play(EXPERIMENT, 'guess', 'adds');
    const { answer, experiment, trial } = await tab.play(EXPERIMENT, 'guess', 'moves');
    expect(answer).toEqual({ first: 'adds', last: 'moves', done: true });
    expect([experiment.verdict.answer, trial.id]).toEqual(['moves', 'synced']);
    expect(await tab.itemOf(EXPERIMENT)).toMatchObject({ choice: 'adds', right: false });
  });

  test('varies the trial on show, which leaves the verdict alone and is handed in', async () => {
    const tab = await open();
    const { experiment } = await tab.play(EXPERIMENT, 'guess', 'moves');
    await tab.play(EXPERIMENT, 'showTrial', 'bare');
    const varied = await tab.play(EXPERIMENT, 'varyAndRun', { sync: 'each' });
    expect(varied).toMatchObject({ experiment, trial: undefined, isCurrent: true });
    expect(varied.shown.scenario.sync).toBe('each');
    expect((await tab.itemOf(EXPERIMENT)).others).toMatchObject([
      {
        kind: 'variation',
        runs: [{ name: expect.stringMatching(/every launch/i), run: { id: varied.shown.id } }],
      },
    ]);
    expect((await tab.play(EXPERIMENT, 'showTrial', 'bare')).settings.sync).toBe('none');
  });

  test('gets her own verdict back after the recording’s, and hands in her own', async () => {
    const tab = await open();
    const mine = (await tab.play(EXPERIMENT, 'guess', 'moves')).experiment;
    tab.preferRecordings(true);
    await tab.play(EXPERIMENT, 'run');
    expect((await tab.play(EXPERIMENT, 'run')).shown.source).toBe('recorded');
    const { runs, others } = await tab.itemOf(EXPERIMENT);
    expect([runs[0].run.id, others.length]).toEqual([mine.trials[0].run.id, 1]);
    tab.preferRecordings(false);
    expect(tab.at(EXPERIMENT).experiment).toEqual(mine);
  });

  test('earns nothing from the solution, and loses nothing by a later miss', async () => {
    const tab = await open();
    tab.preferRecordings(true);
    await tab.recorded(CHALLENGE);
    const standing = async ({ challenge, answer }) => [
      challenge.verdict.solved,
      Boolean(answer.done),
      (await tab.itemOf(CHALLENGE)).right,
    ];
    expect(await standing(await tab.play(CHALLENGE, 'run'))).toEqual([false, false, false]);
    expect(await standing(await tab.play(CHALLENGE, 'runSolution'))).toEqual([true, false, false]);
    expect(await standing(await tab.play(CHALLENGE, 'run'))).toEqual([true, true, true]);
    expect((await tab.play(CHALLENGE, 'vary', { sync: 'none' })).isCurrent).toBe(false);
    expect(await standing(await tab.play(CHALLENGE, 'run'))).toEqual([false, true, true]);
  });

  test('who leaves a step stops its run, which is on record until another finishes', async () => {
    const tab = await open();
    await tab.during(
      () => tab.at(EXPERIMENT).guess('moves'),
      () => tab.window.followLink(tab.at(EXPERIMENT).after),
    );
    expect(tab.at(EXPERIMENT).experiment).toBeUndefined();
    expect(tab.state().unfinished.step.id).toBe('download');
    await tab.play(EXPERIMENT, 'run');
    expect(tab.state().unfinished).toBeNull();
  });

  test('opens the trial on show in the Lab', async () => {
    const tab = await open();
    await tab.play(EXPERIMENT, 'guess', 'moves');
    expect(tab.labSetupAt(tab.at(EXPERIMENT)).scenario.sync).toBe('end');
    expect(tab.labSetupAt(await tab.play(EXPERIMENT, 'showTrial', 'bare')).scenario.sync).toBe(
      'none',
    );
  });

  test('on recordings brings every experiment’s runs to the Lab, as runs of its settings', async () => {
    const tab = await open();
    tab.preferRecordings(true);
    for (const [key, { step }] of [...STEPS].filter(([, one]) => one.step.kind === 'experiment')) {
      const player = await tab.play(key, 'guess', step.options[0].id);
      tab.bringRecordedRuns(player, tab.labSetupAt(player));
      const { run, race, sweep, setup } = tab.lab();
      expect(sameScenario(run.scenario, setup.scenario), key).toBe(true);
      if (step.show === 'race') expect(tab.isRaceOf(race.runs, setup), key).toBe(true);
      if (step.show.over) expect(tab.isSweepOf(pointsOfSweep(sweep), setup), key).toBe(true);
    }
  });
});

test('on recordings, a puzzle’s unrecorded order is judged with no times, kept and handed in', async () => {
  const key = 'events/challenge-3';
  const tab = await open();
  tab.preferRecordings(true);
  await tab.recorded(key);
  expect((await tab.play(key, 'run')).shown.source).toBe('recorded');
  for (const [steps, solved] of [
    ['start,event,launch:4,hostwork:40,event,sync,stop', false],
    ['hostwork:40,start,event,launch:4,event,sync,stop', true],
  ]) {
    const player = await tab.play(key, 'varyAndRun', { steps });
    expect(player).toMatchObject({ shown: undefined, isCurrent: true, settings: { steps } });
    expect(player.challenge.verdict).toEqual({ solved, text: expect.stringContaining('no times') });
    expect(v.is(attemptSchema, player.challenge)).toBe(true);
  }
  expect(tab.at(key).answer.done).toBe(true);
  expect(await tab.itemOf(key)).toMatchObject({
    right: true,
    runs: [],
    others: [{ runs: [{}] }, { kind: 'try', runs: [] }],
  });
});

describe('a lecture', () => {
  /** Presses the clicker until it leaves the step, and lists each slide with its button. */
  async function click(tab, key) {
    const seen = [];
    for (
      const { length } = tab.window.entries;
      tab.window.entries.length === length;
      await tab.settle()
    ) {
      const { slide, next } = tab.at(key, 'lecture');
      seen.push(`${slide}: ${next.label}`);
      expect(seen.length, seen.join()).toBeLessThan(10);
      next.act();
    }
    return seen;
  }

  test('runs, reveals and moves on through every step, and leaves the lecturer’s work alone', async () => {
    const tab = await open();
    tab.preferRecordings(true);
    const seen = {};
    for (const [key, { step }] of STEPS) {
      if (step.kind === 'challenge') await tab.recorded(key);
      seen[key] = (await click(tab, key)).join(', ');
    }
    expect(seen).toMatchObject({
      [EXPERIMENT]: 'ask: Run, ask: Reveal, outcome: Next, why: Next, readings: Next',
      [CHALLENGE]: 'ask: Run, ask: Reveal, outcome: Try one way, ask: Reveal, outcome: Next',
      'slow-copy/why': 'prose: Next, figure: Next, fix: Next, prompt: Next',
      'slow-copy/transfer': 'ask: Reveal, outcome: Next',
    });
    for (const [key, { step }] of STEPS) if (step.controls) expect(seen[key], key).toContain('Run');
    expect(tab.window.location.hash).toBe('#/lessons/checklist');
    expect((await tab.latestHandIn(null)).lessons).toEqual([]);
    expect(tab.state().answers).toEqual({});
  });

  test('covers a flipped switch’s result, and never reveals one from the other source', async () => {
    const tab = await open();
    const slide = () => tab.at(EXPERIMENT, 'lecture');
    await click(tab, EXPERIMENT);
    slide().vary({ sync: 'each' });
    expect((await click(tab, EXPERIMENT)).join(', ')).toBe(
      'ask-again: Run, ask-again: Reveal, readings: Next',
    );
    slide().back();
    expect(slide().slide).toBe('ask-again');

    tab.preferRecordings(true);
    expect(slide()).toMatchObject({ slides: ['ask'], next: { label: 'Run' } });
    tab.preferRecordings(false);
    tab.coverSlides(EXPERIMENT);
    expect(slide()).toMatchObject({
      slide: 'ask',
      next: { label: 'Reveal' },
      shown: { source: 'live' },
    });
  });

  test('turns back to the slide that the room saw last, and uncovers nothing new', async () => {
    const tab = await open();
    const at = (key) => tab.at(key, 'lecture');
    const comeBack = () => {
      tab.coverSlides(EXPERIMENT);
      at('slow-copy/backlog').back();
      return at(EXPERIMENT).slide;
    };
    at(EXPERIMENT).run();
    await tab.settle();
    expect(comeBack()).toBe('ask');
    await click(tab, EXPERIMENT);
    expect(comeBack()).toBe('readings');

    at('slow-copy/challenge').back();
    expect(at('slow-copy/why').slide).toBe('prompt');
    at('slow-copy/story').back();
    expect(tab.window.location.hash).toBe('#/lessons/launch-only/transfer');
    expect(at('launch-only/transfer').slide).toBe('ask');
  });

  test('has nothing to reveal after a run again that was stopped', async () => {
    const tab = await open();
    await click(tab, EXPERIMENT);
    tab.coverSlides(EXPERIMENT);
    await tab.during(tab.at(EXPERIMENT, 'lecture').run, tab.stop);
    expect(tab.at(EXPERIMENT, 'lecture').next.label).toBe('Run');
  });
});

describe('a link’s steps', () => {
  const stepOf = (query, words) => ({
    setup: parseSetup(query),
    title: '',
    question: '',
    choices: [],
    controls: null,
    result: null,
    ...words,
  });
  const steps = [stepOf('size=16', { choices: ['Yes', 'No'] }), stepOf('size=32')];
  const lesson = { ...lessonOfDoc({ steps }), packed: 'abc' };
  const place = (of, index) => ({ scope: 'learner', lesson: of, step: of.steps[index] });

  test('lead to each other in the Lab, and to nothing after the last', async () => {
    const tab = await open();
    expect(tab.playerAt(place(lesson, 0)).after).toMatch(
      /^#\/lab\?v=1&.*size=32.*&step=2&doc=abc$/,
    );
    expect(tab.playerAt(place(lesson, 1))).toMatchObject({
      before: expect.not.stringContaining('step='),
      after: undefined,
    });
  });

  test('keep a guess through a reload, apart from any other link’s', async () => {
    const browser = await fakeBrowser();
    (await openLessons(browser)).playerAt(place(lesson, 0)).guess('2');
    const tab = await openLessons(browser);
    expect(tab.playerAt(place(lessonOfDoc({ steps }), 0)).answer.last).toBe('2');
    expect(tab.playerAt(place(lessonOfDoc({ steps: steps.slice(0, 1) }), 0)).answer).toEqual({});
  });

  test('get the usual question in a lecture only where they ask none', () => {
    expect(lectureOf(lesson).steps.map(({ choices }) => choices.length)).toEqual([2, 3]);
  });
});
