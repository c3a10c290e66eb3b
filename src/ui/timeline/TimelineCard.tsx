import { useDeferredValue } from 'react';
import type { Run } from '../../model/run';
import { CheckLine } from '../instruments/CheckLine';
import { Boundary } from '../shared/Boundary';
import { lazyPart } from '../shared/lazyPart';
import './timeline.css';

const TimelineFigure = lazyPart(async () => (await import('./TimelineFigure')).TimelineFigure);

const LONG_ITERATIONS = 2000;

export function TimelineCard({ run: latest }: { run: Run | null }) {
  // A long timeline is drawn after the readings, in a task of its own.
  const deferred = useDeferredValue(latest);
  const run = latest && latest.scenario.iterations > LONG_ITERATIONS ? deferred : latest;
  return (
    <section className="card timeline" aria-label="Timeline">
      {run && run.check.status !== 'failed' ? (
        <Boundary name="The timeline" resetOn={run}>
          <TimelineFigure key={run.id} run={run} />
        </Boundary>
      ) : (
        <>
          <div className="row small">
            <h2>Timeline</h2>
            {run && <CheckLine check={run.check} />}
          </div>
          <p className="empty">
            {run
              ? 'A wrong output gets no timeline.'
              : 'What the CPU and the GPU were each doing will show here.'}
          </p>
        </>
      )}
    </section>
  );
}
