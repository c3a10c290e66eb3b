import { clockTitle } from '../analysis/clock-names';
import { describeOrigin } from '../analysis/origin';
import { describeReading, readingsOf } from '../analysis/readings';
import { CLOCKS } from '../model/clocks';
import type { RunBrief } from '../model/run';
import { describeValue } from '../model/scenario';
import type { Table } from './types';

/** `clocks` leaves out all but the three readings, for a slide. */
export function runsTable(
  named: readonly { name: string; run: RunBrief }[],
  detail: 'all' | 'clocks' = 'all',
): Table {
  const all = detail === 'all';
  return {
    caption: all
      ? [...new Set(named.map(({ run }) => describeOrigin(run)))].join('. ')
      : 'Totals over each trial’s launches',
    columns: ['Trial', ...(all ? ['Size', 'Launches', 'Check'] : []), ...CLOCKS.map(clockTitle)],
    rows: named.map(({ name, run }) => [
      name,
      ...(all
        ? [
            describeValue('size', run.scenario),
            describeValue('iterations', run.scenario),
            run.check.status,
          ]
        : []),
      ...CLOCKS.map((clock) => describeReading(readingsOf(run)[clock])),
    ]),
  };
}
