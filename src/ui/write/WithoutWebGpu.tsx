import { Fragment, useState } from 'react';
import { isTask, type FileStep, type RunBlock } from '../../lessons/file/types';
import { formatSetup } from '../../model/link/link';
import { offlineFateOf, type OfflineFate } from '../../state/homework/offline';
import { stop, useRunner } from '../../state/instrument/runner';
import { attachRuns, setAttached } from '../../state/writing/attach-runs';
import { RunnerNotice } from '../instruments/RunnerNotice';
import { useLoaded } from '../shared/useLoaded';
import { useOnRecordings } from '../shared/useRecorded';
import { TrySolution } from './TrySolution';

const FATES: Record<OfflineFate, string> = {
  none: 'this run gives no result, because there is no recording of its settings.',
  recording: 'this run plays a recording from another GPU.',
  attached: 'this run plays the runs that you attached.',
};

interface NoteProps {
  draftId: string;
  /** Names the step, and leaves out the runs that have a recording, for a list of the whole lesson. */
  inList?: boolean;
}

function Lead({ step, inList }: { step: FileStep; inList?: boolean }) {
  return <b>{inList ? `“${step.title}”: without WebGPU,` : 'Without WebGPU,'}</b>;
}

function RunNote({
  draftId,
  inList,
  step,
  block,
}: NoteProps & { step: FileStep; block: RunBlock }) {
  const key = `${formatSetup(block.setup)} ${block.attached}`;
  const { value: fate, error } = useLoaded(key, () => offlineFateOf(block));
  const [job, setJob] = useState<'measuring' | { failure: string | null }>({ failure: null });
  // Beside the editor, the preview asks the question before a long run.
  const isAsking = useRunner(({ state }) => state === 'confirming') && inList;
  const hasGpu = !useOnRecordings();
  if (!(fate ?? error) || (inList && fate === 'recording')) return null;
  const isStale = block.attached !== null && fate !== undefined && fate !== 'attached';
  function attach() {
    setJob('measuring');
    void attachRuns(draftId, block).then((failure) => setJob({ failure }));
  }
  return (
    <li className="row" data-offline={fate}>
      <output className="grow">
        <Lead step={step} inList={inList} />{' '}
        {fate ? FATES[fate] : `this run may not work. ${error}`}
        {isStale && ' The attached runs are of other settings.'}
        {fate === 'none' && !hasGpu && ' With WebGPU, you could attach your own runs.'}
      </output>
      {hasGpu && (
        <button type="button" className="compact" onClick={job === 'measuring' ? stop : attach}>
          {job === 'measuring'
            ? 'Stop measuring'
            : block.attached
              ? 'Attach again'
              : 'Attach my runs'}
        </button>
      )}
      {block.attached && (
        <button
          type="button"
          className="compact"
          onClick={() => setAttached(draftId, block, undefined)}
        >
          Remove the runs
        </button>
      )}
      {job === 'measuring'
        ? isAsking && <RunnerNotice />
        : job.failure && (
            <p role="alert" className="bad">
              {job.failure}
            </p>
          )}
    </li>
  );
}

/** What students with no WebGPU get from these steps, and the way to give them more. */
export function WithoutWebGpu({ steps, ...props }: NoteProps & { steps: readonly FileStep[] }) {
  const notes = steps.flatMap((step) =>
    step.blocks.filter(isTask).map((block) => {
      if (block.kind === 'run')
        return <RunNote key={block.id} {...props} step={step} block={block} />;
      return (
        block.kind === 'kernel' && (
          <Fragment key={block.id}>
            <li data-offline="none">
              <Lead step={step} inList={props.inList} /> a kernel can be written and handed in, but
              not checked or timed.
            </li>
            {!props.inList && <TrySolution block={block} />}
          </Fragment>
        )
      );
    }),
  );
  return <ul className="author-notes small">{notes}</ul>;
}
