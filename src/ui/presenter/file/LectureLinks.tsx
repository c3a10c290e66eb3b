import { useMemo } from 'react';
import { READY_LECTURES } from '../../../lessons/ready-lectures';
import { formatPresentLink } from '../../../model/link/link';
import { formatMoment } from '../../../model/text/moment';
import { countOf } from '../../../model/text/units';
import { useDrafts } from '../../../state/writing/drafts';
import { headOf } from '../../../state/writing/read-lesson';

/** With more than this, the contents would not fit a slide. */
const DRAFTS_IN_VIEW = 4;

interface Lecture {
  id: string;
  title: string;
  /** Only a draft has this. */
  changedAtMs?: number;
}

const READY: Lecture[] = Array.from(READY_LECTURES, ([id, text]) => ({
  id,
  title: headOf(text).title,
}));

function LectureLink({ lecture, among }: { lecture: Lecture; among: Lecture[] }) {
  const { id, title, changedAtMs } = lecture;
  const hasTwin = among.some((other) => other !== lecture && other.title === title);
  return (
    <a className="button" href={formatPresentLink(id)}>
      {title || 'A lesson with no title'}
      {hasTwin && changedAtMs !== undefined && ` (your draft of ${formatMoment(changedAtMs)})`}
    </a>
  );
}

/** The lectures that ship with the lab, and the instructor's drafts, latest first. */
export function LectureLinks() {
  const drafts = useDrafts();
  const lectures = useMemo(
    () => [...READY, ...drafts.map((draft) => ({ ...draft, title: headOf(draft.text).title }))],
    [drafts],
  );
  const links = lectures.map((one) => <LectureLink key={one.id} lecture={one} among={lectures} />);
  const inView = READY.length + DRAFTS_IN_VIEW;
  const older = links.slice(inView);
  return (
    <>
      <nav className="contents" aria-label="Lectures and your drafts">
        {links.slice(0, inView)}
      </nav>
      {older.length > 0 && (
        <details>
          <summary>{countOf(older.length, 'older draft')}</summary>
          <div className="contents">{older}</div>
        </details>
      )}
    </>
  );
}
