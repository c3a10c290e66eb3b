// What the 65.5 µs timestamp step costs. The browser is started with exact stamps, and a shim keeps
// a copy of each before masking it as browsers do, so both figures are of the very same launches.
import { injectIntoWorkers } from '../../e2e/support/inject.mjs';
import { damageStamps } from '../../e2e/support/shims.mjs';
import { withHarness } from '../harness/open.mjs';
import { percent } from './row.mjs';

/** Written apart from the lab's own union, which is what it checks. The first pair is unused. */
function exactMs(stamps) {
  let [totalNs, reachedNs] = [0n, 0n];
  for (let i = 2; i < stamps.length; i += 2) {
    const fromNs = stamps[i] > reachedNs ? stamps[i] : reachedNs;
    if (stamps[i + 1] > fromNs)
      [totalNs, reachedNs] = [totalNs + stamps[i + 1] - fromNs, stamps[i + 1]];
  }
  return Number(totalNs) / 1e6;
}

function withExactStamps(work) {
  const prepare = (page) => injectIntoWorkers(page, damageStamps, 'keepAndMask');
  return withHarness(
    ({ page, measure }) =>
      work(async (query) => {
        const [run] = await measure(query);
        const { iterations, repeats } = run.scenario;
        const kept = await page.workers()[0].evaluate(
          ([count, length]) =>
            globalThis.exactStamps
              .splice(0)
              .slice(-count)
              .map((all) => Array.from(all.subarray(0, length), String)),
          [repeats, 2 * iterations + 2],
        );
        const readings = await page.evaluate((one) => window.lab.gpuReadings(one), run);
        if (run.calibration.gpuClock.stepMs !== 0.065536)
          throw new Error('The stamps were not masked.');
        return readings.map((reading, i) => ({
          ms: reading.ms ?? reading.rawMs,
          uncertaintyMs: reading.uncertaintyMs,
          exactMs: exactMs(kept[i].map(BigInt)),
          launchMs: exactMs(kept[i].map(BigInt)) / iterations,
        }));
      }),
    { args: ['--enable-unsafe-webgpu'], prepare },
  );
}

const microseconds = (samples) => `${Math.round(1000 * samples[samples.length >> 1].launchMs)} µs`;

export const masking = () =>
  withExactStamps(async (sample) => {
    const samples = [];
    for (const size of ['1.3ms', '3ms'])
      samples.push(...(await sample(`size=${size}&iterations=50&repeats=10`)));
    const long = samples.filter(({ launchMs }) => launchMs >= 1);
    const worst = Math.max(...long.map(({ ms, exactMs: exact }) => Math.abs(ms / exact - 1)));
    return {
      target: 'within 2%',
      result: `worst of ${long.length}: ${percent(worst)}`,
      met: long.length >= 10 && worst <= 0.02,
    };
  });

const COVERAGE_QUERIES = [
  'size=160&iterations=10',
  'size=160&iterations=1000',
  'size=160&iterations=100&submit=one',
  'size=160&iterations=10&sync=each',
  'size=384&iterations=100',
  // One launch and its gap last about one step here, so their errors could all lean one way.
  'size=512&iterations=100',
  'size=528&iterations=100&submit=one',
  'size=768&iterations=1',
  'size=1024&iterations=30',
];

export const coverage = () =>
  withExactStamps(async (sample) => {
    const parts = [];
    for (const query of COVERAGE_QUERIES) {
      const samples = await sample(`${query}&repeats=100`);
      const covered = samples.filter(
        ({ ms, uncertaintyMs, exactMs: exact }) => Math.abs(ms - exact) <= uncertaintyMs,
      ).length;
      parts.push({ covered, words: `${covered} (${microseconds(samples)}, ${query})` });
    }
    return {
      target: '95 of 100',
      result: parts.map(({ words }) => words).join('; '),
      met: parts.every(({ covered }) => covered >= 95),
    };
  });
