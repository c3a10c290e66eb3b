import { InputError, quote } from './input-error';
import { splitLink } from './link-text';
import { parseDecimal } from './numbers';
import { formatRival, parseRival, type Rival } from './rival';
import { applies, checkScenario, DEFAULT_SCENARIO, formatValue, type Scenario } from './scenario';
import { isSettingKey, parseSetting, SETTING_KEYS, type SettingKey } from './settings';
import { formatSweep, parseSweep, type Sweep } from './sweep';
import { listOf } from './units';

export const LINK_VERSION = 1;

/** Everything that the Lab's address holds. */
export interface LabSetup {
  scenario: Scenario;
  sweep: Sweep | null;
  /** A second scenario to race against, as its differences from the first. */
  race: Rival | null;
}

export type Link =
  /** `bare` is true for an address with no settings, which runs at once. */
  | { page: 'lab'; setup: LabSetup; bare: boolean }
  | { page: 'device' }
  /** `budgetMs` is how long one step may take, if the link says. */
  | { page: 'lessons'; lessonId: string | null; stepId: string | null; budgetMs: number | null };

/** Written even at their fallback, so that a link reads as a sentence and is easy to edit. */
const ALWAYS_WRITTEN = new Set(['workload', 'kernel', 'tile', 'size', 'iterations', 'sync']);

function checkVersion(text = '1'): void {
  if (text.trim() === String(LINK_VERSION)) return;
  throw new InputError(
    /^\d+$/.test(text) && Number(text) > LINK_VERSION
      ? `"v" is ${quote(text)}: the link is from a newer version of Three Clocks. ` +
          `This copy reads version ${LINK_VERSION}.`
      : `"v" cannot be ${quote(text)}. It is the link's version, and must be ${LINK_VERSION}.`,
  );
}

function parseLabSetup(pairs: Map<string, string>): LabSetup {
  const scenario = { ...DEFAULT_SCENARIO };
  for (const [key, text] of pairs) {
    if (isSettingKey(key)) Object.assign(scenario, { [key]: parseSetting(key, text) });
    else if (key !== 'sweep' && key !== 'race') {
      const known = listOf([...SETTING_KEYS, 'sweep', 'race'], 'and');
      throw new InputError(`${quote(key)} is not a setting. The settings are ${known}.`);
    }
  }
  checkScenario(scenario);
  const optional = <T>(key: string, parse: (text: string, base: Scenario) => T) => {
    const text = pairs.get(key) ?? 'none';
    return text.toLowerCase() === 'none' ? null : parse(text, scenario);
  };
  return { scenario, sweep: optional('sweep', parseSweep), race: optional('race', parseRival) };
}

function parseBudgetMs(text: string | undefined): number | null {
  if (text === undefined) return null;
  const seconds = parseDecimal(text);
  if (seconds !== null && seconds >= 0.5 && seconds <= 60) return 1000 * seconds;
  throw new InputError(
    `"budget" cannot be ${quote(text)}. It must be a number of seconds from 0.5 to 60.`,
  );
}

/** Reads a URL fragment. Throws an `InputError` that names the key at fault. */
export function parseLink(fragment: string): Link {
  const { path, pairs } = splitLink(fragment);
  checkVersion(pairs.get('v'));
  pairs.delete('v');
  const page = path.join('/') || 'lab';
  if (page === 'lab') return { page, setup: parseLabSetup(pairs), bare: pairs.size === 0 };
  const inLessons = path[0] === 'lessons' && path.length <= 3;
  const stray = [...pairs.keys()].find((key) => !inLessons || key !== 'budget');
  if (stray) throw new InputError(`${quote(stray)} means nothing on the page ${quote(page)}.`);
  if (page === 'device') return { page };
  if (inLessons) {
    const [, lessonId = null, stepId = null] = path;
    return { page: 'lessons', lessonId, stepId, budgetMs: parseBudgetMs(pairs.get('budget')) };
  }
  throw new InputError(`There is no page called ${quote(page)}.`);
}

export function formatLabLink({ scenario, sweep, race }: LabSetup): string {
  const isWritten = (key: SettingKey) =>
    (ALWAYS_WRITTEN.has(key) && applies(key, scenario)) ||
    formatValue(key, scenario) !== formatValue(key, DEFAULT_SCENARIO);
  const pairs = SETTING_KEYS.filter(isWritten).map((key) => `${key}=${formatValue(key, scenario)}`);
  if (sweep) pairs.push(`sweep=${formatSweep(sweep)}`);
  if (race) pairs.push(`race=${formatRival(race)}`);
  return `#/lab?v=${LINK_VERSION}&${pairs.join('&')}`;
}

export const formatLessonLink = (lessonId?: string, stepId?: string): string =>
  ['#/lessons', lessonId, stepId].filter(Boolean).join('/');
