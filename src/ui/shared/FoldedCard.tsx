import { useState, type ReactNode } from 'react';
import { Boundary } from './Boundary';

/** A folded card whose content is not rendered, and so fetches nothing, until it is opened. */
export function FoldedCard({ title, children }: { title: string; children: ReactNode }) {
  const [open, setOpen] = useState(false);
  return (
    <details className="card" onToggle={({ currentTarget }) => setOpen(currentTarget.open)}>
      <summary>{title}</summary>
      <Boundary name="This card">{open && children}</Boundary>
    </details>
  );
}
