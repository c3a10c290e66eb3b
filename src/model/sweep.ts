import { InputError, messageOf, quote } from './input-error';
import { checkScenario, type Scenario } from './scenario';
import {
  isSettingKey,
  parseSetting,
  SETTING_KEYS,
  settingOf,
  type SettingKey,
  type SettingValues,
} from './settings';
import { listOf } from './units';

export const MAX_SWEEP_POINTS = 32;

/** One setting, and the values to try it at. */
export interface Sweep {
  key: SettingKey;
  values: SettingValues[SettingKey][];
}

/** Workloads share neither sizes nor kernels, so one chart could not hold them. */
const SWEEP_KEYS = SETTING_KEYS.filter((key) => key !== 'workload');

export const sweepScenarios = (base: Scenario, { key, values }: Sweep): Scenario[] =>
  values.map((value) => ({ ...base, [key]: value }));

export const formatSweepValues = ({ key, values }: Sweep): string =>
  values.map((value) => settingOf(key).format(value)).join(',');

export const formatSweep = (sweep: Sweep): string => `${sweep.key}:${formatSweepValues(sweep)}`;

/** Reads `iterations:1,10,100`, and checks each point against the scenario it varies. */
export function parseSweep(text: string, base: Scenario): Sweep {
  const [, name = text, list] = /^([^:]*):(.*)$/s.exec(text) ?? [];
  const key = name.trim().toLowerCase();
  if (!isSettingKey(key) || key === 'workload') {
    throw new InputError(`"sweep" cannot vary ${quote(key)}. Try ${listOf(SWEEP_KEYS, 'or')}.`);
  }
  if (!list) throw new InputError(`"sweep" needs values, as in sweep=iterations:1,10,100.`);
  const texts = list.split(',');
  if (texts.length > MAX_SWEEP_POINTS) {
    throw new InputError(`"sweep" has ${texts.length} values. The limit is ${MAX_SWEEP_POINTS}.`);
  }
  try {
    const sweep = { key, values: texts.map((value) => parseSetting(key, value)) };
    sweepScenarios(base, sweep).forEach(checkScenario);
    return sweep;
  } catch (error) {
    throw new InputError(`In "sweep", where every comma starts a new value: ${messageOf(error)}`);
  }
}
