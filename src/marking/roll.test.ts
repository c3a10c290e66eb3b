import { expect, test } from 'vitest';
import { RECORDINGS } from '../formats/recorded.test-data';
import { writeRunFile } from '../formats/run-file';
import { kernelsOf, speedOf } from '../lessons/class';
import { classOf } from './class.test-data';
import { labWorkOf, unreadSendersOf } from './roll';

const [recorded] = RECORDINGS['lab-matmul'].find(({ runs }) => runs.length === 2).runs;
const runOf = (kernel) => ({
  ...recorded,
  id: crypto.randomUUID(),
  source: 'live',
  scenario: { ...recorded.scenario, kernel },
});

/** Each student as the kernels that they ran: one alone, or the two sides of a race. */
async function rankedBy(...files) {
  const texts = files.map(([a, b]) =>
    writeRunFile({
      runs: [{ label: '', run: runOf(a) }],
      sweep: null,
      race: b ? [runOf(a), runOf(b)] : null,
    }),
  );
  const { problems, ...roll } = await classOf(
    Object.fromEntries(texts.map((text, i) => [`${i}.json`, text])),
  );
  const students = labWorkOf(roll.students);
  expect(problems).toEqual([]);
  const [first] = kernelsOf(students);
  return students.map((student) => speedOf(student, first)?.run.scenario.kernel ?? null);
}

test('students who raced a link’s starter are ranked by their own kernels, on either side', async () => {
  expect(
    await rankedBy(['own-a', 'own-start'], ['own-start', 'own-b'], ['own-c'], ['own-start']),
  ).toEqual(['own-a', 'own-b', 'own-c', null]);
});

test('one file alone is ranked by side A', async () => {
  expect(await rankedBy(['own-a', 'own-start'])).toEqual(['own-a']);
});

test('a starter that is one of the lab’s kernels does not come first either', async () => {
  expect(await rankedBy(['own-a', 'naive'], ['naive', 'own-b'])).toEqual(['own-a', 'own-b']);
});

test('one student’s own kernel does not displace the kernel that the class ran', async () => {
  expect(await rankedBy(['naive'], ['naive'], ['own-a', 'naive'])).toEqual(Array(3).fill('naive'));
});

test('a student is named once if all that they sent was left out, and not if some of it counts', async () => {
  const { students, problems } = await classOf({
    'okaforada_4101_90017_lab.json': writeRunFile({ runs: [{ label: '', run: runOf('naive') }] }),
    'okaforada_4101_90018_notes.pdf': '%PDF',
    'lindbo_4102_90019_lab.json': '{"format":',
    'lindbo_4102_90020_notes.pdf': '%PDF',
    'notes.pdf': '%PDF',
  });
  expect(problems).toHaveLength(4);
  expect(unreadSendersOf(students, problems)).toMatchObject([{ id: '4102', name: 'lindbo' }]);
});
