// The lesson pages. `src/state/lessons/` tests the player and its store.
import { readFileSync } from 'node:fs';
import { LESSONS, STEPS } from '../src/lessons';
import { expect, test } from './support/lab';
import {
  feedback,
  link,
  openStep,
  options,
  playStep,
  predict,
  storedAttempts,
} from './support/lessons';

const IDS = LESSONS.map(({ id }) => id);

test('the index lists every lesson, and the checklist links to those with advice', async ({
  lab,
}) => {
  const targets = () =>
    lab.page
      .locator('.lesson-cards a, .checklist a')
      .evaluateAll((all) => all.map((a) => a.hash.split('/')[2]));
  await lab.go('#/lessons');
  await expect.poll(targets).toEqual([...IDS, 'checklist']);
  await link(lab, /checklist/).click();
  await expect
    .poll(async () => new Set(await targets()))
    .toEqual(new Set(LESSONS.filter(({ advice }) => advice.length > 0).map(({ id }) => id)));

  await link(lab, 'The copy is slow').click();
  await lab.page.reload();
  const causes = lab.page.getByRole('region', { name: 'Likely causes' });
  await expect(causes.getByRole('link').first()).toHaveAttribute('href', '#/lessons/slow-copy');
  await lab.go('#/lessons/checklist/slow');
  await expect(lab.alert).toContainText('no symptom called "slow"');
});

test('in the primer the keyboard alone makes the mistake, mends it, and runs both for real', async ({
  lab,
}) => {
  const { page } = lab;
  const remark = page.locator('.primer').getByRole('status');
  const press = async (...names) => {
    for (const name of names) await lab.button(name).press('Enter');
  };
  // The model moves only when the test lets time pass, so a slow machine plays the same game.
  await page.clock.install();
  await lab.go('#/lessons/primer/program');
  await expect(lab.main).toContainText('A slow-motion model, not a measurement');
  await page.clock.pauseAt(Date.now() + 60_000);
  await press('Start the stopwatch', 'Launch', 'Launch', 'Stop the stopwatch');
  await page.clock.runFor(1000);
  await expect(remark).toContainText('You timed the asking');
  await expect(lab.main).toContainText('2 jobs unfinished');

  await press('Start the stopwatch', 'Launch', /^Sync/);
  await expect(lab.button('Stop the stopwatch')).toBeDisabled();
  await page.clock.runFor(3000);
  await press('Stop the stopwatch');
  await expect(remark).toContainText('You timed the doing');
  await expect(page.getByRole('list', { name: 'New words' }).getByRole('listitem')).toHaveCount(3);
  expect(await page.locator('.primer').innerText()).not.toMatch(/\d\s(µs|ms|s)\b/);

  await page.clock.resume();
  await link(lab, 'Do the same on a real GPU').press('Enter');
  await lab.expectState('done');
  await expect(page.getByRole('heading', { name: 'Primer · 3 of 5' })).toBeFocused();
  await expect(page.locator('[data-source=live]')).toContainText('Measured just now');
  await expect(page.getByRole('group', { name: 'With a sync' })).toContainText(/\d\sms/);
});

test('with no WebGPU every lesson can be finished, and every result is labelled', async ({
  lab,
}) => {
  await lab.withoutWebGpu();
  await lab.go(`#/lessons/${IDS[0]}`);
  for (const { step } of STEPS.values()) {
    await playStep(lab);
    if (step.kind === 'challenge') {
      await lab.run();
      await expect(feedback(lab)).toContainText('Solved');
    }
    if (step.controls || step.scene === 'real-gpu')
      await expect(lab.page.locator('[data-source=recorded]')).toContainText(
        'Recorded on NVIDIA H100',
      );
    await link(lab, /^Next/).click();
  }
  await expect(lab.page).toHaveURL(/checklist$/);
  await link(lab, 'Lessons').click();
  await expect(lab.page.getByText('✓ finished')).toHaveCount(IDS.length);
  await link(lab, 'Your hand-in').click();
  await expect(lab.page.getByRole('article')).toContainText('Recorded on NVIDIA H100');
});

test('with no WebGPU a puzzle is mended by the keyboard, and an unrecorded order has no times', async ({
  lab,
}) => {
  await lab.withoutWebGpu();
  await openStep(lab, 'events/challenge-3');
  await expect(lab.page.locator('[data-step]')).toHaveCount(7);
  await expect(lab.button('Add a step')).toHaveCount(0);
  for (const [moves, title] of [
    [['ArrowDown'], 'Not yet'],
    [['ArrowUp', 'ArrowUp', 'ArrowUp'], 'Solved'],
  ]) {
    for (const key of moves) await lab.page.locator('[data-step=hostwork] .step-grip').press(key);
    await lab.button('Run').click();
    await expect(feedback(lab)).toContainText(title);
  }
  await lab.page.reload();
  await lab.button('Show this step anyway').click();
  await expect(feedback(lab)).toContainText(/Solved.*judged by its steps alone/);
  await expect(lab.page.locator('[data-step]').first()).toHaveAttribute('data-step', 'hostwork');
  await expect(lab.page.locator('[data-clock]')).toHaveCount(0);
});

