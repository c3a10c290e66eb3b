// Plays one step of any lesson, for a learner or for a lecture: guess, run, reveal, vary and next.
import { LESSONS } from '../../lessons';
import type { Answer } from '../../lessons/answers';
import { attemptAt, isSolved, orderAttemptAt, type Attempt } from '../../lessons/attempts';
import { isFixed, predictionAwaitedBy } from '../../lessons/file/predictions';
import { orderAnswerOf, setupAttemptAt, setupWith } from '../../lessons/file/run-step';
import { isLive } from '../../lessons/lab-setup';
import { addressOf } from '../../lessons/link-lesson';
import { isCover } from '../../lessons/slides';
import type { ChoiceStep, RunStep, Step } from '../../lessons/types';
import { formatLessonLink } from '../../model/link/link';
import { editScenario } from '../../model/scenario/edit';
import type { Scenario } from '../../model/scenario/scenario';
import { reset, start, startOnDeviceOrNone } from '../instrument/runner';
import { measureRunStep } from '../homework/measure-run';
import { runLab, stageScenario } from '../lab/lab';
import { goToAddress } from '../shell/address';
import { measureStep, type Asked } from './lesson-measure';
import { stepStateAt, viewKey, type StepState } from './step-state';
import { useLessons, type Place, type Scope, type View } from './store';
import { answersIn, changeAnswer, keepAttempt, nextMomentMs } from './work';

/**
 * A run is done once it is saved. But Safari can hold a write back for as long as it keeps an
 * earlier page for the Back button, and the lesson must not stand still meanwhile.
 */
const LONGEST_SAVE_MS = 3000;

export interface Move {
  label: 'Run' | 'Reveal' | 'Next' | 'Try one way';
  act: () => void;
}

/** A step's state at one moment, and what can be done from there. */
export interface Player<S extends Step = Step> extends StepState<S> {
  /** Only the first guess counts as the prediction. In an experiment it also starts the run. */
  guess: (choice: string) => void;
  write: (note: string) => void;
  /** Changes these parts of the answer. */
  keep: (change: Answer) => void;
  /** A lesson file's prediction that must be made before this step can run. */
  awaited?: ChoiceStep;
  /** This prediction has been put to the test, and can no longer be changed. */
  isFixed: boolean;
  /** Runs the trials of an experiment, or the settings of a challenge or of the Lab. */
  run: () => void;
  runAtOriginalSize: () => void;
  runSolution: () => void;
  /** Moves the controls, and runs nothing. */
  vary: (change: Partial<Scenario>) => void;
  varyAndRun: (change: Partial<Scenario>) => void;
  showTrial: (trialId: string) => void;
  /** What a clicker's forward button does now: run, then reveal, then move on. */
  next?: Move;
  /** Turns back one slide, which covers a result again, or else goes to the step before. */
  back?: () => void;
  /** The addresses of the neighbouring steps. After a built-in lesson comes the next lesson. */
  before?: string;
  after?: string;
}

function changeView({ source, ...place }: StepState, change: (view: View) => View): void {
  const key = viewKey(place, source);
  useLessons.setState(({ views }) => ({ views: { ...views, [key]: change(views[key] ?? {}) } }));
}

const coverOf = ({ step }: StepState) => (step.kind === 'experiment' ? 'ask-again' : 'ask');

function kindOf({ step }: StepState, asked: Asked): Attempt['kind'] {
  if (typeof asked === 'object') return step.kind === 'challenge' ? 'try' : 'variation';
  return asked === 'solution' ? 'solution' : 'trials';
}

/** Notes that the step's run is under way. The function that it returns notes that it is over. */
function begin({ scope, lesson, step }: Place): () => void {
  const place = { scope, lesson, step };
  useLessons.setState({ unfinished: place });
  return () => {
    if (useLessons.getState().unfinished === place) dismissUnfinished();
  };
}

const untilSaved = (saved: Promise<void>) =>
  Promise.race([saved, new Promise((done) => setTimeout(done, LONGEST_SAVE_MS))]);

const awaitedAt = ({ scope, lesson, step }: Place) =>
  scope === 'lecture' ? undefined : predictionAwaitedBy(lesson, step, answersIn(scope));

