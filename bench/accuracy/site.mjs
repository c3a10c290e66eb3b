// The rows that are about the whole page, and not the worker alone.
import { median } from 'simple-statistics';
import { injectIntoWorkers } from '../../e2e/support/inject.mjs';
import { onRealGpu } from '../../scripts/chromium.mjs';
import { percent, withSite } from './row.mjs';

export const reloads = () =>
  withSite(async (open) => {
    const timesMs = [];
    while (timesMs.length < 10) {
      const { page, run } = await open(`size=${onRealGpu ? 1024 : 48}&iterations=50`);
      timesMs.push(await run());
      await page.close();
    }
    const worst = Math.max(...timesMs.map((ms) => Math.abs(ms / median(timesMs) - 1)));
    return {
      target: 'within 3%',
      result: `median ${median(timesMs).toFixed(2)} ms, worst ${percent(worst)}`,
      met: worst <= 0.03,
    };
  });

/** The heaps of the page and its worker, with their array buffers, after collecting garbage. */
async function memoryMb(page) {
  const cdp = await page.context().browser().newBrowserCDPSession();
  const { targetInfos } = await cdp.send('Target.getTargets');
  const waiting = new Map();
  cdp.on('Target.receivedMessageFromTarget', ({ message }) => {
    const { id, result } = JSON.parse(message);
    waiting.get(id)?.(result);
  });
  let [bytes, calls] = [0, 0];
  for (const { targetId } of targetInfos.filter(({ type }) => ['page', 'worker'].includes(type))) {
    const { sessionId } = await cdp.send('Target.attachToTarget', { targetId, flatten: false });
    const send = async (method) => {
      const id = ++calls;
      const answered = new Promise((resolve) => waiting.set(id, resolve));
      await cdp.send('Target.sendMessageToTarget', {
        sessionId,
        message: JSON.stringify({ id, method }),
      });
      return answered;
    };
    await send('HeapProfiler.collectGarbage');
    const { usedSize, backingStorageSize = 0 } = await send('Runtime.getHeapUsage');
    bytes += usedSize + backingStorageSize;
  }
  await cdp.detach();
  return bytes / 1e6;
}

function watchLongTasks() {
  window.longestTaskMs = 0;
  new PerformanceObserver((list) => {
    for (const { duration } of list.getEntries())
      window.longestTaskMs = Math.max(window.longestTaskMs, duration);
  }).observe({ type: 'longtask' });
}

export const scaling = () =>
  withSite(async (open) => {
    const costs = [];
    for (const iterations of [2000, 20_000]) {
      const query = (count) => `size=16&iterations=${count}&repeats=5`;
      // Two small runs first load and compile everything, so that only the large one is counted.
      const { page, run } = await open(query(200));
      await run();
      await run();
      await page.evaluate((hash) => (location.hash = hash), `#/lab?${query(iterations)}`);
      const beforeMb = await memoryMb(page);
      await page.evaluate(watchLongTasks);
      const startMs = Date.now();
      await run();
      await page.locator('[data-lane=gpu]').waitFor({ state: 'attached' });
      const ms = Date.now() - startMs;
      await page.waitForTimeout(300);
      const taskMs = await page.evaluate(() => window.longestTaskMs);
      costs.push({ ms, taskMs, mb: (await memoryMb(page)) - beforeMb });
      await page.close();
    }
    const [small, large] = costs;
    const [time, memory] = [large.ms / small.ms, large.mb / small.mb];
    return {
      target: 'at most 12×, no task over 100 ms',
      result: `time ${time.toFixed(1)}× (${large.ms} ms), added memory ${memory.toFixed(1)}× (${large.mb.toFixed(1)} MB), longest task ${large.taskMs || 'under 50'} ms`,
      met: time <= 12 && memory <= 12 && small.mb > 0 && large.taskMs <= 100,
    };
  });

/** Counts the worker's GPU objects that have been neither destroyed nor collected. */
function countGpuObjects() {
  let made = [];
  const destroyed = new WeakSet();
  for (const name of ['Buffer', 'QuerySet', 'BindGroup', 'ShaderModule', 'ComputePipelineAsync']) {
    const create = GPUDevice.prototype[`create${name}`];
    GPUDevice.prototype[`create${name}`] = function (...given) {
      const object = create.apply(this, given);
      // Memory that waits for the collector is a leak too, so these count until they are destroyed.
      if (object.destroy) made.push({ deref: () => object });
      else void Promise.resolve(object).then((value) => made.push(new WeakRef(value)));
      return object;
    };
  }
  for (const { prototype } of [GPUBuffer, GPUQuerySet]) {
    const { destroy } = prototype;
    prototype.destroy = function () {
      destroyed.add(this);
      destroy.call(this);
    };
  }
  globalThis.liveGpuObjects = async () => {
    await globalThis.gc({ type: 'major', execution: 'async' });
    made = made.filter((held) => held.deref() && !destroyed.has(held.deref()));
    return made.length;
  };
}

export const leaks = () =>
  withSite(
    async (open) => {
      // With no warm-up, every run makes a new kernel and new buffers: the most that there is to leak.
      const { page, run } = await open('size=32&iterations=5&repeats=1&warmup=off', (fresh) =>
        injectIntoWorkers(fresh, countGpuObjects),
      );
      const marks = [];
      for (let runs = 1; runs <= 500; runs++) {
        await run();
        if (runs % 100 > 0) continue;
        const objects = await page.workers()[0].evaluate(() => globalThis.liveGpuObjects());
        marks.push({ objects, mb: await memoryMb(page) });
      }
      // The history fills over the first 100 runs, so it is from 200 on that both must be level.
      const [from, to] = [marks[1], marks[4]];
      return {
        target: 'level: no more objects, heap within 5%',
        result: `objects ${marks.map(({ objects }) => objects).join(', ')}; heap ${marks.map(({ mb }) => mb.toFixed(1)).join(', ')} MB`,
        met: from.objects > 0 && to.objects <= from.objects && to.mb <= 1.05 * from.mb,
      };
    },
    ['--js-flags=--expose-gc'],
  );
