import { stepsUnder } from '../../lessons/file/as-lesson';
import type { FileStep } from '../../lessons/file/types';
import type { FileLesson } from '../../lessons/types';
import { useDevice } from '../../state/instrument/device';
import { useLessons } from '../../state/lessons/store';
import { repliesUnder } from '../../state/room/file-replies';
import { Markdown } from '../homework/Markdown';
import { Menu } from '../shared/Menu';
import { CopyRoomCode } from './CopyRoomCode';

/** One control for all that stands under a heading, so that a homework has no button on each task. */
export function SectionRoomCodes({ lesson, section }: { lesson: FileLesson; section: FileStep }) {
  useLessons();
  const device = useDevice(({ known }) => known?.device);
  const replies = repliesUnder(lesson, stepsUnder(lesson, section), device);
  if (replies.length < 2) return <CopyRoomCode reply={replies[0] ?? null} />;
  return (
    <Menu label="Copy room code" face="Copy room code ▾">
      <p className="soft small">For a lecture’s chat or poll. Homework does not need it.</p>
      {replies.map((reply, i) => (
        <CopyRoomCode key={i} reply={reply}>
          <Markdown text={reply.question.words} inline />
        </CopyRoomCode>
      ))}
    </Menu>
  );
}
