// Runs lesson steps on the instrument.
import { create } from 'zustand';
import { baseOf, fitExperiment, fitFor, sizeStep, USUAL_BUDGET_MS } from '../lessons/fit';
import type { ChallengeStep, ExperimentStep } from '../lessons/types';
import { challengeResult } from '../lessons/verdict';
import type { CalibratedDevice } from '../model/device';
import { editScenario } from '../model/edit';
import type { Plan, Preview } from '../model/experiment';
import type { Run } from '../model/run';
import type { Scenario } from '../model/scenario';
import { setAnswer, useAnswers } from './lesson-answers';
import { keepStepRuns } from './lesson-runs';
import { raceScenarios } from './measure-setup';
import { useRoute } from './route';
import { approveAll, start, type Tools } from './runner';

/** Longer than an H100 holds its clock up after its last work. */
const IDLE_MS = 2200;

/** What the learner has done with a step's controls. It is not kept across a reload. */
export interface Tinkering {
  scenario?: Scenario;
  /** The latest runs of that scenario: one, or the two sides of a race. */
  runs?: Run[];
  preview?: Preview | null;
}

export const useTinkering = create<Record<string, Tinkering>>(() => ({}));

export const setTinkering = (key: string, tinkering: Tinkering): void =>
  useTinkering.setState({ [key]: tinkering });

const budgetMs = () => useRoute.getState().lessonBudgetMs ?? USUAL_BUDGET_MS;

export const currentFit = (on: CalibratedDevice) =>
  fitFor(on, Math.min(1, budgetMs() / USUAL_BUDGET_MS));

async function runPlans(tools: Tools, plans: Plan[], idleFirst = false) {
  await approveAll(tools, plans);
  if (idleFirst && !tools.on.device.software)
    await new Promise((done) => setTimeout(done, IDLE_MS));
  return tools.run(plans);
}

export function runExperimentStep(key: string, step: ExperimentStep, original = false): void {
  start(async (tools) => {
    const { names, plans } = await fitExperiment(step, tools.on, tools, budgetMs(), original);
    const { runs, preview } = await runPlans(tools, plans, step.startsIdle);
    setTinkering(key, { preview });
    setAnswer(key, { done: true });
    await keepStepRuns(key, { names, runs });
    return 'done';
  });
}

/** Runs the learner's own variation of an experiment. The step's verdict stays that of its trials. */
export function runVariation(key: string, scenario: Scenario): void {
  setTinkering(key, { ...useTinkering.getState()[key], scenario });
  start(async (tools) => {
    const { runs, preview } = await runPlans(
      tools,
      await tools.plan([{ ...scenario, repeats: 3 }]),
    );
    setTinkering(key, { scenario: runs[0]!.scenario, runs, preview });
    return 'done';
  });
}

export const challengeStart = (step: ChallengeStep, on: CalibratedDevice): Scenario => ({
  ...baseOf(step, currentFit(on)),
  ...step.start,
});

/** `asked` is the learner's scenario, or `solution` for the lesson's own. */
export function runChallenge(key: string, step: ChallengeStep, asked: Scenario | 'solution'): void {
  start(async (tools) => {
    const sized = await sizeStep(step, currentFit(tools.on), tools);
    const mine =
      asked === 'solution'
        ? editScenario({ ...sized.base, ...step.start }, step.solution(sized))
        : { ...asked, size: step.controls.includes('size') ? asked.size : sized.base.size };
    const scenarios = step.against
      ? raceScenarios({ ...sized.base, ...step.against }, mine)
      : [step.controls.includes('repeats') ? mine : { ...mine, repeats: 3 }];
    const { runs } = await runPlans(tools, await tools.plan(scenarios));
    setTinkering(key, { scenario: runs.at(-1)!.scenario, runs });

    // The lesson's own solution earns nothing, and a later miss does not undo a success.
    const { solved } = challengeResult(step, runs);
    if (asked === 'solution' || (!solved && useAnswers.getState().answers[key]?.done))
      return 'done';
    setAnswer(key, { done: solved });
    await keepStepRuns(key, { names: step.against ? ['The rival', 'Yours'] : ['Yours'], runs });
    return 'done';
  });
}
