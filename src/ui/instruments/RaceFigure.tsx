import { clockTitle } from '../../analysis/clock-names';
import { describeRace, describeVerdict, judgeRace, RACE_CONFIDENCE } from '../../analysis/race';
import { describeReading, readingsOf } from '../../analysis/readings';
import { CLOCKS } from '../../model/clocks';
import type { Run } from '../../model/run';
import { countOf, formatPercent, formatTimes } from '../../model/units';
import { Figure } from '../charts/Figure';
import { RaceChart } from '../charts/RaceChart';

export function RaceFigure({
  runs,
  names = ['A', 'B'],
}: {
  runs: readonly [Run, Run];
  names?: string[];
}) {
  const result = judgeRace(...runs);
  const interval = `${formatPercent(RACE_CONFIDENCE)} interval`;
  const table = () => ({
    columns: ['By', ...names, `Ratio (${interval})`, 'Verdict'],
    rows: CLOCKS.map((clock) => {
      const one = result.byClock[clock];
      return [
        clockTitle(clock),
        ...runs.map((run) => describeReading(readingsOf(run)[clock])),
        one.verdict === 'none'
          ? '–'
          : `${formatTimes(one.ratio)} (${formatTimes(one.low)} to ${formatTimes(one.high)})`,
        one.verdict === 'none' ? one.reason : describeVerdict(one, names),
      ];
    }),
  });
  const tools = (
    <span className="soft grow">
      Time per launch, {names[1]} ÷ {names[0]}: {countOf(runs[0].samples.length, 'round')},{' '}
      {interval}
    </span>
  );
  return (
    <Figure
      label="Race"
      runs={runs}
      tools={tools}
      table={table}
      summary={<b className="ink">{describeRace(runs, names)}</b>}
    >
      <RaceChart result={result} names={names} />
    </Figure>
  );
}
