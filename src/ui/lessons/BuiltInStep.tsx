import type { Step } from '../../lessons/types';
import { Challenge } from './Challenge';
import { Experiment } from './Experiment';
import { Estimate, Explain, Question, Story } from './TextSteps';
import { isPlaying, type PlayerProps } from './usePlayer';

/** A step of a built-in lesson, on that lesson's page or in a lesson file that borrows it. */
export function BuiltInStep({ player }: PlayerProps<Step>) {
  if (isPlaying(player, 'story')) return <Story player={player} />;
  if (isPlaying(player, 'experiment')) return <Experiment player={player} />;
  if (isPlaying(player, 'estimate')) return <Estimate player={player} />;
  if (isPlaying(player, 'explain')) return <Explain player={player} />;
  if (isPlaying(player, 'challenge')) return <Challenge player={player} />;
  return isPlaying(player, 'question') && <Question player={player} />;
}
