import { clockTitle } from '../../analysis/clock-names';
import { describeReading, type Readings } from '../../analysis/readings';
import { CLOCKS } from '../../model/clocks';
import type { TableData } from './Figure';

/** One place along a chart of the three clocks. */
export interface ClockPoint {
  name: string;
  /** Said beside the name when the point is hovered over. */
  detail?: string;
  /** Null puts the points side by side in order, named on the axis. */
  position: number | null;
  /** Null while the point is still to be measured. */
  readings: Readings | null;
}

export interface ClockChartProps {
  points: readonly ClockPoint[];
  xLabel: string;
  log: boolean;
  /** Whether a log scale applies along the bottom too. */
  logX?: boolean;
}

export const clockTable = (xLabel: string, points: readonly ClockPoint[]): TableData => ({
  columns: [xLabel, ...CLOCKS.map(clockTitle)],
  rows: points.map(({ name, readings }) => [
    name,
    ...CLOCKS.map((clock) => (readings ? describeReading(readings[clock]) : 'not run')),
  ]),
});
