import type { Picture } from '../model/experiment';
import type { Check } from '../model/run';
import type { SizedScenario } from '../model/scenario';
import { WORKLOADS } from '../workloads';
import { makeChecker } from '../workloads/check';
import type { Values } from '../workloads/types';

/** A scenario's inputs, and the judge of its output. Every kernel of a workload shares one. */
export interface Problem {
  inputs: Values[];
  check(output: Values): Check;
}

export function makeProblem(scenario: SizedScenario, picture: Picture | null): Problem {
  const workload = WORKLOADS[scenario.workload];
  const inputs = workload.makeInputs(scenario, picture);
  return { inputs, check: makeChecker(scenario, workload.reference(scenario, inputs)) };
}
