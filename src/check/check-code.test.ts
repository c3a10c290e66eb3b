import { expect, test } from 'vitest';
import { applyFix } from './apply-fix';
import { checkCode } from './check-code';

const CODE = `import time, torch

a = torch.rand(4096, 4096, device="cuda")
for _ in range(5):
    a @ a
torch.cuda.synchronize()

t0 = time.perf_counter()
for _ in range(100):
    c = a @ a
    log_step()
ms = (time.perf_counter() - t0) * 1e3
print(c[0, 0].item(), ms)
`;

test('each line is marked with what it does', async () => {
  const { api, marks } = await checkCode(CODE);
  expect(api).toBe('pytorch');
  expect(marks.map(({ line, label }) => `${line} ${label}`)).toEqual([
    '3 launch',
    '5 warm-up',
    '6 waits',
    '8 stopwatch starts',
    '10 launch × 100',
    '11 unknown call',
    '12 stopwatch stops',
    '13 waits, too late',
  ]);
});

test('a mistake names its lines and lesson, and its steps are given as written and as fixed', async () => {
  const [stopwatch] = (await checkCode(CODE)).stopwatches;
  expect(stopwatch).toMatchObject({
    startLine: 8,
    stopLine: 12,
    clock: 'wall',
    headline: 'It times 100 launches, and not the work.',
    mistakes: [
      {
        id: 'no-wait',
        line: 12,
        lesson: 'launch-only',
        message: expect.stringMatching(/Line 10.*item.*line 13/),
      },
    ],
    steps: {
      written: 'loop:5,launch,end,sync,start,loop:100,launch,end,stop,sync',
      fixed: 'loop:5,launch,end,sync,start,loop:100,launch,end,sync,stop,sync',
    },
  });
});

test('the steps say when a loop’s count is a guess', async () => {
  const guessIn = async (code) => (await checkCode(code)).stopwatches[0].steps.guessedTurns;
  expect(await guessIn(CODE)).toBeUndefined();
  expect(await guessIn(CODE.replace('range(100)', 'loader'))).toBe(10);
  expect(await guessIn(CODE.replace('c = a @ a', 'for b in loader: c = a @ b'))).toBe(10);
});

test('fixed code is told that it is sound, and what was checked', async () => {
  const fixed = applyFix(CODE, (await checkCode(CODE)).mistakes[0].fix);
  expect(fixed).toContain('    log_step()\ntorch.cuda.synchronize()\nms =');
  const [{ verdict, checked, assumptions }] = (await checkCode(fixed)).stopwatches;
  expect(verdict).toBe('sound');
  expect(checked.join(' ')).toMatch(/line 12 waits.*elapsed time.*warm-up.*milliseconds/);
  expect(assumptions).toEqual([]);
});

test('an answer about an unseen call changes the verdict, and can be taken back', async () => {
  const [asked] = (await checkCode(CODE)).stopwatches;
  expect(asked.assumptions).toMatchObject([
    { call: 'log_step', line: 11, assumed: 'neither', answered: false },
  ]);
  const [answered] = (await checkCode(CODE, { answers: { log_step: 'waits' } })).stopwatches;
  expect(answered).toMatchObject({
    verdict: 'sound',
    assumptions: [{ call: 'log_step', assumed: 'waits', answered: true }],
  });
});

test('an unseen call is accused only once the user says that it launches', async () => {
  const code = 'double t = omp_get_wtime();\nstep(grid);\nt = omp_get_wtime() - t;';
  const verdict = async (answers) =>
    (await checkCode(code, { api: 'cuda', answers })).stopwatches[0].verdict;
  expect(await verdict({})).toBe('unsure');
  expect(await verdict({ step: 'launches' })).toBe('mistaken');
  expect(await verdict({ step: 'neither' })).toBe('host-only');
});

test('code with no stopwatch is told so', async () => {
  expect((await checkCode('x = torch.ones(3).cuda()')).summary).toMatch(/no stopwatch/);
});
