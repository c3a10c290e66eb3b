import { changedKeys } from '../../model/scenario';
import { SETTINGS } from '../../model/settings';
import { formatRoughMs, listOf } from '../../model/units';
import { changeAndRun, useLab } from '../../state/lab';
import { isBusy, useRunner } from '../../state/runner';
import { CheckLine } from '../instruments/CheckLine';
import { OutputPanel } from '../instruments/OutputPanel';
import { Readings } from '../instruments/Readings';
import { RunnerNotice, useAlert } from '../instruments/RunnerNotice';
import { Banner } from '../shared/Banner';
import { Tabs } from '../shared/Tabs';
import { Sidebar } from './Sidebar';
import { SweepPanel } from './SweepPanel';
import './lab.css';

/** One banner: whatever most needs saying about the readings above it. */
function Explanation() {
  const { setup, run, slowMs } = useLab();
  const state = useRunner((runner) => runner.state);
  const alert = useAlert();
  if (alert || state === 'confirming') {
    return (
      <>
        <RunnerNotice onOffer={changeAndRun} />
        {run && (
          <p className="soft small">The results shown are from the last run that finished.</p>
        )}
      </>
    );
  }
  const changed = run ? changedKeys(run.scenario, setup.scenario) : [];
  if (run && changed.length === 0) {
    return (
      <Banner tone="plain">
        <CheckLine check={run.check} />
      </Banner>
    );
  }
  if (!run) {
    return (
      <Banner tone="plain">
        {isBusy(state)
          ? 'Measuring…'
          : 'Which clock will read highest, and which lowest? Make a guess, then press Run.'}
      </Banner>
    );
  }
  const labels = changed.map((key) => SETTINGS[key].label.toLowerCase());
  return (
    <Banner tone="plain">
      <b>These results are from before you changed {listOf(labels, 'and')}.</b>{' '}
      {isBusy(state)
        ? 'Measuring again…'
        : `Press Run to measure again${slowMs ? `. It will take about ${formatRoughMs(slowMs)}` : ''}.`}
    </Banner>
  );
}

export function Lab() {
  const { setup, run, previous, preview } = useLab();
  const failed = useRunner(({ state }) => state === 'failed');
  const stale = run !== null && (failed || changedKeys(run.scenario, setup.scenario).length > 0);
  return (
    <div className="lab">
      <h1 className="unseen">Lab</h1>
      <Sidebar />
      <div className="lab-results">
        <Readings run={run} previous={previous} stale={stale} />
        <Explanation />
        <div className="lab-panels">
          <Tabs label="Charts" tabs={[{ name: 'Sweep', panel: <SweepPanel /> }]} />
          <Tabs
            label="Output"
            tabs={[{ name: 'Output', panel: <OutputPanel run={run} preview={preview} /> }]}
          />
        </div>
      </div>
    </div>
  );
}
