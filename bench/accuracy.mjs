// How far the lab's numbers can be trusted: node bench/accuracy.mjs [ROW…]. See docs/accuracy.md.
import { cpuTime } from './accuracy/cpu-time.mjs';
import { cuda } from './accuracy/cuda.mjs';
import { overhead } from './accuracy/overhead.mjs';
import { leaks, reloads, scaling } from './accuracy/site.mjs';
import { coverage, masking } from './accuracy/stamps.mjs';
import { withHarness } from './harness/open.mjs';

const ROWS = { masking, cuda, reloads, cpuTime, overhead, coverage, scaling, leaks };

const names = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(ROWS);
const unknown = names.find((name) => !Object.hasOwn(ROWS, name));
if (unknown)
  throw new Error(`There is no row "${unknown}". The rows are ${Object.keys(ROWS).join(', ')}.`);

const [{ device, calibration }] = await withHarness(({ measure }) =>
  measure('size=16&warmup=off&repeats=1'),
);
console.log(
  `${device.vendor} ${device.architecture}, ${device.browser}, timestamp step ${calibration.gpuClock.stepMs} ms`,
);
for (const name of names) {
  const { target, result, met } = await ROWS[name]().catch((error) => ({
    target: 'not run',
    result: error.message,
    met: false,
  }));
  console.log(`${met ? 'met   ' : 'MISSED'} ${name} (${target}): ${result}`);
  if (!met) process.exitCode = 1;
}
