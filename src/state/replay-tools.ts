import { RACE_ROUNDS } from '../analysis/race-rounds';
import type { Run } from '../model/run';
import type { SizedScenario } from '../model/scenario';
import type { Replay } from '../analysis/replay';
import { labKey, recorded } from './recordings';
import { Refused, type Tools } from './tools';

/** The recorded runs of exactly these scenarios. Two with a race's sample count must have raced. */
export function replayRuns(replay: Replay, scenarios: SizedScenario[]): Run[] {
  const [a, b, third] = scenarios;
  if (a?.repeats === RACE_ROUNDS && b?.repeats === RACE_ROUNDS && !third) {
    const race = replay.findRace(a, b);
    if (race) return race;
    throw new Refused({ message: 'There is no recording of this race.', offer: null });
  }
  return scenarios.map((scenario) => {
    const run = replay.find(scenario);
    if (run) return run;
    throw new Refused(replay.refusal(scenario));
  });
}

/** Stands in for the instrument, with the Lab's recordings. */
export function replayTools(unlessStopped: Tools['unlessStopped']): Tools {
  const replayOf = async (key: string) => unlessStopped(await recorded(key)).replay;
  return {
    on: null,
    plan: async (scenarios) => (await replayOf(labKey(scenarios[0]!))).plan(scenarios),
    predictMs: () => 0,
    approve: async () => {},
    ceilings: () => Promise.reject(new Error('Only a device has ceilings to measure.')),
    async run(plans) {
      const scenarios = plans.map(({ scenario }) => scenario);
      return { runs: replayRuns(await replayOf(labKey(scenarios[0]!)), scenarios), preview: null };
    },
    unlessStopped,
  };
}
