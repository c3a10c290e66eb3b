// The two budgets of a first visit: JavaScript before the controls work, and time to a first result.
import { chromium, expect } from '@playwright/test';
import { readFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import { launchOptions, onRealGpu } from '../scripts/chromium.mjs';
import { serveFolder } from '../scripts/server.mjs';

const BUDGET = { scriptBytes: 130_000, firstResultMs: 2000 };
const VISITS = Number(process.argv[2] ?? 5);

const server = await serveFolder('dist');

/** Each visit has a new browser, and so no cache of files or of compiled kernels. */
async function visit(work) {
  const browser = await chromium.launch(launchOptions());
  return work(await browser.newPage()).finally(() => browser.close());
}

/** Holds back every script that the page's HTML does not name, and proves that a control works. */
async function scriptBytes(page) {
  const html = readFileSync('dist/index.html', 'utf8');
  const scripts = [...html.matchAll(/"\.\/([^"]+\.js)"/g)].map(([, path]) => path);
  await page.route('**/*.js', (route) => {
    if (scripts.some((path) => route.request().url().endsWith(path))) return route.continue();
    return undefined;
  });
  await page.goto(`${server.url}#/lab?size=64`, { waitUntil: 'commit' });
  await page.getByRole('radio', { name: 'Never' }).click();
  await expect(page).toHaveURL(/sync=none/);
  return scripts.reduce((sum, path) => sum + gzipSync(readFileSync(`dist/${path}`)).length, 0);
}

/** From the start of navigation until the three readings of a finished, checked run are shown. */
async function firstResult(page) {
  await page.addInitScript(() => {
    window.firstResultMs = new Promise((resolve) =>
      new MutationObserver(() => {
        if (document.querySelector('[data-source=live] [data-clock=gpu][data-ms]'))
          resolve(performance.now());
      }).observe(document, { subtree: true, childList: true, attributes: true }),
    );
  });
  await page.goto(server.url);
  const ms = Math.round(await page.evaluate(() => window.firstResultMs));
  return { ms, device: await page.locator('.device-line').innerText() };
}

const bytes = await visit(scriptBytes);
const results = [];
for (let i = 0; i < VISITS; i++) results.push(await visit(firstResult));
server.close();

const timesMs = results.map(({ ms }) => ms);
const medianMs = timesMs.toSorted((a, b) => a - b)[VISITS >> 1];
console.log(results[0].device);
console.log(`Gzipped JavaScript before the controls work: ${bytes} of ${BUDGET.scriptBytes} bytes`);
console.log(
  `First result: ${timesMs.join(', ')} ms. Median ${medianMs} of ${BUDGET.firstResultMs}`,
);
if (!onRealGpu) console.log('The time budget is for a real GPU, so it is not judged here.');
if (bytes > BUDGET.scriptBytes || (onRealGpu && medianMs > BUDGET.firstResultMs))
  process.exitCode = 1;
