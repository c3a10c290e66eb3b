// What a stopwatch's re-enactment runs, and which of the lab's clocks stands for the user's.
import { MISTAKES, type ClockKind, type MistakeId, type Stopwatch } from '../../check/report';
import { parseSetup } from '../../model/link/link';
import type { Scenario } from '../../model/scenario/scenario';

/** Why running the steps would look the same with and without each of these mistakes. */
const CANNOT_SHOW: Partial<Record<MistakeId, string>> = {
  units: 'the mistake is in the arithmetic after the clock is read',
  'event-not-ready': 'the lab always waits for a timestamp before it reads it',
};

const LAUNCH_MS = 5;
/** A matrix multiply's work grows faster than its data, so only a small one lets a copy stand out. */
const LAUNCH_BESIDE_COPY_MS = 0.5;

export interface Side {
  title: string;
  steps: string;
  clock: ClockKind;
}

export interface Script {
  /** As written, and then as fixed if that differs. */
  sides: Side[];
  /** A sentence for each kind of mistake that the sides do not show. */
  unshown: string[];
  /** False if there are mistakes and none would show, as the bars could be taken for an acquittal. */
  isWorthRunning: boolean;
  /** How long one launch of the lab's kernel should take. */
  launchMs: number;
  /** The count that a loop gets where the code gives none. */
  guessedTurns?: number;
}

/** Null for a stopwatch with no GPU work. */
export function scriptOf({ steps, clock, mistakes }: Stopwatch): Script | null {
  if (!steps) return null;
  const ids = [...new Set(mistakes.map(({ id }) => id))];
  const whyUnshown = (id: MistakeId) =>
    CANNOT_SHOW[id] ??
    (id !== 'cpu-clock' && (steps.fixed ?? steps.written) === steps.written
      ? 'mending it changes none of the steps that the lab can run'
      : null);
  const showsAny = ids.some((id) => !whyUnshown(id));
  const fixed: Side = {
    title: 'With the fix',
    steps: steps.fixed ?? steps.written,
    clock: ids.includes('cpu-clock') ? 'wall' : clock,
  };
  return {
    sides: [
      { title: 'As you wrote it', steps: steps.written, clock },
      ...(showsAny ? [fixed] : []),
    ],
    unshown: ids
      .filter(whyUnshown)
      .map((id) => `A run cannot show “${MISTAKES[id].title}”, because ${whyUnshown(id)}.`),
    isWorthRunning: ids.length === 0 || showsAny,
    launchMs: ids.includes('copy-inside') ? LAUNCH_BESIDE_COPY_MS : LAUNCH_MS,
    guessedTurns: steps.guessedTurns,
  };
}

export const keyOf = ({ sides }: Script): string => JSON.stringify(sides);

const COUNT = /\b(loop|launch(?:@2)?):(\d+)/g;

/** Ever lower limits on each count, to try in turn until the work suits the device. */
const LIMITS = [Infinity, 1000, 300, 100, 30, 10, 3, 1];

export interface Casting {
  /** One for each side. */
  scenarios: Scenario[];
  /** The limit that was put on every count. Null if the counts are the code's. */
  loweredTo: number | null;
}

/** The ways to run a script in the lab, from the most faithful to the shortest. There may be none. */
export function castingsOf({ sides }: Script): Casting[] {
  const counts = sides.flatMap(({ steps }) =>
    [...steps.matchAll(COUNT)].map(([, , n]) => Number(n)),
  );
  const largest = Math.max(1, ...counts);
  return LIMITS.filter((limit) => limit === Infinity || limit < largest).flatMap((limit) => {
    const limited = (steps: string) =>
      steps.replace(COUNT, (_, step: string, n: string) => `${step}:${Math.min(limit, Number(n))}`);
    try {
      const scenarios = sides.map(({ steps }) => parseSetup(`steps=${limited(steps)}`).scenario);
      return { scenarios, loweredTo: limit < largest ? limit : null };
    } catch {
      // These counts are more than any link may ask for.
      return [];
    }
  });
}
