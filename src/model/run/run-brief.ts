import type { Run, RunBrief } from './run';

/** The entries are named one by one, so that whatever a run gains later stays out of its brief. */
export function briefOf(run: Run): RunBrief {
  const { id, measuredAt, source, scenario, device, calibration, samples, headline, check } = run;
  return { id, measuredAt, source, scenario, device, calibration, samples, headline, check };
}
