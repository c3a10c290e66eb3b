// Plays lesson steps as a learner would.
import { expect } from './lab';

export const LESSONS =
  'primer launch-only zero-cpu queue-knee sec-usec slow-filter slow-copy sync-cost overlap cold-start noise tiling'.split(
    ' ',
  );

export const feedback = (lab) => lab.page.locator('[data-result]');
export const options = (lab) => lab.page.locator('.choices').getByRole('radio');
export const link = (lab, name) =>
  lab.page.getByRole('link', { name, exact: typeof name === 'string' });

async function finish(lab) {
  if ((await lab.settle()) === 'confirming') await lab.button('Go ahead').click();
  expect(await lab.settle(), (await lab.alert.allInnerTexts()).join()).toBe('done');
}

export async function predict(lab) {
  await expect(lab.page.locator('[data-clock], [data-result], [data-finding]')).toHaveCount(0);
  await options(lab).first().check();
  await lab.button('Lock in my guess, and run').click();
  await finish(lab);
  await expect(feedback(lab)).toContainText(/What happened|could not settle/);
  await expect(lab.clock('wall')).toBeVisible();
}

async function challenge(lab) {
  await lab.button('Run').click();
  await finish(lab);
  await expect(feedback(lab)).toContainText('Not yet');
  await lab.button('Show me one way').click();
  await finish(lab);
  await expect(feedback(lab)).toContainText('This is one way', { timeout: 2000 });
}

async function answerUntilRight(lab) {
  const said = new Set();
  for (const option of await options(lab).all()) {
    await option.check();
    await lab.button('Check').click();
    said.add(await feedback(lab).locator('p').innerText());
  }
  expect(said.size).toBe(await options(lab).count());
}

export async function playStep(lab) {
  const shows = (locator) => locator.isVisible();
  if (await shows(lab.button('Lock in my guess, and run'))) await predict(lab);
  else if (await shows(lab.page.getByRole('heading', { name: 'Challenge' }))) await challenge(lab);
  else if (await shows(options(lab).first())) await answerUntilRight(lab);
  else if (await shows(lab.button('Check'))) {
    await lab.page.getByRole('textbox').fill('123');
    await lab.button('Check').click();
    await expect(feedback(lab)).toHaveAttribute('data-result', 'wrong');
  } else if (await shows(lab.page.getByRole('textbox')))
    await lab.page.getByRole('textbox').fill('Because.');
  expect(await lab.main.innerText()).not.toMatch(/NaN|Infinity|undefined|could not be shown/);
}
