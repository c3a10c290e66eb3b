// All that stands under one heading of a lesson file.
import { useState } from 'react';
import { stepsUnder } from '../../lessons/file/as-lesson';
import type { FileStep } from '../../lessons/file/types';
import type { FileLesson, Step } from '../../lessons/types';
import { reset, useRunner } from '../../state/instrument/runner';
import type { Place, Scope } from '../../state/lessons/store';
import { HasTheRunner } from '../controls/RunButton';
import { StepFigure } from '../figures/StepFigure';
import { BuiltInStep } from '../lessons/BuiltInStep';
import { isPlaying, usePlayer, type PlayerProps } from '../lessons/usePlayer';
import { Played } from '../primer/PrimerPage';
import { Boundary } from '../shared/Boundary';
import { lazyPart } from '../shared/lazyPart';
import { ChoiceTask } from './ChoiceTask';
import { Markdown } from './Markdown';
import { NumberTask } from './NumberTask';
import { Points } from './Question';
import { RunTask, RunWaits } from './RunTask';
import { WrittenTask } from './WrittenTask';
import '../lessons/lessons.css';
import './homework.css';

const KernelStepTask = lazyPart(async () => (await import('./KernelStepTask')).KernelStepTask);

function Block({ player }: PlayerProps<Step>) {
  const { block } = player.step;
  if (isPlaying(player, 'prose')) return <Markdown text={player.step.markdown} />;
  if (isPlaying(player, 'run')) return <RunTask player={player} />;
  if (isPlaying(player, 'choice')) return <ChoiceTask player={player} />;
  if (isPlaying(player, 'number')) return <NumberTask player={player} />;
  if (isPlaying(player, 'written')) return <WrittenTask player={player} />;
  if (isPlaying(player, 'kernel')) return <KernelStepTask player={player} />;
  if (block?.kind === 'figure') return <StepFigure id={block.figure} />;
  return (
    <div className="stack">
      {block?.kind === 'use' && <Points block={block} />}
      {isPlaying(player, 'story') && player.step.scene ? (
        <Played player={player} />
      ) : (
        <BuiltInStep player={player} />
      )}
    </div>
  );
}

/** A run says for itself that it waits, in the place of its button. */
function BlockBody(place: Place) {
  const player = usePlayer(place);
  const waits = player.awaited !== undefined && place.step.kind !== 'run';
  return (
    <>
      {waits && <RunWaits />}
      <fieldset role="presentation" disabled={waits}>
        <Block player={player} />
      </fieldset>
    </>
  );
}

const runsAtOnce = (step: Step) => step.kind === 'story' && step.scene === 'real-gpu';

const canRun = (step: Step) =>
  ['run', 'kernel', 'experiment', 'challenge'].includes(step.kind) || runsAtOnce(step);

export const elementIdOf = ({ id }: Pick<Step, 'id'>): string => `block-${id}`;

interface SectionBodyProps {
  scope: Scope;
  lesson: FileLesson;
  section: FileStep;
}

/** There is one runner, and it belongs to the block that was last used. The others wait while it works. */
export function SectionBody({ scope, lesson, section }: SectionBodyProps) {
  const steps = stepsUnder(lesson, section);
  const [usedId, setUsedId] = useState<string>();
  const runnable = steps.filter(canRun);
  const owner =
    runnable.find(({ id }) => id === usedId) ?? runnable.find(runsAtOnce) ?? runnable[0];
  const state = useRunner((runner) => runner.state);
  const isWorking = ['running', 'stopping', 'confirming'].includes(state);
  const bringsTheTitle = steps[0]?.block?.kind === 'use' && steps[0].title === section.title;
  function claim(step: Step) {
    if (!canRun(step) || step === owner || isWorking) return;
    if (state === 'failed') reset();
    setUsedId(step.id);
  }
  return (
    <div className="stack lesson homework-section">
      {!bringsTheTitle && <h2>{section.title}</h2>}
      {steps.map((step) => (
        <fieldset
          key={step.id}
          id={elementIdOf(step)}
          role="presentation"
          data-block={step.block?.kind}
          disabled={isWorking && canRun(step) && step !== owner}
          onFocusCapture={() => claim(step)}
          onClickCapture={() => claim(step)}
        >
          <HasTheRunner value={step === owner}>
            <Boundary name="This part of the lesson" resetOn={step}>
              <BlockBody scope={scope} lesson={lesson} step={step} />
            </Boundary>
          </HasTheRunner>
        </fieldset>
      ))}
    </div>
  );
}
