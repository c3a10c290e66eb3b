const threeDigits = new Intl.NumberFormat('en-US', { maximumSignificantDigits: 3 });
const twoDigits = new Intl.NumberFormat('en-US', { maximumSignificantDigits: 2 });
const wholeNumber = new Intl.NumberFormat('en-US', { maximumFractionDigits: 0 });

/** Keeps a number and its unit on one line. */
const NO_BREAK = '\u00a0';

export interface Quantity {
  number: string;
  unit: string;
}

/** A time in the unit that suits it. */
export function splitMs(ms: number, digits: 2 | 3 = 3): Quantity {
  const format = digits === 3 ? threeDigits : twoDigits;
  // Round first, so that 999.7 ms becomes "1 s" and not "1,000 ms".
  const rounded = Number(ms.toPrecision(digits));
  const size = Math.abs(rounded);
  if (size >= 1000) return { number: format.format(rounded / 1000), unit: 's' };
  if (size >= 1 || size === 0) return { number: format.format(rounded), unit: 'ms' };
  if (size >= 0.001) return { number: format.format(rounded * 1e3), unit: 'µs' };
  return { number: format.format(rounded * 1e6), unit: 'ns' };
}

export function formatMs(ms: number, digits: 2 | 3 = 3): string {
  const { number, unit } = splitMs(ms, digits);
  return `${number}${NO_BREAK}${unit}`;
}

/** For predictions and uncertainties, where a third digit would claim too much. */
export function formatRoughMs(ms: number): string {
  if (ms >= 7_200_000) return `${twoDigits.format(ms / 3_600_000)}${NO_BREAK}hours`;
  if (ms >= 120_000) return `${twoDigits.format(ms / 60_000)}${NO_BREAK}minutes`;
  return formatMs(ms, 2);
}

export const formatCount = (count: number): string => wholeNumber.format(count);

/** "1 launch", "1,200 launches". */
export function countOf(count: number, one: string, many = `${one}s`): string {
  return `${formatCount(count)} ${count === 1 ? one : many}`;
}

export function formatBytes(bytes: number): string {
  if (bytes >= 1e9) return `${threeDigits.format(bytes / 1e9)}${NO_BREAK}GB`;
  if (bytes >= 1e6) return `${threeDigits.format(bytes / 1e6)}${NO_BREAK}MB`;
  if (bytes >= 1e3) return `${threeDigits.format(bytes / 1e3)}${NO_BREAK}kB`;
  return `${bytes}${NO_BREAK}bytes`;
}

/** A size and the limit that it is over. Where rounding would make them alike, both are exact. */
export function formatBytesOverLimit(bytes: number, limitBytes: number): [string, string] {
  const exactly = (count: number) => `${formatCount(count)}${NO_BREAK}bytes`;
  const format = formatBytes(bytes) === formatBytes(limitBytes) ? exactly : formatBytes;
  return [format(bytes), format(limitBytes)];
}

/** A predicted time that is over a limit. It is rounded up where it would read the same as the limit. */
export function formatMsOverLimit(ms: number, limitMs: number): string {
  if (formatRoughMs(ms) !== formatRoughMs(limitMs)) return formatRoughMs(ms);
  const thirdDigitMs = 10 ** (Math.floor(Math.log10(ms)) - 2);
  return formatMs(Math.ceil(ms / thirdDigitMs) * thirdDigitMs);
}

/** "a, b or c". */
export function listOf(words: readonly string[], joiner: 'and' | 'or'): string {
  if (words.length < 2) return words.join('');
  return `${words.slice(0, -1).join(', ')} ${joiner} ${words.at(-1)}`;
}

export function formatPercent(fraction: number): string {
  const percent = 100 * fraction;
  // Two digits would round 99.6% up to a claim of everything.
  if (percent > 99 && percent < 100) return `${Math.floor(percent * 10) / 10}%`;
  return `${(percent > 100 ? threeDigits : twoDigits).format(percent)}%`;
}

export const formatNumber = (value: number): string => threeDigits.format(value);

/** Few reads per output can be a fraction, and many are a count. */
export const formatReads = (reads: number): string =>
  reads < 1000 ? formatNumber(reads) : formatCount(reads);

export const formatTimes = (ratio: number): string => `${threeDigits.format(ratio)}×`;

export const countLaunches = (count: number): string => countOf(count, 'launch', 'launches');
