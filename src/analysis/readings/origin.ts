import { deviceName, isCuda } from '../../model/device/device-name';
import type { OtherResult } from '../../model/link/doc';
import type { RunBrief } from '../../model/run/run';
import {
  applies,
  changedKeys,
  DEFAULT_SCENARIO,
  describeKeys,
} from '../../model/scenario/scenario';
import type { SettingKey } from '../../model/scenario/settings';
import { readingsOf } from './readings';

const LEAD_INS = {
  live: 'Measured on',
  recorded: 'Recorded on',
  imported: 'Imported, measured on',
};

/** "Recorded on NVIDIA H100". */
export const describeSource = ({ source, device }: RunBrief): string =>
  `${LEAD_INS[source]} ${deviceName(device)}`;

/** Where a result is from: "Recorded on NVIDIA H100 (Chromium 156, 2026-12-25)". */
export const describeOrigin = (run: RunBrief): string =>
  `${describeSource(run)} (${run.device.browser}, ${run.measuredAt.slice(0, 10)})`;

export const FIRST_LOOK =
  'This is only a first sample, because each one takes so long. Press Run to take more.';

export function asOtherResult(run: RunBrief): OtherResult {
  // Digits beyond any that are shown would only make a link longer.
  const readings = JSON.parse(
    JSON.stringify(readingsOf(run), (_, value: unknown) =>
      typeof value === 'number' ? Number(value.toPrecision(5)) : value,
    ),
  ) as OtherResult['readings'];
  return {
    source: run.source === 'recorded' ? 'recorded' : 'imported',
    device: deviceName(run.device) + (isCuda(run.device) ? ', in CUDA' : ''),
    scenario: run.scenario,
    readings,
    check: run.check.status,
  };
}

/** For a picture that leaves the lab: the settings that its runs share, and where they are from. */
export function creditFor(runs: readonly RunBrief[]): string {
  const [first] = runs;
  if (!first) return '';
  const notable = new Set<SettingKey>([
    'workload',
    'kernel',
    'tile',
    'size',
    'iterations',
    'sync',
    ...changedKeys(DEFAULT_SCENARIO, first.scenario),
  ]);
  for (const { scenario } of runs) {
    for (const key of changedKeys(first.scenario, scenario)) notable.delete(key);
  }
  const shared = describeKeys(
    [...notable].filter((key) => applies(key, first.scenario)),
    first.scenario,
  );
  return [shared, ...new Set(runs.map(describeOrigin))].filter(Boolean).join('. ').concat('.');
}
