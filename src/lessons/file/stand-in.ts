// What stands in for a lesson file's run where there is no WebGPU: the runs that its author attached,
// or else the Lab's recording. Either must be of the very settings that are asked for.
import * as v from 'valibot';
import { RACE_ROUNDS, raceScenarios } from '../../analysis/comparing/race-rounds';
import { perLaunchMs } from '../../analysis/readings/readings';
import { RecordedRuns } from '../../analysis/recorded-runs';
import { unpackJson } from '../../model/link/doc-codec';
import { ownKernelsOf, type LabSetup } from '../../model/link/link';
import { runSchema, type Run } from '../../model/run/run';
import type { Scenario } from '../../model/scenario/scenario';
import { isDimensions } from '../../model/scenario/size';
import { sweepScenarios } from '../../model/scenario/sweep';
import { InputError } from '../../model/text/input-error';
import type { SetupRuns } from './run-step';
import type { RunBlock } from './types';

/** The Lab's recording of a scenario's workload. */
export type LabRecording = (scenario: Scenario) => Promise<RecordedRuns>;

/** Sizes come in steps, so a recorded launch answers for a duration that is within this factor of it. */
const DURATION_FACTOR = 3;

async function attachedRuns(packed: string): Promise<RecordedRuns> {
  const data = await unpackJson(packed, 'attached', 1).catch(() => null);
  const parsed = v.safeParse(v.pipe(v.array(runSchema), v.minLength(1)), data);
  if (!parsed.success)
    throw new InputError(
      'The attached runs are damaged. The lesson’s author must attach them again.',
    );
  const runs = parsed.output.map((run): Run =>
    run.source === 'live' ? { ...run, source: 'imported' } : run,
  );
  const take = { of: 'attached', role: 'grid' as const, names: [], preview: null };
  // The sides of a race stand next to each other, and no other run has their number of samples.
  const sides = runs.filter(({ scenario }) => scenario.repeats === RACE_ROUNDS);
  const races = sides.flatMap((side, i) =>
    i % 2 === 1 ? { ...take, raced: true, runs: [sides[i - 1]!, side] } : [],
  );
  return new RecordedRuns([{ ...take, runs }, ...races]);
}

/** Null unless every run of the setup is there. */
function findAll(among: RecordedRuns, { scenario, sweep, race }: LabSetup): SetupRuns | null {
  const asked = [scenario, ...(sweep ? sweepScenarios(scenario, sweep) : [])];
  const sized = among
    .plan([...asked, ...(race ? raceScenarios(scenario, race) : [])])
    .map((plan) => plan.scenario);
  const [run, ...points] = sized.slice(0, asked.length).map((one) => among.find(one));
  const sides = race ? among.findRace(sized.at(-2)!, sized.at(-1)!) : [];
  if (!run || !sides || !points.every((point) => point !== null)) return null;
  const setup = { scenario: sized[0]!, sweep, race };
  return { setup, run, sweep: points, race: sides, leftOut: [] };
}

function lastsAsAsked({ size }: Scenario, run: Run): boolean {
  if (isDimensions(size)) return true;
  const launchMs = perLaunchMs(run, 'gpu') ?? perLaunchMs(run, 'wall');
  if (!launchMs) return false;
  return Math.max(launchMs / size.targetMs, size.targetMs / launchMs) <= DURATION_FACTOR;
}

async function recordingOf(setup: LabSetup, labRecording: LabRecording): Promise<SetupRuns | null> {
  const { scenario, sweep } = setup;
  if (ownKernelsOf(setup).length > 0) return null;
  const runs = findAll(await labRecording(scenario), setup);
  const points = sweep?.key === 'size' ? sweepScenarios(scenario, sweep) : [];
  const isAsAsked =
    runs &&
    lastsAsAsked(scenario, runs.run!) &&
    points.every((point, i) => lastsAsAsked(point, runs.sweep[i]!));
  return isAsAsked ? runs : null;
}

export async function findStandIn(
  { attached }: Pick<RunBlock, 'attached'>,
  setup: LabSetup,
  labRecording: LabRecording,
): Promise<{ fate: 'attached' | 'recording'; runs: SetupRuns } | null> {
  const authors = attached === null ? null : findAll(await attachedRuns(attached), setup);
  if (authors) return { fate: 'attached', runs: authors };
  const runs = await recordingOf(setup, labRecording);
  return runs && { fate: 'recording', runs };
}
