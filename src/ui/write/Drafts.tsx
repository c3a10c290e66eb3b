import { formatMoment } from '../../model/text/moment';
import {
  chooseDraft,
  deleteDraft,
  eraseDraft,
  openAsDraft,
  restoreDraft,
} from '../../state/writing/drafts';
import { useDeletedDrafts, useDrafts, type LessonDraft } from '../../state/writing/drafts';
import { startBlankLesson } from '../../state/writing/editing';
import { headOf } from '../../state/writing/read-lesson';
import { READY_LESSONS } from '../../state/writing/templates';
import { FilePicker } from '../shared/FilePicker';

function DraftRow({ draft: { id, text, changedAtMs, isDeleted } }: { draft: LessonDraft }) {
  const { title } = headOf(text);
  const action = (label: string, act: (id: string) => void) => (
    <button
      type="button"
      className="compact"
      aria-label={`${label}: ${title}`}
      onClick={() => act(id)}
    >
      {label}
    </button>
  );
  const erase = () => confirm(`Erase “${title}”? This cannot be undone.`) && eraseDraft(id);
  return (
    <li className="row">
      <span className="grow">
        {isDeleted ? <s>{title}</s> : <b>{title}</b>}{' '}
        <span className="soft small">
          {isDeleted ? 'Deleted' : `Changed ${formatMoment(changedAtMs)}`}
        </span>
      </span>
      {isDeleted ? action('Restore', restoreDraft) : action('Open', chooseDraft)}
      {isDeleted ? action('Erase', erase) : action('Delete', deleteDraft)}
    </li>
  );
}

/** The instructor's lessons, and the ways to start another. */
export function Drafts({ onFiles }: { onFiles: (files: File[]) => void }) {
  const all = [...useDrafts(), ...useDeletedDrafts()].toSorted(
    (a, b) => b.changedAtMs - a.changedAtMs,
  );
  return (
    <>
      <header>
        <h1>Write a lesson</h1>
        <p className="soft">
          A lesson is one Markdown file, with your questions, runs and kernel tasks. The same file
          is the homework, its marking key and the slides.
        </p>
      </header>
      <section className="card stack">
        <h2>Start one</h2>
        <div className="row">
          <button type="button" className="primary" onClick={startBlankLesson}>
            Start a blank lesson
          </button>
          <FilePicker accept=".md,.markdown,.txt,text/markdown" multiple onFiles={onFiles}>
            Open a file
          </FilePicker>
          <span className="soft">You can also drop a file here.</span>
        </div>
        <div className="row" role="group" aria-label="Ready lessons">
          <span>Or change a ready one:</span>
          {READY_LESSONS.map(({ title, text }) => (
            <button key={title} type="button" onClick={() => openAsDraft(text)}>
              {title}
            </button>
          ))}
        </div>
      </section>
      {all.length > 0 && (
        <section className="card stack">
          <h2>Your lessons</h2>
          <ul className="draft-list">
            {all.map((draft) => (
              <DraftRow key={draft.id} draft={draft} />
            ))}
          </ul>
          <p className="soft small">
            They are saved in this browser only. Download one to keep it, or to take it elsewhere.
          </p>
        </section>
      )}
    </>
  );
}
