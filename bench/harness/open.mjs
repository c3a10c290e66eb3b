import { chromium } from '@playwright/test';
import { fileURLToPath } from 'node:url';
import { launchOptions } from '../../scripts/chromium.mjs';
import { serveFolder } from '../../scripts/server.mjs';

/** Opens the built harness in Chromium, lends it to `work`, and closes it again. */
export async function withHarness(work, { args = [], prepare } = {}) {
  const server = await serveFolder(fileURLToPath(new URL('../../.bench', import.meta.url)));
  const browser = await chromium.launch(launchOptions(args));
  try {
    const page = await browser.newPage();
    await prepare?.(page);
    await page.goto(server.url);
    const measure = (...queries) => page.evaluate((all) => window.lab.measure(...all), queries);
    return await work({ page, measure });
  } finally {
    await browser.close();
    server.close();
  }
}
