import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import { expect, test } from './support/lab';
import { feedback, LESSONS, link, options, playStep, predict } from './support/lessons';

// With RECORD_LESSONS=folder, the lessons play at their usual budget, and each one's runs, text and
// screenshots are written there. `src/lessons/fixtures/` is made of those runs.
const RECORD = process.env.RECORD_LESSONS;
const BUDGET = RECORD ? '' : '?budget=1';

const storedRuns = (lab) =>
  lab.page.evaluate(async () => {
    const settled = (request) =>
      new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
    const db = await settled(indexedDB.open('three-clocks-lessons'));
    return settled(db.transaction('steps').objectStore('steps').getAll());
  });

test('the index lists exactly the lessons that are played here, and the checklist links to them', async ({
  lab,
}) => {
  const targets = () =>
    lab.page
      .locator('.lesson-cards a, .checklist a')
      .evaluateAll((all) => all.map((a) => a.hash.split('/')[2]));
  await lab.go('#/lessons');
  await expect.poll(targets).toEqual([...LESSONS, 'checklist']);
  await link(lab, /checklist/).click();
  await expect.poll(async () => new Set(await targets())).toEqual(new Set(LESSONS.slice(1)));
});

for (const id of LESSONS) {
  test(`${id} plays to its end`, async ({ lab }) => {
    await lab.go(`#/lessons/${id}${BUDGET}`);
    const steps = lab.page.getByRole('navigation', { name: 'Steps' }).getByRole('listitem');
    await steps.first().waitFor();
    let text = '';
    for (let i = 0; i < (await steps.count()); i++) {
      if (i > 0) await link(lab, 'Next').click();
      await expect(steps.nth(i).getByRole('link')).toHaveAttribute('aria-current', 'step');
      const startedMs = Date.now();
      await playStep(lab);
      if (!RECORD || !(await lab.clock('wall').isVisible())) continue;
      mkdirSync(RECORD, { recursive: true });
      text += `\n${id} ${i + 1}, ${Date.now() - startedMs} ms: ${await feedback(lab).innerText()}\n`;
      await lab.page.screenshot({ path: `${RECORD}/${id}-${i + 1}.png`, fullPage: true });
    }
    await expect(link(lab, /^Next: /)).toBeVisible();
    if (!RECORD || !text) return;
    writeFileSync(`${RECORD}/${id}.txt`, text);
    const recorded = JSON.stringify(await storedRuns(lab), (key, value) =>
      key === 'source' ? 'recorded' : value,
    );
    writeFileSync(`${RECORD}/${id}.json.gz`, gzipSync(recorded));
  });
}

test('a newcomer is pointed to the primer, once', async ({ lab }) => {
  await lab.open('size=16');
  await link(lab, 'Two-minute primer').click();
  await expect(lab.main).toContainText('Block');
  await lab.open('size=16');
  await lab.page.reload();
  await expect(lab.button('Run')).toBeVisible();
  await expect(link(lab, 'Two-minute primer')).toHaveCount(0);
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
  await lab.go('#/lessons/slow-copy/download?budget=1');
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
  await expect.poll(() => storedRuns(lab)).toEqual([]);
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
