import type { SweepResult } from '../analysis/sweep-result';
import { summarise, type Summary } from '../analysis/summary';
import { scaleSize } from '../model/catalogue';
import type { Plan, Preview } from '../model/experiment';
import type { LabSetup } from '../model/link';
import type { Run } from '../model/run';
import { isSized, type Scenario } from '../model/scenario';
import { sweepScenarios } from '../model/sweep';
import { Refused, type Tools } from './runner';

/** Work that nobody pressed Run for starts only if it is predicted to be over this soon. */
const QUICK_MS = { scenario: 4000, withSweep: 7000 };

/** Where the results of measuring a setup go. */
export interface Sink {
  /** The same setup, with durations turned into sizes. */
  sized(setup: LabSetup): void;
  measured(run: Run, preview: Preview | null): void;
  swept(result: SweepResult, finished: boolean): void;
  /** Something was left for the Run button, because it would take this long. */
  tooSlow(predictedMs: number): void;
}

/** `asked`: Run was pressed. `opening`: only the sweep must be quick. `edit`: everything must be. */
export type Occasion = 'asked' | 'opening' | 'edit';

async function measureSweep(tools: Tools, key: SweepResult['key'], plans: Plan[], sink: Sink) {
  const allowed = plans.filter(({ refusal }) => !refusal);
  const resultOf = (summaries: (Summary | null)[]): SweepResult => ({
    key,
    points: plans.map((plan) => ({
      scenario: plan.scenario,
      refusal: plan.refusal,
      summary: summaries[allowed.indexOf(plan)] ?? null,
    })),
  });
  const { runs } = allowed.length
    ? await tools.run(allowed, (soFar) => sink.swept(resultOf(soFar), false))
    : { runs: [] };
  sink.swept(resultOf(runs.map(summarise)), true);
}

function offerSmallerSize(error: unknown, scenario: Scenario): unknown {
  if (!(error instanceof Error) || error.name !== 'OutOfMemory' || !isSized(scenario)) return error;
  const message = `${error.message} A smaller size may still work.`;
  return new Refused({ message, offer: { size: scaleSize(scenario, 1 / 8) } });
}

/** Measures a scenario, and then its sweep if it has one. */
export async function measureSetup(
  tools: Tools,
  { scenario, sweep }: LabSetup,
  occasion: Occasion,
  sink: Sink,
): Promise<'done' | 'idle'> {
  try {
    const asked = [scenario, ...(sweep ? sweepScenarios(scenario, sweep) : [])];
    const [plan, ...points] = (await tools.plan(asked)) as [Plan, ...Plan[]];
    sink.sized({
      scenario: plan.scenario,
      sweep: sweep && { ...sweep, values: points.map((point) => point.scenario[sweep.key]) },
    });
    scenario = plan.scenario;
    if (plan.refusal) throw new Refused(plan.refusal);

    const scenarioMs = tools.predictMs([plan]);
    const allowed = points.filter(({ refusal }) => !refusal);
    const totalMs = scenarioMs + (allowed.length ? tools.predictMs(allowed) : 0);
    const skipScenario = occasion === 'edit' && scenarioMs > QUICK_MS.scenario;
    const skipSweep = occasion !== 'asked' && sweep !== null && totalMs > QUICK_MS.withSweep;
    if (skipScenario || skipSweep) sink.tooSlow(totalMs);
    if (skipScenario) return 'idle';
    await tools.approve(skipSweep ? scenarioMs : totalMs);

    const { runs, preview } = await tools.run([plan]);
    sink.measured(runs[0]!, preview);
    if (sweep && !skipSweep) await measureSweep(tools, sweep.key, points, sink);
    return 'done';
  } catch (error) {
    throw offerSmallerSize(error, scenario);
  }
}
