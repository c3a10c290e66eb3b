import { scaleLinear, scaleLog } from 'd3-scale';

export const AXIS_TEXT = { fill: 'var(--soft)', fontSize: '0.86rem' };

export interface Axis {
  scale: 'linear' | 'log';
  domain: [number, number];
  ticks: number[];
}

/** Round limits and ticks for positive values. A linear axis starts at zero. */
export function axisFor(values: readonly number[], log: boolean, tickCount = 4): Axis {
  const high = Math.max(...values, 0) || 1;
  if (!log || values.length === 0 || values.some((value) => value <= 0)) {
    const scale = scaleLinear([0, high], [0, 1]).nice(tickCount);
    return { scale: 'linear', domain: [0, scale.domain()[1]!], ticks: scale.ticks(tickCount) };
  }
  const [from, to] = scaleLog([Math.min(...values), high * 1.001], [0, 1])
    .nice()
    .domain();
  const decades = Math.round(Math.log10(to! / from!));
  const powers = Array.from({ length: decades + 1 }, (_, i) =>
    Number((from! * 10 ** i).toPrecision(1)),
  );
  const every = Math.ceil(decades / (tickCount + 1));
  return { scale: 'log', domain: [from!, to!], ticks: powers.filter((_, i) => i % every === 0) };
}

/** Moves labels apart until none overlaps, keeping their order and staying above `bottom`. */
export function spreadApart(positions: readonly number[], gap: number, bottom: number): number[] {
  const order = positions.map((_, i) => i).sort((a, b) => positions[a]! - positions[b]!);
  const placed = [...positions];
  let next = -Infinity;
  for (const i of order) next = (placed[i] = Math.max(placed[i]!, next)) + gap;
  next = bottom;
  for (const i of order.toReversed()) next = (placed[i] = Math.min(placed[i]!, next)) - gap;
  return placed;
}
