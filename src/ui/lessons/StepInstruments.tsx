import { readingsOf } from '../../analysis/readings';
import { summarise } from '../../analysis/summary';
import { describeRange, sweepOfRuns } from '../../analysis/sweep-result';
import type { StepRuns } from '../../lessons/hand-in';
import type { ExperimentStep } from '../../lessons/types';
import type { Preview } from '../../model/experiment';
import type { Run } from '../../model/run';
import { ClockFigure } from '../charts/ClockFigure';
import { CheckLine } from '../instruments/CheckLine';
import { OutputPanel } from '../instruments/OutputPanel';
import { RaceFigure } from '../instruments/RaceFigure';
import { SamplesPanel } from '../instruments/SamplesPanel';
import { SweepFigure } from '../instruments/SweepFigure';
import { LadderBars } from '../ladder/LadderPanel';

interface StepChartProps {
  show: Exclude<ExperimentStep['show'], 'timeline'>;
  kept: StepRuns;
  shown: Run;
  preview: Preview | null;
}

function TrialsFigure({ names, runs }: StepRuns) {
  const perLaunch = new Set(runs.map(({ scenario }) => scenario.iterations)).size > 1;
  const points = runs.map((run, i) => ({
    name: names[i]!,
    detail: perLaunch ? `(${run.scenario.iterations} in all)` : undefined,
    position: null,
    readings: readingsOf(run),
  }));
  const summary = describeRange(runs.map(summarise), (_, i) => names[i]!, false);
  const tools = (
    <span className="soft">
      Totals over each trial's launches{perLaunch && ', whose number differs'}
    </span>
  );
  return (
    <ClockFigure
      label="Trials"
      runs={runs}
      xLabel="Trial"
      points={points}
      summary={summary}
      tools={tools}
    />
  );
}

/** The instrument that a step asks for, beside the readings. */
export function StepChart({ show, kept, shown, preview }: StepChartProps) {
  const { names, runs } = kept;
  if (show === 'trials') return <TrialsFigure {...kept} />;
  if (show === 'ladder') return <LadderBars runs={runs} />;
  if (show === 'race') return <RaceFigure runs={runs as [Run, Run]} names={names} />;
  if (show === 'samples') return <SamplesPanel run={shown} />;
  if (show === 'output') {
    return (
      <>
        <CheckLine check={shown.check} />
        <OutputPanel run={shown} preview={preview} />
      </>
    );
  }
  return <SweepFigure result={sweepOfRuns(show.over, runs)} runs={runs} />;
}
