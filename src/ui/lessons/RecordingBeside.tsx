import { runsTable } from '../../lessons/runs-table';
import type { ChallengeStep, ExperimentStep, TrialRun } from '../../lessons/types';
import { challengeVerdictOf, verdictOf } from '../../lessons/verdict';
import { trialsOfList } from '../../lessons/version-1-trials';
import { deviceName } from '../../model/device/device-name';
import { takeOf } from '../../state/lessons/lesson-measure';
import { FoldedCard } from '../shared/FoldedCard';
import { useRecorded } from '../shared/useRecorded';
import { LessonTable } from './Prose';
import type { PlayerProps } from './usePlayer';

interface BesideProps extends PlayerProps<ExperimentStep | ChallengeStep> {
  mine: TrialRun[];
}

function Tables({ player: { step, recordingKey: key }, mine }: BesideProps) {
  const { recording, error } = useRecorded(key);
  if (!recording) return <p role={error && 'alert'}>{error ?? 'Loading…'}</p>;
  const isExperiment = step.kind === 'experiment';
  const trials = trialsOfList(key, takeOf(recording, isExperiment ? 'trials' : 'solution'));
  const named = trials.map((trial) =>
    trial.id === 'yours' ? { ...trial, name: 'One solution' } : trial,
  );
  return (
    <div className="stack" data-beside="recorded">
      <p>
        <b>On {deviceName(trials[0]!.run.device)}:</b>{' '}
        {isExperiment ? verdictOf(step, trials).evidence : challengeVerdictOf(step, trials).text}{' '}
        Each device gets a size that suits it, so compare the pattern and not the times.
      </p>
      <LessonTable table={runsTable(named)} />
      <LessonTable table={runsTable(mine)} />
    </div>
  );
}

/** The same step on the recording's GPU. */
export function RecordingBeside(props: BesideProps) {
  return (
    <FoldedCard title="Show the recording beside my run">
      <Tables {...props} />
    </FoldedCard>
  );
}
