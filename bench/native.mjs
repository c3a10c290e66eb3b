// Builds and runs the native code that the lab writes: node bench/native.mjs [cu] [CUDA] [PyTorch] [OpenCL]
// `cu` is the downloaded programs, and the others are the code panel's listings.
import assert from 'node:assert/strict';
import { withHarness } from './harness/open.mjs';
import { LISTING_QUERIES, runListing } from './native/listings.mjs';
import { buildCuda, inParallel } from './native/shell.mjs';

const ms = ({ readings }, clock) => readings[clock].ms ?? readings[clock].rawMs;
const allPass = (runs) =>
  assert.deepEqual([...new Set(runs.map(({ run }) => run.check.status))], ['passed']);
const BRIEF = 'iterations=2&repeats=1';

/** Each link's program, and what must be true of the runs that it writes: its own, then its sweep's. */
const PROGRAMS = {
  ...Object.fromEntries(
    [
      'size=100&sweep=size:1,33,257',
      'size=101&kernel=strided',
      'workload=filter&size=131x67&kernel=tuned&sweep=weights:sharpen,edge,random',
      'size=101&kernel=barrier&sweep=tile:4,8,16,32',
      'size=101&kernel=tiled&sweep=tile:4,8,16,32',
      'workload=filter&size=131x67&weights=random&sweep=kernel:coarse,naive,tiled',
      'workload=filter&size=131x67&kernel=tiled&tile=32&sweep=taps:3,31',
      'workload=fft&size=64&sweep=size:2,512',
      'workload=fft&size=64&include=device,download',
      'workload=muladd&size=101&backlog=3&hostwork=1&sweep=include:none,allocate,upload,download',
    ].map((query) => [`${query}&${BRIEF}`, allPass]),
  ),
  [`workload=muladd&kernel=misindexed&size=48&inputs=constant&sweep=inputs:random&${BRIEF}`]: (
    runs,
  ) =>
    assert.deepEqual(
      runs.map(({ run }) => run.check.status),
      ['weak', 'failed'],
    ),
  'size=2048&iterations=60&repeats=1&sweep=sync:none': ([synced, unsynced]) => {
    assert(ms(synced, 'wall') >= 0.95 * ms(synced, 'span'), 'a sync covers the span');
    assert(ms(unsynced, 'wall') < ms(unsynced, 'span') / 10, 'no sync misses it');
  },
  'size=2048&iterations=60&repeats=1&sweep=wait:spin': ([asleep, spinning]) => {
    assert(ms(asleep, 'cpu') < ms(asleep, 'wall') / 3, 'sleeping costs little CPU time');
    assert(ms(spinning, 'cpu') > ms(spinning, 'wall') / 2, 'spinning costs much');
  },
  'size=16&iterations=500&repeats=3&sweep=sync:each': ([once, each]) =>
    assert(ms(each, 'span') > 1.5 * ms(once, 'span'), 'the span holds the gaps between syncs'),
};

await withHarness(async ({ page }) => {
  const ask = (name, ...args) =>
    page.evaluate(([call, given]) => window.lab[call](...given), [name, args]);
  async function tally(part, items, check) {
    const failures = (
      await inParallel(items, (item) =>
        check(item).then(
          () => [],
          (error) => `${item}: ${error.message}`,
        ),
      )
    ).flat();
    console.log(`${part}: ${items.length - failures.length} of ${items.length} pass`);
    for (const failure of failures) console.error(failure);
    if (failures.length > 0) process.exitCode = 1;
  }

  for (const part of process.argv.length > 2
    ? process.argv.slice(2)
    : ['cu', 'CUDA', 'PyTorch', 'OpenCL']) {
    if (part !== 'cu') {
      await tally(`${part} listings`, LISTING_QUERIES, async (query) =>
        runListing(part, await ask('listing', part, query)),
      );
      continue;
    }
    // They build side by side, but take the GPU in turns.
    let turn = Promise.resolve();
    await tally('Downloaded programs', Object.keys(PROGRAMS), async (query) => {
      const run = await buildCuda(await ask('cudaForLink', query));
      turn = turn.then(run, run);
      PROGRAMS[query](await ask('importRuns', await turn));
    });
  }
});
