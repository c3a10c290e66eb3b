import { chromium } from '@playwright/test';
import { launchOptions } from '../../scripts/chromium.mjs';
import { serveFolder } from '../../scripts/server.mjs';

export const percent = (fraction) => `${(100 * fraction).toFixed(2)}%`;

/** Lends `work` a way to open the built site in a fresh page, and to press Run there. */
export async function withSite(work, args = []) {
  const server = await serveFolder('dist');
  const browser = await chromium.launch(launchOptions(args));
  async function open(query, prepare) {
    const page = await browser.newPage({
      serviceWorkers: 'block',
      viewport: { width: 1366, height: 768 },
    });
    await prepare?.(page);
    await page.goto(`${server.url}#/lab?${query}`);
    const settled = () =>
      page
        .locator('main:not([data-run-state=running])')
        .getAttribute('data-run-state', { timeout: 120_000 });
    async function run() {
      await page.getByRole('button', { name: 'Run', exact: true }).click();
      if ((await settled()) === 'confirming')
        await page.getByRole('button', { name: 'Go ahead' }).click();
      if ((await settled()) !== 'done') throw new Error(await page.getByRole('alert').innerText());
      return Number(await page.locator('[data-clock=gpu]').getAttribute('data-ms'));
    }
    return { page, run };
  }
  try {
    return await work(open);
  } finally {
    await browser.close();
    server.close();
  }
}
