// What every table of the class says about a student.
import { dateMsOf, type ClassFile } from '../../../marking/files/class-file';
import { attemptOf, type Student } from '../../../marking/students';
import { formatMoment } from '../../../model/text/moment';

export function FileDate({ file }: { file: ClassFile }) {
  const dateMs = dateMsOf(file);
  return (
    <>
      {dateMs === null ? 'No date' : formatMoment(dateMs)}
      {file.sender?.isLate && <b className="bad"> Late</b>}
    </>
  );
}

export function AttemptDate({ student }: { student: Student }) {
  const file = attemptOf(student);
  const count = student.files.filter(({ work }) => work.kind === file.work.kind).length;
  return (
    <>
      <FileDate file={file} />
      {count > 1 && <span className="soft"> ({count} attempts)</span>}
    </>
  );
}

interface NameButtonProps {
  student: Student;
  onOpen: (studentKey: string) => void;
}

export function NameButton({ student, onOpen }: NameButtonProps) {
  return (
    <>
      <button type="button" className="compact" onClick={() => onOpen(student.key)}>
        {student.name}
      </button>
      {student.doubts.map((doubt) => (
        <p key={doubt} className="bad small">
          {doubt}
        </p>
      ))}
    </>
  );
}