const isFixedAt = ({ scope, lesson, step }: Place) =>
  isFixed(lesson, step, answersIn(scope), useLessons.getState().attempts[scope]);

function stage(state: StepState, settings: Scenario): void {
  const { step, key, scope } = state;
  if (step.block?.kind === 'puzzle') {
    const order = orderAnswerOf(step.block, settings);
    changeAnswer(key, () => order, scope);
  }
  changeView(state, (view) => ({ ...view, settings, slide: coverOf(state), isAwaited: true }));
}

function measureSetup(state: StepState, step: RunStep, settings: Scenario): void {
  const { scope, key } = state;
  if (awaitedAt(state)) return;
  stage(state, settings);
  const finish = begin(state);
  startOnDeviceOrNone(
    async (backend, signal) => {
      const measured = await measureRunStep(backend, step, setupWith(step, settings), signal);
      const source = backend ? 'live' : 'recorded';
      const saved = keepAttempt(scope, setupAttemptAt(key, step, source, measured, nextMomentMs()));
      changeView(stepStateAt(state), ({ slide }) => ({ slide }));
      finish();
      await untilSaved(saved);
      return 'done';
    },
    { onEnd: (failure) => failure !== null && finish() },
  );
}

function measure(state: StepState, asked: Asked): void {
  const { scope, lesson, step, key, recordingKey } = state;
  if (step.kind === 'run' && typeof asked === 'object') return measureSetup(state, step, asked);
  if (!isLive(step) || awaitedAt(state)) return;
  const kind = kindOf(state, asked);
  const place = { scope, lesson, step };
  changeView(state, (view) => ({
    ...(kind !== 'trials' && { ...view, slide: coverOf(state) }),
    ...(typeof asked === 'object' && { settings: asked }),
    isAwaited: true,
  }));
  const finish = begin(place);
  const keep = (attempt: Attempt, view: View) => {
    const saved = keepAttempt(scope, attempt);
    // The job may have found that there is no GPU, and so have been given a recording.
    changeView(stepStateAt(place), ({ slide }) => ({ slide, ...view }));
    if (kind === 'trials' || isSolved(attempt)) changeAnswer(key, () => ({ done: true }), scope);
    finish();
    return untilSaved(saved);
  };
  start(
    recordingKey,
    async (backend, signal) => {
      const puzzle = step.kind === 'challenge' && step.puzzle;
      // A puzzle has too many orders to record them all.
      if (puzzle && typeof asked === 'object' && !backend.offers.canRun(asked)) {
        const attempt = orderAttemptAt(key, puzzle, asked, nextMomentMs());
        await keep(attempt, { attemptId: attempt.id, settings: asked });
        return 'done';
      }
      const { trials, preview } = await measureStep(backend, recordingKey, step, asked, signal);
      const { first } = stepStateAt(place).answer;
      if (scope === 'learner' && step.kind === 'experiment' && first === undefined) {
        // The lesson was reset in another tab while this ran.
        finish();
        return 'idle';
      }
      const attempt = attemptAt(key, step, kind, trials, nextMomentMs());
      await keep(attempt, {
        pictures: { runId: trials[0]!.run.id, preview },
        ...(kind !== 'trials' && { attemptId: attempt.id, settings: trials.at(-1)!.run.scenario }),
      });
      return 'done';
    },
    // A failure has an alert of its own.
    { onEnd: (failure) => failure !== null && finish() },
  );
}

function vary(state: StepState, change: Partial<Scenario>): void {
  if (state.step.kind === 'lab') {
    changeView(state, () => ({}));
    return stageScenario(change);
  }
  if (!state.settings) return;
  reset();
  stage(state, editScenario(state.settings, change));
}

function run(state: StepState): void {
  const { step, slide, settings } = state;
  if (step.kind === 'lab') {
    changeView(state, () => ({}));
    return runLab();
  }
  const isOfTrials =
    step.kind === 'experiment' &&
    (state.scope !== 'lecture' || (slide !== 'ask-again' && slide !== 'readings'));
  if (isOfTrials) measure(state, 'trials');
  else if (settings) measure(state, settings);
}

function guess(state: StepState, choice: string): void {
  if (isFixedAt(state) || awaitedAt(state)) return;
  changeAnswer(state.key, ({ first = choice }) => ({ first, last: choice }), state.scope);
  if (state.step.kind === 'experiment') measure(state, 'trials');
}

