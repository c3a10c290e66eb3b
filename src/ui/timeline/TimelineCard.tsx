import type { Run } from '../../model/run';
import { CheckLine } from '../instruments/CheckLine';
import { Boundary } from '../shared/Boundary';
import { lazyPart } from '../shared/lazyPart';
import './timeline.css';

const TimelineFigure = lazyPart(async () => (await import('./TimelineFigure')).TimelineFigure);

export function TimelineCard({ run }: { run: Run | null }) {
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
