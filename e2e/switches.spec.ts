import { expect, msIn, test } from './support/lab';
import { watchCreations } from './support/shims.mjs';

const WORK = 'size=10ms&repeats=3';

const phases = async (lab) =>
  Object.fromEntries(
    (await lab.table('Timeline')).map(([, what, , length]) => [what, msIn(length)]),
  );

test('a backlog is counted by the stopwatch and not by GPU time, until its button clears it', async ({
  lab,
}) => {
  const { wall, gpu } = await lab.run(`${WORK}&iterations=2&backlog=20`);
  expect(wall).toBeGreaterThan(3 * gpu);
  expect((await lab.findings())[0]).toBe('earlier-work');
  await lab.button('Start with an empty queue').click();
  expect(await lab.settle()).toBe('done');
  expect((await lab.readings()).wall).toBeLessThan(wall / 2.5);
  expect(await lab.findings()).not.toContain('earlier-work');
});

test('a download with no sync before it does the waiting', async ({ lab }) => {
  const { wall, gpu } = await lab.run(`${WORK}&sync=none&include=download`);
  expect(wall).toBeGreaterThan(0.95 * gpu);
  expect((await phases(lab)).downloading).toBeGreaterThan(gpu / 2);
  expect(await lab.findings()).toContain('download-absorbed-wait');
});

test('host work overlaps the kernels', async ({ lab }) => {
  const { cpu, wall, gpu } = await lab.run(`${WORK}&hostwork=80`);
  expect(cpu).toBeGreaterThanOrEqual(80);
  expect(wall).toBeLessThan(0.9 * (cpu + gpu));
  expect(await lab.findings()).toContain('overlap');
});

test('every stage of an end-to-end run is inside the stopwatch, and the output still checks', async ({
  lab,
}) => {
  const { wall, gpu } = await lab.run(
    'size=32&iterations=1&repeats=1&include=device,download&submit=one',
  );
  const stages = [
    'opening the device',
    'allocating',
    'compiling',
    'uploading',
    'submitting the batch',
    'downloading',
  ];
  expect(Object.keys(await phases(lab))).toEqual(expect.arrayContaining(stages));
  expect(wall).toBeGreaterThan(3 * (gpu ?? 0));
  expect(await lab.check()).toBe('passed');
});

test('a cold run compiles new code and makes new buffers for every sample', async ({ lab }) => {
  await lab.inject(watchCreations);
  await lab.run('size=32&iterations=1&repeats=1');
  const made = () => lab.page.workers()[0].evaluate(() => globalThis.made);
  const before = await made();
  await lab.run('size=32&iterations=1&repeats=4&warmup=off');
  const after = await made();
  const withoutComments = after.shaders.map((code) => code.replace(/\/\/.*/g, ''));
  expect(new Set(withoutComments).size - new Set(before.shaders).size).toBe(4);
  expect(after.outputs - before.outputs).toBeGreaterThanOrEqual(4);
});

test('a coarse tick is set from the folded controls, and labelled as emulated', async ({ lab }) => {
  await lab.open('size=16&iterations=1&repeats=3');
  await lab.page.getByText('More ways to time it').click();
  await lab.type('Clock tick', '1 s');
  const { wall, cpu } = await lab.run();
  expect([wall, cpu]).toEqual([null, null]);
  await expect(lab.clock('wall')).toContainText('Emulated');
});
