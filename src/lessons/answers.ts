import * as v from 'valibot';
import type { Lesson, Option, Step } from './types';

/** What a learner did at one step. */
export const answerSchema = v.object({
  /** The first option chosen, or the first estimate in ms. It stays until the lesson is reset. */
  first: v.optional(v.string()),
  /** The latest try, where a step allows several. */
  last: v.optional(v.string()),
  note: v.optional(v.string()),
  /** A story was read, an experiment run, or a challenge solved. */
  done: v.optional(v.boolean()),
});
export type Answer = v.InferOutput<typeof answerSchema>;

/** By `stepKey`. */
export type Answers = Record<string, Answer>;

export const stepKey = (lesson: Lesson, step: Step): string => `${lesson.id}/${step.id}`;

export function isDone(step: Step, answer: Answer = {}): boolean {
  if (step.kind === 'explain') return Boolean(answer.note?.trim());
  return step.kind === 'question' || step.kind === 'estimate'
    ? answer.first !== undefined
    : Boolean(answer.done);
}

export const countDone = (lesson: Lesson, answers: Answers): number =>
  lesson.steps.filter((step) => isDone(step, answers[stepKey(lesson, step)])).length;

/** An earlier experiment that has no prediction yet, and whose answer this step could give away. */
export const wouldSpoil = (lesson: Lesson, step: Step, answers: Answers): Step | undefined =>
  lesson.steps
    .slice(0, lesson.steps.indexOf(step))
    .find(
      (earlier) =>
        earlier.kind === 'experiment' && answers[stepKey(lesson, earlier)]?.first === undefined,
    );

/**
 * Authors tend to put the true option in the middle. Turning the list by the question's length
 * hides that, and still gives a whole class the same order.
 */
export function inShownOrder(question: string, options: Option[]): Option[] {
  const turn = question.length % options.length;
  return [...options.slice(turn), ...options.slice(0, turn)];
}
