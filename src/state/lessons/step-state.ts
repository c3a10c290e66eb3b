// Where one step stands, worked out from the stores. The page and the presenter both draw this.
import { stepKey, type Answer } from '../../lessons/answers';
import type {
  Attempt,
  ChallengeAttempt,
  SetupAttempt,
  Source,
  TrialsAttempt,
} from '../../lessons/attempts';
import { setupResults } from '../../lessons/file/run-step';
import { slidesOf, type Slide } from '../../lessons/slides';
import type { ChallengeStep, Step, TrialRun } from '../../lessons/types';
import { formatSetup } from '../../model/link/link';
import type { Preview } from '../../model/run/experiment';
import type { Run } from '../../model/run/run';
import { editScenario } from '../../model/scenario/edit';
import { sameScenario, type Scenario } from '../../model/scenario/scenario';
import { isOnRecordings } from '../instrument/device';
import { useInstrument } from '../instrument/store';
import { labStepState } from './lab-step';
import { challengeStart, takeOf } from './lesson-measure';
import { useLessons, type Place, type View } from './store';
import { answersIn } from './work';

/** What a step has measured, and where its controls stand. */
interface StepResults {
  /** An experiment's latest trials. A learner sees none before guessing. */
  experiment?: TrialsAttempt;
  /** The latest try at a challenge. */
  challenge?: ChallengeAttempt;
  /** The latest run of a lesson file's own settings. */
  measured?: SetupAttempt;
  /** The trial whose readings are on show, unless they are of the learner's own settings. */
  trial?: TrialRun;
  /** The run whose readings are on show. */
  shown?: Run;
  /** Undefined until the step has trials, or until the device or the recording is known. */
  settings?: Scenario;
  /** Whether `shown` is a run of `settings`. */
  isCurrent: boolean;
  charts?: Slide[];
}

export interface StepState<S extends Step = Step> extends Place<S>, StepResults {
  key: string;
  /** Names its recording. A step that a lesson file borrows has that of the built-in step. */
  recordingKey: string;
  /** Where a run that is started now would come from. */
  source: Source;
  /** Empty in a lecture, which counts hands instead. */
  answer: Answer;
  isVaried: boolean;
  preview: Preview | null;
  /** The lesson's own solution of a challenge has been run. */
  gaveSolution: boolean;
  slides: Slide[];
  slide: Slide;
}

/** An author can change a run's settings while it is on show, and its controls then start afresh. */
export function viewKey({ scope, lesson, step }: Place, source: Source): string {
  const given = step.kind === 'run' ? `?${formatSetup(step.setup, true)}` : '';
  return `${scope}/${source}${given}/${stepKey(lesson, step)}`;
}

const isOf = (settings?: Scenario, run?: Run) =>
  settings !== undefined && run !== undefined && sameScenario(settings, run.scenario);

function experimentResults(
  showsFirst: boolean,
  attempts: Attempt[],
  own: Attempt | undefined,
  view: View,
): StepResults {
  const experiment = attempts.findLast((attempt) => attempt.kind === 'trials');
  if (!experiment) return { isCurrent: false };
  const { trials } = experiment;
  const trial = own
    ? undefined
    : (trials.find(({ id }) => id === view.trialId) ?? trials.at(showsFirst ? 0 : -1));
  const { run: shown } = trial ?? own!.trials[0]!;
  const settings = view.settings ?? shown.scenario;
  return { experiment, trial, shown, settings, isCurrent: isOf(settings, shown) };
}

/** A challenge's first settings: fitted to this device, or as recorded. */
function startOf(step: ChallengeStep, key: string, source: Source): Scenario | undefined {
  const { device, recordings } = useInstrument.getState();
  if (source === 'live') return device.known ? challengeStart(step, device.known) : undefined;
  return recordings[key] && takeOf(recordings[key], 'start').runs.at(-1)!.scenario;
}

function challengeResults(
  start: Scenario | undefined,
  attempts: Attempt[],
  view: View,
): StepResults {
  const challenge = attempts.findLast((one) => 'verdict' in one && one.kind !== 'trials');
  const shown = challenge?.trials.at(-1)?.run;
  const tried =
    challenge?.kind === 'order'
      ? start && editScenario(start, { steps: challenge.steps })
      : shown?.scenario;
  const settings = view.settings ?? tried ?? start;
  const isCurrent = settings !== undefined && tried !== undefined && sameScenario(settings, tried);
  return { challenge, shown, settings, isCurrent };
}

export function stepStateAt<S extends Step>(place: Place<S>): StepState<S> {
  const { scope, lesson } = place;
  const step: Step = place.step;
  const key = stepKey(lesson, step);
  const recordingKey = step.block?.kind === 'use' ? step.block.step : key;
  const state = useLessons.getState();
  const source = isOnRecordings(useInstrument.getState().device) ? 'recorded' : 'live';
  const view = state.views[viewKey(place, source)] ?? {};
  const answer = answersIn(scope)[key] ?? {};

  const ofStep = state.attempts[scope].filter((attempt) => attempt.key === key);
  const ofSource = ofStep.filter((attempt) => attempt.source === source);
  // A learner with no verdict from this source still sees the other's, which says where it is from.
  const hasVerdict = ofSource.some(({ kind }) => kind !== 'variation');
  const attempts = hasVerdict || scope === 'lecture' ? ofSource : ofStep;
  const own = ofSource.find(({ id }) => id === view.attemptId);

  let results: StepResults = { isCurrent: false };
  if (step.kind === 'lab') results = labStepState(source);
  else if (step.kind === 'experiment' && (scope === 'lecture' || answer.first !== undefined))
    results = experimentResults(scope !== 'lecture' && step.show === 'output', attempts, own, view);
  else if (step.kind === 'challenge')
    results = challengeResults(startOf(step, recordingKey, source), attempts, view);
  else if (step.kind === 'run')
    results = setupResults(step, answer, attempts, source, view.settings);

  const isVaried = view.settings !== undefined;
  const { experiment, isCurrent, charts = [], shown } = results;
  // A lecture must not reveal the previous result in place of a run that has not finished.
  const verdict = view.isAwaited && !isVaried ? undefined : experiment?.verdict;
  const slides = slidesOf(step, {
    verdict,
    isVaried,
    isCurrent: isCurrent && !view.isAwaited,
    charts,
  });
  return {
    ...place,
    ...results,
    key,
    recordingKey,
    source,
    answer,
    isVaried,
    preview: view.pictures && view.pictures.runId === shown?.id ? view.pictures.preview : null,
    gaveSolution: attempts.some(({ kind }) => kind === 'solution'),
    slides,
    slide: slides.find((slide) => slide === view.slide) ?? slides[0]!,
  };
}
