import { useState } from 'react';
import { sameScenario } from '../../model/scenario';
import { useLab } from '../../state/lab';
import { useRunner } from '../../state/runner';
import { Readings } from '../instruments/Readings';
import { Boundary } from '../shared/Boundary';
import { useDroppedFiles } from '../shared/FilePicker';
import { lazyPart } from '../shared/lazyPart';
import { usePageTitle } from '../shared/usePageTitle';
import { TimelineCard } from '../timeline/TimelineCard';
import { ChartTabs } from './ChartTabs';
import { Comparison, useOtherResult } from './Comparison';
import { Explanation } from './Explanation';
import { GuideCard } from './GuideCard';
import { Sidebar } from './Sidebar';
import './lab.css';

const CodePanel = lazyPart(async () => (await import('../code/CodePanel')).CodePanel);

export function Lab() {
  const { setup, run, previous, guide } = useLab();
  const { other, error } = useOtherResult();
  usePageTitle(guide?.steps[guide.step]?.title || 'Lab');
  useDroppedFiles(
    (files) =>
      void import('../../state/import-runs').then(({ importRunFiles }) => importRunFiles(files)),
  );
  const failed = useRunner(({ state }) => state === 'failed');
  const [enlarged, setEnlarged] = useState(false);
  const stale = run !== null && (failed || !sameScenario(run.scenario, setup.scenario));
  const enlarge = (
    <button
      type="button"
      className="quiet enlarge"
      aria-pressed={enlarged}
      onClick={() => setEnlarged(!enlarged)}
    >
      Enlarge
    </button>
  );
  return (
    <div className={enlarged ? 'lab enlarged' : 'lab'}>
      <h1 className="unseen">Lab</h1>
      {guide && <GuideCard guide={guide} />}
      <Boundary name="The controls" resetOn={setup}>
        <Sidebar />
      </Boundary>
      <div className="lab-results" role="region" aria-label="Results">
        <Boundary name="The readings" resetOn={run}>
          <Readings run={run} previous={previous} other={other} stale={stale} />
          {run && other && <Comparison run={run} other={other} />}
        </Boundary>
        {error && (
          <p role="alert" className="bad">
            {error}
          </p>
        )}
        <Boundary name="The explanation" resetOn={run}>
          <Explanation />
        </Boundary>
        <TimelineCard run={run} />
        <div className="lab-panels">
          <ChartTabs aside={enlarge} />
          <Boundary name="The code" resetOn={setup}>
            <CodePanel setup={setup} run={run} />
          </Boundary>
        </div>
      </div>
    </div>
  );
}
