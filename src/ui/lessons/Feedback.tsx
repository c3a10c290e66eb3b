import type { ReactNode } from 'react';

const MARKS = { right: '✓', wrong: '✗', open: '?' };

interface FeedbackProps {
  result: keyof typeof MARKS;
  title: string;
  children: ReactNode;
}

export function Feedback({ result, title, children }: FeedbackProps) {
  return (
    <div className="feedback stack" data-result={result}>
      <b>
        <span aria-hidden>{MARKS[result]} </span>
        {title}
      </b>
      {children}
    </div>
  );
}