test('a newcomer is pointed to the primer, once', async ({ lab }) => {
  await lab.open('size=16');
  await link(lab, 'New to GPUs? Start here').click();
  await expect(lab.main).toContainText('A second computer');
  await lab.open('size=16');
  await lab.page.reload();
  await expect(lab.button('Run')).toBeVisible();
  await expect(link(lab, 'New to GPUs? Start here')).toHaveCount(0);
});

test('a link to a later step warns before it spoils, and a bad one names itself', async ({
  lab,
}) => {
  await lab.go('#/lessons/launch-only/why');
  await expect(lab.main).toContainText('Guess first');
  await expect(lab.main).not.toContainText('cudaDeviceSynchronize');
  await lab.button('Show this step anyway').click();
  await expect(lab.main).toContainText('cudaDeviceSynchronize');
  await lab.go('#/lessons/launch-only/wy');
  await expect(lab.alert).toContainText('no step called "wy"');
});

test('work survives a reload, is handed in as one file, opens in the Lab, and can be reset', async ({
  lab,
}) => {
  const { page } = lab;
  const words = '<script>alert(1)</script> =1+1';
  await lab.go('#/lessons/slow-copy/download?budget=0.5');
  const choice = await options(lab).first().getAttribute('value');
  await predict(lab);
  const outcome = await feedback(lab).innerText();
  await page.reload();
  await expect(feedback(lab)).toHaveText(outcome, { useInnerText: true });

  await lab.go('#/lessons/slow-copy/why');
  await lab.button('Show this step anyway').click();
  await page.getByRole('textbox').fill(words);
  await link(lab, '5. Challenge').click();
  await lab.button('Show this step anyway').click();
  await lab.choose('At the end');
  await lab.type('Backlog', '0');
  await lab.run();
  await expect(feedback(lab)).toContainText('Solved');
  await link(lab, 'Open in the Lab').click();
  await lab.expectState('idle');
  expect(lab.setting('include')).toBe('download');

  await lab.go('#/lessons/hand-in');
  await page.getByLabel('A name of your choosing').fill('Student 7');
  const [saved] = await Promise.all([
    page.waitForEvent('download'),
    lab.button('Download my hand-in').click(),
  ]);
  const buffer = readFileSync(await saved.path());
  const { name, on, lessons } = JSON.parse(buffer);
  expect([name, on.device.browser]).toEqual(['Student 7', expect.stringContaining('Chromium')]);
  expect(lessons[0].items).toMatchObject([
    { choice, runs: [{}, {}] },
    { answered: words },
    { right: true },
  ]);

  await lab.go('#/lessons');
  await lab.button('Reset all lessons').click();
  await lab.button('Erase').click();
  await expect.poll(() => storedAttempts(lab)).toEqual([]);
  await lab.go('#/lessons/hand-in');
  await page.reload();
  const report = page.getByRole('article', { name: 'Report' });
  await expect(report).toContainText('No lesson has been started');
  await page
    .getByLabel('Read a hand-in file')
    .setInputFiles({ name: 'in.json', mimeType: 'application/json', buffer });
  await page.emulateMedia({ media: 'print' });
  await expect(report).toContainText(words);
  await expect(lab.button('Download my hand-in')).toBeHidden();
});

test('leaving a step stops its run, and the next step says so', async ({ lab }) => {
  await lab.go('#/lessons/sync-cost/tiny');
  await options(lab).first().check();
  await lab.button('Lock in my guess, and run').click();
  await link(lab, 'Next').click();
  await expect(lab.main).toContainText('The run of "Tiny kernels" was stopped');
  await lab.expectState('idle');
  await link(lab, 'Go back to it').click();
  await expect(lab.button('Run')).toBeVisible();
  await expect(lab.main).not.toContainText('was stopped');
});

test('in a frame, and only there, lessons warn that the browser may forget them', async ({
  lab,
}) => {
  const warning = (within) => within.getByRole('note', { name: 'Saving in a frame' });
  await lab.withoutWebGpu();
  await lab.page.setContent(`<iframe src="${lab.url}#/lessons/primer"></iframe>`);
  await expect(warning(lab.page.frameLocator('iframe'))).toContainText('may forget your work');
  // This frame is denied storage altogether, which must not keep the lesson from opening.
  await expect(
    lab.page.frameLocator('iframe').getByRole('heading', { name: 'A second computer' }),
  ).toBeVisible();
  await openStep(lab, 'primer/words');
  await expect(warning(lab.page)).toHaveCount(0);
});
