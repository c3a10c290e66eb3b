import { useId, useState, type ComponentProps } from 'react';
import { messageOf } from '../../model/input-error';

interface TextFieldProps extends Omit<ComponentProps<'input'>, 'value'> {
  text: string;
  /** Throws to refuse the text, which then stays in the field beside the reason. */
  onCommit: (text: string) => void;
}

/** A field that takes effect on Enter or on leaving it, never half-way through a number. */
export function TextField({ text, onCommit, ...rest }: TextFieldProps) {
  const errorId = useId();
  const [edit, setEdit] = useState<{ of: string; draft: string; error?: string } | null>(null);
  // A draft belongs to the value it was typed over, and goes when that changes some other way.
  const current = edit?.of === text ? edit : null;

  function commit() {
    if (!current) return;
    try {
      if (current.draft !== text) onCommit(current.draft);
      setEdit(null);
    } catch (error) {
      setEdit({ ...current, error: messageOf(error) });
    }
  }

  return (
    <>
      <input
        type="text"
        autoComplete="off"
        spellCheck={false}
        {...rest}
        value={current?.draft ?? text}
        aria-invalid={current?.error ? true : undefined}
        aria-errormessage={current?.error && errorId}
        onChange={({ target }) => setEdit({ of: text, draft: target.value })}
        onBlur={commit}
        onKeyDown={({ key }) => {
          if (key === 'Enter') commit();
          if (key === 'Escape') setEdit(null);
        }}
      />
      {current?.error && (
        <p id={errorId} role="alert" className="field-error">
          {current.error}
        </p>
      )}
    </>
  );
}
