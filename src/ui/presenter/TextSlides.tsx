// The steps that need no run.
import { useState, type ReactNode } from 'react';
import { inShownOrder } from '../../lessons/answers';
import type { EstimateStep, ExplainStep, QuestionStep, StoryStep } from '../../lessons/types';
import { CodeView, plainLines } from '../code/CodeView';
import { LessonTable, Prose, Rich } from '../lessons/Prose';
import type { SlidesProps } from './place';
import { Stage } from './Stage';
import { Tally } from './Tally';

type TextStep = StoryStep | ExplainStep | QuestionStep | EstimateStep;

/** About what fits on a slide in large type, counting a table's row as a line of text. */
const SLIDE_CHARACTERS = 850;
const LINE_CHARACTERS = 90;

function proseSlides({ title, text, table }: TextStep): ReactNode[] {
  const rows = table ? table.rows.length + 2 : 0;
  if (!table || text.join('').length + rows * LINE_CHARACTERS <= SLIDE_CHARACTERS) {
    return text.length || table
      ? [<Prose key="all" title={title} text={text} table={table} />]
      : [];
  }
  return [
    <Prose key="text" title={title} text={text} />,
    <LessonTable key="table" table={table} />,
  ];
}

const Code = ({
  label,
  language,
  text,
}: {
  label: string;
  language: 'c' | 'python';
  text: string;
}) => <CodeView label={label} language={language} lines={plainLines(text)} />;

function Asking({ step, id, revealed }: { step: QuestionStep; id: string; revealed: boolean }) {
  const options = inShownOrder(step.question, step.options);
  return (
    <>
      {step.code && <Code label="The code in question" {...step.code} />}
      <h2>
        <Rich text={step.question} />
      </h2>
      <Tally
        id={id}
        answers={options.map(({ label }) => label)}
        right={revealed ? options.findIndex((option) => option.id === step.answer) : undefined}
        layout="column"
      />
      <p aria-live="polite">{revealed && <Rich text={step.why} />}</p>
    </>
  );
}

function slidesOf(step: TextStep, id: string): ReactNode[] {
  const prose = proseSlides(step);
  if (step.kind === 'story') return prose;
  if (step.kind === 'question') {
    return [
      ...prose,
      ...[false, true].map((revealed) => (
        <Asking key="ask" step={step} id={id} revealed={revealed} />
      )),
    ];
  }
  if (step.kind === 'estimate') {
    const question = <h2>{step.question}</h2>;
    return [
      ...prose.slice(0, -1),
      <>
        {prose.at(-1)}
        {question}
      </>,
      <>
        {step.table && <LessonTable table={step.table} />}
        {question}
        <p>{step.why}</p>
      </>,
    ];
  }
  const { language, before, after } = step.fix;
  const fix = Object.entries({ Before: before, After: after }).map(([title, text]) => (
    <div key={title}>
      <h2>{title}</h2>
      <Code label={`The code ${title.toLowerCase()} the fix`} language={language} text={text} />
    </div>
  ));
  return [
    ...prose,
    fix,
    <>
      <h2>In your own words</h2>
      <p>{step.prompt}</p>
    </>,
  ];
}

export function TextSlides({ step, id, place }: SlidesProps<TextStep>) {
  const [page, turn] = useState(0);
  const slides = slidesOf(step, id);
  const left = slides.length - 1 - page;
  const reveals = left === 1 && (step.kind === 'question' || step.kind === 'estimate');
  return (
    <Stage
      {...place}
      slide={String(page)}
      next={{
        label: reveals ? 'Reveal' : 'Next',
        act: left > 0 ? () => turn(page + 1) : place.skip,
      }}
      back={page > 0 ? () => turn(page - 1) : place.back}
    >
      <div className="stack slide-text">{slides[page]}</div>
    </Stage>
  );
}
