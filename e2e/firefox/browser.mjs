// Playwright needs its own build of Firefox. Puppeteer drives the one that people have, over WebDriver BiDi.
import { launch } from 'puppeteer-core';
import { findFirefox } from '../../scripts/browsers.mjs';
import { serveFolder } from '../../scripts/server.mjs';

/** Opens the built site with no isolation, where Firefox's clock steps by 1 ms. */
export async function openInFirefox() {
  const server = await serveFolder('dist', { headers: {} });
  const browser = await launch({
    browser: 'firefox',
    executablePath: findFirefox(),
    defaultViewport: { width: 1366, height: 768 },
    extraPrefsFirefox: {
      'dom.webgpu.enabled': true,
      'gfx.webgpu.ignore-blocklist': true,
      // The service worker would add isolation.
      'dom.serviceWorkers.enabled': false,
    },
  });
  const page = await browser.newPage();
  page.setDefaultTimeout(180_000);
  const problems = [];
  page.on('pageerror', (error) => problems.push(error.message));
  await page.evaluateOnNewDocument(() =>
    addEventListener('securitypolicyviolation', ({ violatedDirective }) =>
      reportError(new Error(violatedDirective)),
    ),
  );

  const texts = (selector) =>
    page.$$eval(selector, (all) => all.map(({ textContent }) => textContent));
  const has = (selector, words) =>
    page.waitForFunction(
      (css, text) =>
        [...document.querySelectorAll(css)].find(({ textContent }) => textContent.startsWith(text)),
      { polling: 50 },
      selector,
      words,
    );
  const press = async (words) => (await has('button', words)).evaluate((button) => button.click());
  async function settle() {
    const main = await page.waitForSelector('main:not([data-run-state=running])');
    const state = await main.evaluate(({ dataset }) => dataset.runState);
    if (state === 'failed') throw new Error((await texts('[role=alert]')).join(' '));
    return state;
  }
  async function go(fragment) {
    await page.evaluate(
      (hash) =>
        new Promise((done) => {
          addEventListener('hashchange', () => setTimeout(done), { once: true });
          location.hash = hash;
        }),
      fragment,
    );
  }
  async function run(query) {
    if (query) await go(`#/lab?${query}`);
    await press('Run');
    if ((await settle()) === 'confirming') return 'confirming';
    await page.waitForSelector('[data-check]');
    return page.evaluate(() => ({
      check: document.querySelector('[data-check]').dataset.check,
      ...Object.fromEntries(
        [...document.querySelectorAll('[data-clock]')].map(({ dataset }) => [
          dataset.clock,
          dataset.ms ? Number(dataset.ms) : null,
        ]),
      ),
    }));
  }
  async function close() {
    await browser.close();
    server.close();
  }
  await page.goto(`${server.url}#/teach`);
  return { page, problems, texts, has, press, settle, go, run, close };
}
