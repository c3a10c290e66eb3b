import { median } from 'simple-statistics';
import { withHarness } from '../harness/open.mjs';

const LAUNCHES = 1000;
const ROUNDS = 5;
const SAMPLES = 9;

/** Runs in a worker of its own. For each message it times a few loops that do nothing but launch. */
async function bareLoop(code, launches, samples) {
  const adapter = await navigator.gpu.requestAdapter({ powerPreference: 'high-performance' });
  const device = await adapter.requestDevice({ requiredFeatures: ['timestamp-query'] });
  const pipeline = device.createComputePipeline({
    layout: 'auto',
    compute: { module: device.createShaderModule({ code }) },
  });
  const entries = [0, 1, 2].map((binding) => ({
    binding,
    resource: { buffer: device.createBuffer({ size: 1024, usage: GPUBufferUsage.STORAGE }) },
  }));
  const group = device.createBindGroup({ layout: pipeline.getBindGroupLayout(0), entries });
  const querySet = device.createQuerySet({ type: 'timestamp', count: 2 * launches });
  self.onmessage = async () => {
    const timesMs = [];
    while (timesMs.length < samples) {
      const startMs = performance.now();
      for (let i = 0; i < launches; i++) {
        const encoder = device.createCommandEncoder();
        const pass = encoder.beginComputePass({
          timestampWrites: {
            querySet,
            beginningOfPassWriteIndex: 2 * i,
            endOfPassWriteIndex: 2 * i + 1,
          },
        });
        pass.setPipeline(pipeline);
        pass.setBindGroup(0, group);
        pass.dispatchWorkgroups(1, 1);
        pass.end();
        device.queue.submit([encoder.finish()]);
      }
      timesMs.push(performance.now() - startMs);
      await device.queue.onSubmittedWorkDone();
    }
    self.postMessage(timesMs);
  };
  self.postMessage('ready');
}

export const overhead = () =>
  withHarness(async ({ page, measure }) => {
    const ours = async () =>
      (await measure(`size=16&iterations=${LAUNCHES}&sync=none&repeats=${SAMPLES}`))[0];
    const source = `(${String(bareLoop)})(${JSON.stringify((await ours()).kernelText)}, ${LAUNCHES}, ${SAMPLES})`;
    await page.evaluate((text) => {
      window.bare = new Worker(URL.createObjectURL(new Blob([text])));
      return new Promise((ready) => (window.bare.onmessage = () => ready()));
    }, source);
    const bare = () =>
      page.evaluate(() => {
        window.bare.postMessage('go');
        return new Promise((done) => (window.bare.onmessage = ({ data }) => done(data)));
      });
    await bare();
    const [oursMs, bareMs] = [[], []];
    for (let round = 0; round < ROUNDS; round++) {
      oursMs.push(...(await ours()).samples.map(({ wallMs }) => wallMs));
      bareMs.push(...(await bare()));
    }
    const [oursUs, bareUs] = [oursMs, bareMs].map((timesMs) => (1000 * median(timesMs)) / LAUNCHES);
    return {
      target: 'at most 1.2×',
      result: `${oursUs.toFixed(2)} against ${bareUs.toFixed(2)} µs, ${(oursUs / bareUs).toFixed(2)}×`,
      met: oursUs <= 1.2 * bareUs,
    };
  });
