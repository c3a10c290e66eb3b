// The lab's own account of its thread against Linux's, read from /proc while a sample runs.
import { readdirSync, readFileSync } from 'node:fs';
import { withHarness } from '../harness/open.mjs';
import { percent } from './row.mjs';

const MS_PER_TICK = 10;

/** Chromium wakes a sleeping thread as launches finish, at most every 2 ms. The second is its worst case. */
const QUERIES = [
  'size=25ms&iterations=60',
  'size=2.5ms&iterations=600',
  'size=2.5ms&iterations=600&wait=spin',
];

async function workerStatPath(page) {
  const cdp = await page.context().browser().newBrowserCDPSession();
  const { processInfo } = await cdp.send('SystemInfo.getProcessInfo');
  const path = processInfo
    .filter(({ type }) => type === 'renderer')
    .flatMap(({ id }) =>
      readdirSync(`/proc/${id}/task`).map((thread) => `/proc/${id}/task/${thread}/stat`),
    )
    .find((stat) => readFileSync(stat, 'utf8').includes('(DedicatedWorker'));
  if (!path) throw new Error('The measuring thread is not listed in /proc.');
  return path;
}

function chargedMs(path) {
  const fields = readFileSync(path, 'utf8').split(') ')[1].split(' ');
  return MS_PER_TICK * (Number(fields[11]) + Number(fields[12]));
}

export const cpuTime = () =>
  withHarness(async ({ page, measure }) => {
    await measure('size=16&repeats=1');
    const path = await workerStatPath(page);
    const parts = [];
    for (const query of QUERIES) {
      const log = [];
      const timer = setInterval(() => log.push([Date.now(), chargedMs(path)]), 2);
      const [run] = await measure(`${query}&repeats=1`);
      clearInterval(timer);
      const { startMs, wallMs, cpuMs } = run.samples[0];
      const originMs = await page.workers()[0].evaluate(() => Date.now() - performance.now());
      const chargedBy = (ms) => log.findLast(([atMs]) => atMs <= originMs + ms)[1];
      const systemMs = chargedBy(startMs + wallMs) - chargedBy(startMs);
      const gap = Math.abs(systemMs - cpuMs) / wallMs;
      parts.push({
        gap,
        words: `${query}: ${cpuMs.toFixed(0)} against ${systemMs} ms of ${wallMs.toFixed(0)}, ${percent(gap)}`,
      });
    }
    return {
      target: 'within 5% of wall time',
      result: parts.map(({ words }) => words).join('; '),
      met: parts.every(({ gap }) => gap <= 0.05),
    };
  });
