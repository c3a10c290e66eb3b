// Fits a step's scenarios to a device and to a time budget.
import { RACE_ROUNDS } from '../analysis/race-rounds';
import { whyKernelCannotRun } from '../model/catalogue';
import type { CalibratedDevice } from '../model/device';
import type { Plan } from '../model/experiment';
import { clamp } from '../model/numbers';
import { DEFAULT_SCENARIO, type Scenario } from '../model/scenario';
import { TARGET_RANGE_MS, type Size } from '../model/size';
import type { ChallengeStep, ExperimentStep, Fit, Sized } from './types';
import { SLOW_WAIT_MS, syncCostMs } from '../analysis/sync-cost';

export const USUAL_BUDGET_MS = 5000;

/** What fitting needs from the instrument. */
export interface Planner {
  plan(scenarios: Scenario[]): Promise<Plan[]>;
  predictMs(plans: Plan[]): number;
}

export function fitFor(on: CalibratedDevice, scale: number): Fit {
  const tiled = { ...DEFAULT_SCENARIO, kernel: 'tiled' };
  const waitMs = syncCostMs(on.calibration);
  const hasSlowWaits = waitMs > SLOW_WAIT_MS;
  return {
    ...on,
    scale,
    hasSlowWaits,
    lasting: (ms, waits = 0) => ({
      targetMs: Number(
        clamp(
          Math.max(ms * scale, hasSlowWaits ? waits * waitMs : 0),
          TARGET_RANGE_MS.min,
          TARGET_RANGE_MS.max,
        ).toPrecision(2),
      ),
    }),
    waitMs,
    tile: whyKernelCannotRun(tiled, on.device.limits) ? 8 : 16,
  };
}

export const baseOf = (step: ExperimentStep | ChallengeStep, fit: Fit): Scenario => ({
  ...DEFAULT_SCENARIO,
  tile: fit.tile,
  ...step.base(fit),
});

export async function sizeStep(
  step: ExperimentStep | ChallengeStep,
  fit: Fit,
  planner: Planner,
  size?: Size,
): Promise<Sized> {
  const [plan] = await planner.plan([{ ...baseOf(step, fit), ...(size && { size }) }]);
  return { ...fit, base: plan!.scenario, launchMs: plan!.launchMs };
}

export interface Fitted {
  names: string[];
  plans: Plan[];
}

/** The most samples that the budget allows. A step that fixes its own count keeps it. */
function fitRepeats(
  step: ExperimentStep,
  plans: Plan[],
  planner: Planner,
  budgetMs: number,
): Plan[] {
  const withRepeats = (repeats: number) =>
    plans.map((plan) =>
      plan.scenario.repeats === 'auto'
        ? { ...plan, scenario: { ...plan.scenario, repeats } }
        : plan,
    );
  if (step.show === 'race') return withRepeats(RACE_ROUNDS);
  return (
    [5, 3].map(withRepeats).find((tried) => planner.predictMs(tried) <= budgetMs) ?? withRepeats(1)
  );
}

/** Shrinks the work while it is refused or well over budget. The original size is never shrunk. */
export async function fitExperiment(
  step: ExperimentStep,
  on: CalibratedDevice,
  planner: Planner,
  budgetMs: number,
  original: boolean,
): Promise<Fitted> {
  let scale = Math.min(1, budgetMs / USUAL_BUDGET_MS);
  for (let triesLeft = original ? 0 : 2; ; triesLeft--, scale /= 3) {
    const sized = await sizeStep(
      step,
      fitFor(on, scale),
      planner,
      original ? step.original : undefined,
    );
    const trials = step.trials(sized);
    const planned = await planner.plan(trials.map(({ change }) => ({ ...sized.base, ...change })));
    const plans = fitRepeats(step, planned, planner, budgetMs);
    // Warm-ups cost the same at any size, so a small budget is allowed to overrun by their length.
    const fits =
      plans.every(({ refusal }) => !refusal) &&
      planner.predictMs(plans) <= budgetMs + USUAL_BUDGET_MS / 2;
    if (fits || triesLeft === 0) return { names: trials.map(({ name }) => name), plans };
  }
}
