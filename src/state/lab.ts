import { create } from 'zustand';
import type { SweepResult } from '../analysis/sweep-result';
import type { Preview } from '../model/experiment';
import { formatLabLink, type LabSetup } from '../model/link';
import type { Rival } from '../model/rival';
import type { Run } from '../model/run';
import { DEFAULT_SCENARIO, type Scenario } from '../model/scenario';
import { editSetup, suggestSweep } from '../model/suggest-sweep';
import { writeAddress } from './address';
import { remember } from './history';
import { measureSetup, type Occasion } from './measure-setup';
import { reset, start } from './runner';

interface LabState {
  setup: LabSetup;
  /** The run on show. It keeps its own scenario, which the controls may since have left. */
  run: Run | null;
  previous: Run | null;
  preview: Preview | null;
  sweepResult: SweepResult | null;
  sweepFinished: boolean;
  raceRuns: [Run, Run] | null;
  /** Set when a change was too slow to run unasked: how long Run would take. */
  slowMs: number | null;
  /** Until something has run, a class may still be predicting, so controls do not run anything. */
  hasRun: boolean;
}

const NO_RESULTS = {
  run: null,
  previous: null,
  preview: null,
  sweepResult: null,
  sweepFinished: false,
  raceRuns: null,
  slowMs: null,
  hasRun: false,
};

export const useLab = create<LabState>(() => ({
  setup: { scenario: DEFAULT_SCENARIO, sweep: null, race: null },
  ...NO_RESULTS,
}));

function measure(occasion: Occasion): void {
  const { setup } = useLab.getState();
  useLab.setState({ slowMs: null });
  start((tools) =>
    measureSetup(tools, setup, occasion, {
      sized(sized) {
        useLab.setState({ setup: sized });
        writeAddress(formatLabLink(sized), 'replace');
      },
      measured(run, preview) {
        useLab.setState((lab) => ({ run, preview, previous: lab.run, hasRun: true }));
        remember(run);
      },
      raced: (raceRuns) => useLab.setState({ raceRuns }),
      swept: (sweepResult, sweepFinished) => useLab.setState({ sweepResult, sweepFinished }),
      tooSlow: (slowMs) => useLab.setState({ slowMs }),
    }),
  );
}

export const runLab = (): void => measure('asked');

function goTo(setup: LabSetup): void {
  useLab.setState({ setup, slowMs: null, ...(!setup.sweep && { sweepResult: null }) });
  writeAddress(formatLabLink(setup), 'push');
}

export function changeSetup(setup: LabSetup): void {
  goTo(setup);
  if (useLab.getState().hasRun) measure('edit');
  else reset();
}

export const changeScenario = (change: Partial<Scenario>): void =>
  changeSetup(editSetup(useLab.getState().setup, change));

/** For buttons that promise a result, such as the offer of a safe setting. */
export function changeAndRun(change: Partial<Scenario>): void {
  goTo(editSetup(useLab.getState().setup, change));
  measure('opening');
}

/** Setting a race up takes several steps, so none of them runs anything. */
export function changeRival(race: Rival | null): void {
  goTo({ ...useLab.getState().setup, race });
  reset(useLab.getState().run ? 'done' : 'idle');
}

export function runRace(race: Rival): void {
  goTo({ ...useLab.getState().setup, race });
  measure('race');
}

/** Puts an earlier run, and its settings, back on the screen. */
export function showRun(run: Run): void {
  goTo({ scenario: run.scenario, sweep: null, race: null });
  useLab.setState((lab) => ({ run, previous: lab.run, preview: null, hasRun: true }));
  reset('done');
}

/** Shows a link's settings and waits for Run. `resume` keeps the results, if they are of these settings. */
export function openSetup(setup: LabSetup, resume: boolean): void {
  const lab = useLab.getState();
  const same = resume && formatLabLink(setup) === formatLabLink(lab.setup);
  if (!same) useLab.setState({ setup, ...NO_RESULTS });
  reset(same && lab.run ? 'done' : 'idle');
}

/** What the bare address does: a result and a chart, with nothing to press. */
export function openDefault(): void {
  const scenario = DEFAULT_SCENARIO;
  const setup = { scenario, sweep: suggestSweep('iterations', scenario), race: null };
  useLab.setState({ setup, ...NO_RESULTS, hasRun: true });
  measure('opening');
}
