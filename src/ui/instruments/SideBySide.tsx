import { useState } from 'react';
import { valueMs } from '../../analysis/readings';
import {
  comparableReadings,
  comparesSpans,
  describeSides,
  type Side,
} from '../../analysis/side-by-side';
import { positionOf } from '../../analysis/sweep-result';
import { CLOCKS } from '../../model/clocks';
import { SETTINGS, type SettingKey } from '../../model/settings';
import { clockTable } from '../charts/clock-points';
import { ClockChart } from '../charts/ClockFigure';
import { Figure } from '../charts/Figure';

interface SideBySideProps {
  sides: readonly [Side, Side];
  /** The setting that both sides sweep, if they do. */
  over?: SettingKey;
}

/** Two charts with one scale. */
export function SideBySide({ sides, over }: SideBySideProps) {
  const [log, setLog] = useState(false);
  const spans = comparesSpans(sides);
  const xLabel = over ? SETTINGS[over].label : 'Trial';
  const pointsOf = ({ names, runs }: Side) =>
    runs.map((run, i) => ({
      name: names[i]!,
      position: over ? positionOf(over, run.scenario) : null,
      readings: comparableReadings(run, spans),
    }));
  const alsoMs = sides
    .flatMap(pointsOf)
    .flatMap(({ readings }) => CLOCKS.flatMap((clock) => valueMs(readings[clock]) ?? []));
  const logButton = (
    <button type="button" className="quiet" aria-pressed={log} onClick={() => setLog(!log)}>
      Log axis
    </button>
  );
  return (
    <>
      <div className="two-charts">
        {sides.map((side, i) => (
          <Figure
            key={i}
            label={side.title}
            runs={side.runs}
            summary={null}
            table={() => clockTable(xLabel, pointsOf(side), spans)}
            tools={
              <>
                <b className="chart-title">{side.title}</b>
                {logButton}
              </>
            }
          >
            <ClockChart
              points={pointsOf(side)}
              xLabel={xLabel}
              log={log}
              spans={spans}
              alsoMs={alsoMs}
            />
          </Figure>
        ))}
      </div>
      <p className="soft small">{describeSides(sides)}</p>
    </>
  );
}
