import type { Picture } from '../model/experiment';
import type { Check } from '../model/run';
import { identify, PROBLEM_KEYS, type SizedScenario } from '../model/scenario';
import { WORKLOADS } from '../workloads';
import { makeChecker, mapFailure } from '../workloads/check';
import type { Values } from '../workloads/types';

/** A scenario's inputs, and the judge of its output. Every kernel of a workload shares one. */
export interface Problem {
  inputs: Values[];
  check(output: Values): Check;
  mapFailure(output: Values): Picture;
}

function makeProblem(scenario: SizedScenario, picture: Picture | null): Problem {
  const workload = WORKLOADS[scenario.workload];
  const inputs = workload.makeInputs(scenario, picture);
  return {
    inputs,
    check: makeChecker(scenario, workload.reference(scenario, inputs)),
    // The reference is made again, as it can hold as much memory as an input.
    mapFailure: (output) => mapFailure(scenario, workload.reference(scenario, inputs), output),
  };
}

let latest: { key: string; problem: Problem } | null = null;

/** The latest problem is kept, as the next run often differs only in how it is timed. */
export function problemFor(scenario: SizedScenario, picture: Picture | null): Problem {
  const key = identify(PROBLEM_KEYS, scenario) + (picture?.id ?? '');
  if (latest?.key !== key) latest = { key, problem: makeProblem(scenario, picture) };
  return latest.problem;
}