function neighboursOf({ lesson, step }: Place): Pick<Player, 'before' | 'after'> {
  const index = lesson.steps.indexOf(step);
  const [before, after] = [lesson.steps[index - 1], lesson.steps[index + 1]].map(
    (one) => one && addressOf(lesson, one),
  );
  const number = LESSONS.findIndex(({ id }) => id === lesson.id);
  if (after || number < 0) return { before, after };
  return { before, after: formatLessonLink(LESSONS[number + 1]?.id ?? 'checklist') };
}

/** The step that a lecture showed before this one, which may be the last of the lesson before. */
function placeBefore({ scope, lesson, step }: Place): Place | undefined {
  const earlier = lesson.steps[lesson.steps.indexOf(step) - 1];
  if (earlier) return { scope, lesson, step: earlier };
  const other = LESSONS[LESSONS.findIndex(({ id }) => id === lesson.id) - 1];
  return other && { scope, lesson: other, step: other.steps.at(-1)! };
}

/** Enters a step from its end. What the room has not yet seen revealed stays covered. */
function turnBackTo(place: Place): void {
  const state = stepStateAt(place);
  const last = state.slides.find(isCover) ?? state.slides.at(-1);
  const isAsked = state.slides.some(isCover);
  changeView(state, (view) => ({ ...view, slide: (isAsked && view.leftAt) || last }));
  goToAddress(addressOf(place.lesson, place.step));
}

function movesOf(state: StepState): Pick<Player, 'next' | 'back' | 'before' | 'after'> {
  const { slides, slide, challenge, gaveSolution } = state;
  const { before, after } = neighboursOf(state);
  const [turnBack, turnOn] = [-1, 1]
    .map((by) => slides[slides.indexOf(slide) + by])
    .map((to) => to && (() => changeView(state, (view) => ({ ...view, slide: to }))));
  const earlier = placeBefore(state);
  const goBack = earlier && (() => turnBackTo(earlier));
  const goOn = after ? () => goToAddress(after) : undefined;
  const next = (): Move | undefined => {
    if (turnOn) return { label: isCover(slide) ? 'Reveal' : 'Next', act: turnOn };
    if (isCover(slide)) return { label: 'Run', act: () => run(state) };
    if (challenge && !challenge.verdict.solved && !gaveSolution)
      return { label: 'Try one way', act: () => measure(state, 'solution') };
    return goOn && { label: 'Next', act: goOn };
  };
  return { before, after, next: next(), back: turnBack ?? goBack };
}

export function playerAt<S extends Step>(place: Place<S>): Player<S> {
  const state = stepStateAt(place);
  const { key, settings, scope } = state;
  return {
    ...state,
    ...movesOf(state),
    guess: (choice) => guess(state, choice),
    write: (note) => changeAnswer(key, () => ({ note, notedAtMs: nextMomentMs() }), scope),
    keep: (change) =>
      changeAnswer(
        key,
        () => ({ ...change, ...(change.kernel?.result && { wasRun: true }) }),
        scope,
      ),
    awaited: awaitedAt(state),
    isFixed: isFixedAt(state),
    run: () => run(state),
    runAtOriginalSize: () => measure(state, 'original-size'),
    runSolution: () => measure(state, 'solution'),
    vary: (change) => vary(state, change),
    varyAndRun: (change) => settings && measure(state, editScenario(settings, change)),
    showTrial: (trialId) => changeView(state, ({ pictures }) => ({ pictures, trialId })),
  };
}

/** A story is done once a learner has had it in front of them. */
export const markRead = (key: string, scope?: Scope): void =>
  changeAnswer(key, () => ({ done: true }), scope);

/** Turns a step that a lecture leaves back to its first slide, so that it shows no result unasked. */
export function coverSlides(key: string): void {
  const covered = (view: View): View =>
    view.slide ? { ...view, slide: undefined, leftAt: view.slide } : view;
  useLessons.setState(({ views }) => ({
    views: Object.fromEntries(
      Object.entries(views).map(([at, view]) => [
        at,
        at.endsWith(`/${key}`) ? covered(view) : view,
      ]),
    ),
  }));
}

export const dismissUnfinished = (): void => useLessons.setState({ unfinished: null });
