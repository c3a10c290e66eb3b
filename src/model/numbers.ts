const GROUPED = /^[1-9]\d{0,2}([,\s_']\d{3})+$/;
const SCIENTIFIC = /^\d+(\.\d+)?e[+\s-]?\d+$/;

/**
 * Reads a number as people write it: `1000`, `1,000`, `1 000`, `1e3`. Null if it is not one.
 * `1,5` is refused rather than guessed at, as it is 1.5 in much of the world.
 */
export function parseDecimal(text: string): number | null {
  const trimmed = text.trim().toLowerCase();
  if (GROUPED.test(trimmed)) return Number(trimmed.replace(/\D/g, ''));
  // In a link, the plus of `1e+3` arrives as a space.
  if (SCIENTIFIC.test(trimmed)) return Number(trimmed.replace(/\s/, ''));
  return /^(\d+(\.\d+)?|\.\d+)$/.test(trimmed) ? Number(trimmed) : null;
}

/** As `parseDecimal`, but refuses `1.000`, which is one to some people and a thousand to others. */
export function parseWhole(text: string): number | null {
  if (/^\d+\.\d+$/.test(text.trim())) return null;
  const value = parseDecimal(text);
  return value !== null && Number.isInteger(value) ? value : null;
}

/** Reads `5`, `5ms`, `0.5 s` or `200us` as milliseconds. */
export function parseMs(text: string): number | null {
  const [, digits = '', unit] = /^(.*?)\s*(ms|us|µs|μs|s)?$/s.exec(text.trim().toLowerCase()) ?? [];
  const value = parseDecimal(digits);
  if (value === null) return null;
  if (unit === undefined || unit === 'ms') return value;
  return unit === 's' ? value * 1000 : value / 1000;
}

export const clamp = (value: number, low: number, high: number): number =>
  Math.min(high, Math.max(low, value));
