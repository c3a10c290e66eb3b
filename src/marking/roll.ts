// Which of the loaded files count, and whose they are.
import { withAuthorship } from '../lessons/authorship';
import type { LabWork } from '../lessons/class';
import { quote } from '../model/text/input-error';
import { fileNameOf, type ClassFile, type Decision } from './files/class-file';
import type { Problem } from './files/intake';
import { keyOfSender, senderOf, type Sender } from './files/sender';
import { addTo, latestOf, studentsOf, type Student } from './students';

export interface LessonName {
  id: string;
  title: string;
}

/** The lesson that most of the hand-ins are for. */
export function commonLessonOf(files: readonly ClassFile[]): LessonName | null {
  const lessons = new Map<string, Set<LessonName>>();
  for (const { work } of files)
    if (work.kind === 'homework') addTo(lessons, work.handIn.lesson.id, { ...work.handIn.lesson });
  const [[first = null] = []] = [...lessons.values()].sort((a, b) => b.size - a.size);
  return first;
}

export interface Roll {
  students: Student[];
  removed: ClassFile[];
  /** Hand-ins for other lessons. */
  strays: (Problem & { id: string })[];
}

export function rollOf(
  files: readonly ClassFile[],
  decisions: Record<string, Decision>,
  lesson: LessonName | null,
): Roll {
  const [counted, removed, strays]: [ClassFile[], ClassFile[], Roll['strays']] = [[], [], []];
  for (const file of files) {
    const theirs = file.work.kind === 'homework' ? file.work.handIn.lesson : null;
    if (decisions[file.id]?.isRemoved) removed.push(file);
    else if (theirs && lesson && theirs.id !== lesson.id) {
      const reason = `It is for another lesson, ${quote(theirs.title)}, whose id is ${quote(theirs.id)} and not ${quote(lesson.id)}.`;
      strays.push({ id: file.id, path: file.path, reason });
    } else counted.push(file);
  }
  return { students: studentsOf(counted, decisions), removed, strays };
}

/** Those whom a course site names as senders, but who have no file that counts. */
export function unreadSendersOf(
  students: readonly Student[],
  leftOut: readonly Problem[],
): Sender[] {
  const senders = leftOut.flatMap(({ path }) => senderOf(path) ?? []);
  const byKey = new Map(senders.map((sender) => [keyOfSender(sender), sender]));
  for (const { keys, files } of students) {
    for (const key of keys) byKey.delete(key);
    // Gradescope's list replaces the id that a file's path gives.
    for (const sender of files.flatMap(({ path }) => senderOf(path) ?? []))
      byKey.delete(keyOfSender(sender));
  }
  return [...byKey.values()];
}

/** Each student's latest hand-in for the built-in lessons, with their latest run file. */
export function labWorkOf(students: readonly Student[]): LabWork[] {
  const works = students.flatMap((student): LabWork[] => {
    const [lessonsFile, runFile] = [latestOf(student, 'lessons'), latestOf(student, 'runs')];
    const file = lessonsFile ?? runFile;
    if (!file) return [];
    const handIn = lessonsFile?.work.handIn ?? null;
    const runs = [
      ...(handIn?.lessons ?? []).flatMap(({ items }) =>
        items.flatMap((item) => item.runs.map(({ run }) => run)),
      ),
      ...(runFile?.work.runs ?? []),
    ];
    const device =
      handIn?.on?.device ?? runs.findLast(({ source }) => source === 'live')?.device ?? null;
    const { key, name } = student;
    const raced = runFile?.work.raced;
    return [{ key, name, fileName: fileNameOf(file), device, handIn, runs, raced }];
  });
  return withAuthorship(works);
}
