import type { Lesson, Step } from '../../lessons/types';
import { isPlaying } from '../lessons/usePlayer';
import { PrimerSlide } from '../primer/PrimerSlide';
import { ChallengeSlides } from './ChallengeSlides';
import { ExperimentSlides } from './ExperimentSlides';
import { FigureSlide } from './FigureSlide';
import { LabSlides } from './LabSlides';
import { StepStage } from './StepStage';
import { TextSlide } from './TextSlides';
import { useLecturePlayer } from './useLecturePlayer';

/** One step of any lesson, as a lecture shows it. */
export function Slides({ lesson, step }: { lesson: Lesson; step: Step }) {
  const player = useLecturePlayer(lesson, step);
  if (player.slide === 'figure' && step.figure) {
    return (
      <StepStage player={player}>
        <FigureSlide id={step.figure} />
      </StepStage>
    );
  }
  if (isPlaying(player, 'experiment')) return <ExperimentSlides player={player} />;
  if (isPlaying(player, 'challenge')) return <ChallengeSlides player={player} />;
  if (isPlaying(player, 'lab')) return <LabSlides player={player} />;
  if (isPlaying(player, 'story') && player.step.scene)
    return <PrimerSlide key={player.key} player={player} scene={player.step.scene} />;
  return (
    <StepStage player={player}>
      <div className="stack slide-text">
        <TextSlide player={player} />
      </div>
    </StepStage>
  );
}
