// Records the real runs that the findings are tested on: node bench/record-findings.mjs OUT.json
import { writeFileSync } from 'node:fs';
import { injectIntoWorkers } from '../e2e/support/inject.mjs';
import { breakKernel, repeatDispatches } from '../e2e/support/shims.mjs';
import { withHarness } from './harness/open.mjs';

const PLAIN = {
  synced: 'size=5ms',
  unsynced: 'size=5ms&sync=none',
  spinning: 'size=5ms&wait=spin',
  backlog: 'size=5ms&iterations=2&backlog=20',
  unsyncedDownload: 'size=5ms&iterations=20&sync=none&include=download',
  syncedDownload: 'size=5ms&iterations=20&include=download',
  hostWork: 'size=5ms&hostwork=40',
  longEach: 'size=20ms&iterations=5&sync=each',
  deepQueue: 'size=0.5ms&iterations=3600&sync=none&repeats=1',
  shallowQueue: 'size=0.5ms&iterations=600&sync=none&repeats=3',
  manyTiny: 'size=4&iterations=400',
  manyTinyBatched: 'size=4&iterations=400&submit=one',
  manyTinyEach: 'size=4&iterations=100&sync=each',
  oneTiny: 'size=4&iterations=1',
  compiled: 'size=1ms&iterations=1&include=compile',
  copied: 'workload=filter&taps=3&size=0.1ms&iterations=1&include=upload,download',
  newDevice: 'size=1ms&iterations=1&include=device,download',
  cold: 'size=1ms&iterations=1&warmup=off',
  coarseTick: 'size=4&iterations=1&tick=100',
  onCpu: 'kernel=cpu&size=64',
  constant: 'size=5ms&inputs=constant',
};

/** Real measurements too, of kernels that a shim has made wrong or uneven. */
const FAULTY = {
  wrong: ['size=64', breakKernel, ['var k = 0u', 'var k = 1u']],
  noisy: ['size=2ms&iterations=4&repeats=9', repeatDispatches, [1, 4, 2, 5, 1, 3, 5, 2, 4]],
  drifting: ['size=2ms&iterations=4&repeats=9', repeatDispatches, [1, 2, 3, 4, 5, 6, 7, 8, 9]],
};

const runs = {};
await withHarness(async ({ measure }) => {
  for (const [name, query] of Object.entries(PLAIN)) [runs[name]] = await measure(query);
});
for (const [name, [query, shim, argument]] of Object.entries(FAULTY)) {
  const prepare = (page) => injectIntoWorkers(page, shim, argument);
  [runs[name]] = await withHarness(({ measure }) => measure(query), { prepare });
}
const lines = Object.entries(runs).map(
  ([name, run]) => `"${name}":${JSON.stringify({ ...run, source: 'recorded' })}`,
);
writeFileSync(process.argv[2], `{\n${lines.join(',\n')}\n}\n`);
