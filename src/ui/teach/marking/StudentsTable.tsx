import { keyOfSender, type Sender } from '../../../marking/files/sender';
import { unreadSendersOf } from '../../../marking/roll';
import { countUnmarked, mostPointsOf, type Sheet } from '../../../marking/sheets';
import { latestOf } from '../../../marking/students';
import { useMarking } from '../../../state/marking/store';
import type { Class } from '../../../state/marking/use-class';
import { DataTable } from '../../charts/Figure';
import { AttemptDate, NameButton } from './StudentCells';

function Points({ sheet: { marks, total } }: { sheet: Sheet }) {
  return (
    <>
      {total ?? <span className="soft">{countUnmarked(marks)} to mark</span>}
      {marks.some(({ difference }) => difference) && (
        <p className="bad small">Their lesson differed from the key.</p>
      )}
    </>
  );
}

interface StudentsTableProps {
  theClass: Class;
  onOpen: (studentKey: string) => void;
}

const unreadRowOf = ({ name, id }: Sender) => [
  name || id,
  id,
  '–',
  <span key="points" className="bad">
    All that they sent was left out
  </span>,
];

export function StudentsTable({ theClass, onOpen }: StudentsTableProps) {
  const { students, sheets, key, strays } = theClass;
  const problems = useMarking((state) => state.problems);
  const unread = unreadSendersOf(students, [...problems, ...strays]);
  const sheetOf = new Map(sheets.map((sheet) => [sheet.student, sheet]));
  const rows = students.map((student) => {
    const sheet = sheetOf.get(student);
    const otherwise = latestOf(student, 'homework') ? '–' : 'No hand-in for this lesson';
    return [
      <NameButton key="name" student={student} onOpen={onOpen} />,
      student.id,
      <AttemptDate key="date" student={student} />,
      sheet ? <Points key="points" sheet={sheet} /> : otherwise,
    ];
  });
  return (
    <DataTable
      label="Students"
      columns={[
        'Student',
        'Id',
        'Latest attempt',
        key ? `Points of ${mostPointsOf(key)}` : 'Points',
      ]}
      rows={[...unread.map(unreadRowOf), ...rows]}
      rowKeys={[...unread.map(keyOfSender), ...students.map((student) => student.key)]}
    />
  );
}
