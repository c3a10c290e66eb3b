import { describeRace, judgeRace } from '../analysis/race';
import type { Run } from '../model/run';

export const RACE_NAMES = ['the rival', 'yours'];

/** Judges a challenge that is won by winning a race. */
export function beatsRival(run: Run, rival: Run | undefined) {
  const { byClock, judge } = judgeRace(rival!, run);
  return {
    solved: judge !== null && byClock[judge].verdict === 'faster',
    text: describeRace([rival!, run], RACE_NAMES),
  };
}
