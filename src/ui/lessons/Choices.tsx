import { useId, useState } from 'react';
import { inShownOrder } from '../../lessons/answers';
import type { Option } from '../../lessons/types';
import { Rich } from './Prose';

interface ChoicesProps {
  question: string;
  options: Option[];
  /** The choice already made, if there is one. */
  chosen?: string;
  submitLabel: string;
  onSubmit: (id: string) => void;
}

export function Choices({ question, options, chosen, submitLabel, onSubmit }: ChoicesProps) {
  const name = useId();
  const [picked, pick] = useState(chosen);
  return (
    <form
      className="stack"
      onSubmit={(event) => {
        event.preventDefault();
        if (picked) onSubmit(picked);
      }}
    >
      <fieldset className="choices">
        <legend>
          <Rich text={question} />
        </legend>
        {inShownOrder(question, options).map(({ id, label }) => (
          <label key={id}>
            <input
              type="radio"
              name={name}
              value={id}
              checked={picked === id}
              onChange={() => pick(id)}
            />
            {label}
          </label>
        ))}
      </fieldset>
      <button type="submit" className="primary" disabled={!picked}>
        {submitLabel}
      </button>
    </form>
  );
}
