import { readFileSync } from 'node:fs';
import { BRIEF, expect, onRealGpu, test } from './support/lab';

const fixture = (name) => readFileSync(`e2e/fixtures/pasted/${name}.txt`, 'utf8');
const cell = (lab, name) => lab.page.getByLabel(name, { exact: true });
const dialog = (lab) => lab.page.getByRole('dialog');

async function paste(lab, settings, text) {
  await lab.open(`${settings}&${BRIEF}`);
  await lab.code('Edit the kernel');
  await lab.typeKernel(text);
}

async function checkAndRun(lab) {
  await lab.button('Check and run').click();
  await expect(lab.page).toHaveURL(/kernel=own-.*doc=/, { timeout: 30_000 });
  await lab.expectState('done');
}

/** For each fixture, the least dispatch at the size that is given. */
const DISPATCHES = {
  'matmul&size=96': { template: '144 × 1', quads: '12 × 3', headers: '6 × 1', adds: '12 × 24' },
  'filter&size=96x40&taps=3': { rows: '10 × 6' },
  'transpose&size=96': { tile: '6 × 6', format: '12 × 12' },
  'saxpy&size=640': { strides: '10 × 1' },
  'sum&size=640': { cells: '10 × 1' },
  'chain&size=640': { fenced: '5 × 1' },
};

for (const [settings, shapes] of Object.entries(DISPATCHES)) {
  const [workload] = settings.split('&');
  test(`kernels pasted for ${workload} are right, with no spare workgroups`, async ({ lab }) => {
    await paste(lab, `workload=${settings}`, '//');
    for (const [shape, dispatch] of Object.entries(shapes)) {
      await lab.typeKernel(fixture(`${workload}-${shape}`));
      await lab.button('Only check').click();
      await expect(dialog(lab)).toContainText('Its output is right', { timeout: 30_000 });
      await expect(dialog(lab)).toContainText(`the dispatch is ${dispatch} workgroups`);
    }
  });
}

// The first needs more workgroups than one side of a dispatch holds, and the second three dispatches.
for (const [name, size, listed] of [
  ['saxpy-in-place', 140_001, 'dispatchWorkgroups(35001, 2)'],
  ['sum-pairs', 6400, 'of stages'],
]) {
  test(`${name} is timed with a cold cache, and listed with its own dispatch`, async ({ lab }) => {
    await paste(lab, `workload=${name.split('-')[0]}&size=${size}&cache=cold`, fixture(name));
    await checkAndRun(lab);
    expect([await lab.check(), lab.setting('size')]).toEqual(['passed', `${size}`]);
    await expect(lab.page.getByRole('region', { name: 'Code', exact: true })).toContainText(listed);
    await lab.code('Download as CUDA');
    await expect(dialog(lab)).toContainText('does not translate your WGSL');
  });
}

test('a named kernel for whole tiles is timed at such a size, races its parent, and travels', async ({
  lab,
  browser,
}) => {
  await paste(lab, 'size=48&kernel=strided', fixture('matmul-tiles'));
  await cell(lab, 'The kernel’s name').fill('Tens');
  await checkAndRun(lab);
  expect([await lab.check(), lab.setting('size')]).toEqual(['passed', '40']);
  await expect(lab.main).toContainText('multiples of 10');
  const link = lab.page.url();
  await lab.tab('Output');
  await lab.button('Look inside the GPU').click();
  await expect(lab.main).toContainText('This shows order, not time');
  await lab.tab('Race');
  await lab.button('Start race').click();
  // On a real GPU, work this small can be below the clock's step, and then has no winner.
  await expect(lab.figure('Race')).toContainText(
    onRealGpu ? /(By|No winner by) GPU time/ : 'By GPU time',
  );
  await expect(cell(lab, "B's kernel")).toHaveValue('strided');
  await expect(cell(lab, "B's kernel")).toContainText('Tens');

  const reader = new lab.constructor(await browser.newPage(), lab.url);
  await reader.page.goto(link);
  await reader.button(/^I agree/).click();
  await expect(reader.page.locator('[data-check=passed]')).toBeVisible();
  expect(reader.setting('size')).toBe('40');
  await reader.page.close();

  // A later visit still has it, and the kernel that it was made from opens with no draft.
  await lab.open(`size=48&kernel=strided&${BRIEF}`);
  await lab.page.reload();
  await lab.code('Edit the kernel');
  await expect(lab.button('Go back to the original')).toBeDisabled();
  await cell(lab, 'Open another of your kernels').selectOption('Tens');
  await expect(cell(lab, 'Your kernel')).toContainText('Tiles of ten');
});

test('a correction is obeyed, a wrong output gets no time, and a texture gets a sentence', async ({
  lab,
  browser,
}) => {
  await paste(
    lab,
    'size=32',
    fixture('matmul-adds').replace('a: array<f32>', 'a: texture_2d<f32>'),
  );
  await expect(lab.alert).toHaveText(/^Line 2 “a” is a texture, [^.]*\.$/);
  await lab.typeKernel(fixture('matmul-adds'));
  await cell(lab, 'Buffer for a').selectOption('b');
  await checkAndRun(lab);
  expect([await lab.check(), (await lab.readings()).gpu]).toEqual(['failed', null]);

  // A starter is wrong too. Its check at a tiny size must leave the assigned size alone.
  const reader = new lab.constructor(await browser.newPage(), lab.url);
  await reader.page.goto(lab.page.url());
  await reader.button(/^I agree/).click();
  await expect(reader.alert).toContainText(/At 37\s×\s37/);
  expect(reader.setting('size')).toBe('32');
  await reader.page.close();

  await lab.button('Back to my kernel').click();
  await expect(cell(lab, 'Buffer for b')).toHaveValue('a');
  await lab.button('Drop my corrections').click();
  await lab.button('Only check').click();
  await expect(dialog(lab)).toContainText('The output check confirms this');
});
