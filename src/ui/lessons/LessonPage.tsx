import { useState } from 'react';
import { LESSONS } from '../../lessons';
import { isDone, stepKey, wouldSpoil } from '../../lessons/answers';
import type { Lesson, Step } from '../../lessons/types';
import { formatLessonLink } from '../../model/link/link';
import { useLessons } from '../../state/lessons/store';
import { replyAt } from '../../state/room/asked';
import { CopyRoomCode } from '../room/CopyRoomCode';
import { usePageTitle } from '../shared/usePageTitle';
import { BuiltInStep } from './BuiltInStep';
import { LabLink } from './LabLink';
import { ResetButton } from './ResetButton';
import { usePlayer, type PlayerProps } from './usePlayer';

function StepBody({ player }: PlayerProps<Step>) {
  const { lesson, step } = player;
  const spoiled = useLessons(({ answers }) => wouldSpoil(lesson, step, answers));
  const [anyway, setAnyway] = useState(false);
  if (spoiled && !anyway) {
    return (
      <section className="card stack reading-column">
        <h2>Guess first</h2>
        <p>
          This step could give away the answer to "{spoiled.title}". You will learn more if you make
          a prediction there first.
        </p>
        <div className="row">
          <a className="button primary" href={formatLessonLink(lesson.id, spoiled.id)}>
            Go to "{spoiled.title}"
          </a>
          <button type="button" onClick={() => setAnyway(true)}>
            Show this step anyway
          </button>
        </div>
      </section>
    );
  }
  return <BuiltInStep player={player} />;
}

export function LessonPage({ lesson, step }: { lesson: Lesson; step: Step }) {
  const player = usePlayer({ scope: 'learner', lesson, step });
  const answers = useLessons((lessons) => lessons.answers);
  usePageTitle(`${step.title} · ${lesson.title}`);
  const index = lesson.steps.indexOf(step);
  const nextLesson = LESSONS[LESSONS.findIndex(({ id }) => id === lesson.id) + 1];
  const isLast = index === lesson.steps.length - 1;
  return (
    <div className="page lesson">
      <div className="row">
        <h1 className="grow">{lesson.title}</h1>
        <CopyRoomCode reply={replyAt(player)} />
        <LabLink lesson={lesson} step={step} />
        <ResetButton lessonId={lesson.id} />
      </div>
      <nav className="row" aria-label="Steps">
        <ol className="steps">
          {lesson.steps.map((one, i) => (
            <li key={one.id}>
              <a
                href={formatLessonLink(lesson.id, one.id)}
                aria-current={one === step ? 'step' : undefined}
              >
                {i + 1}. {one.title}
                {isDone(one, answers[stepKey(lesson, one)]) && (
                  <span role="img" aria-label="done">
                    {' '}
                    ✓
                  </span>
                )}
              </a>
            </li>
          ))}
        </ol>
        <a className="button" href={player.before ?? formatLessonLink()}>
          Back
        </a>
        <a className="button primary" href={player.after}>
          {isLast ? `Next: ${nextLesson?.title ?? 'the checklist'}` : 'Next'}
        </a>
      </nav>
      <output className="unseen">
        Step {index + 1} of {lesson.steps.length}: {step.title}
      </output>
      <StepBody key={player.key} player={player} />
    </div>
  );
}
