import { expect, test } from 'vitest';
import { operationsOf } from '../model/catalogue';
import { experimentMs } from './cost';
import { CALIBRATION, scenarioOf } from './made-up.test-data';
import { refuseUnsafe, refuseUnsupported } from './safety';

const HARDWARE = { software: false };
const plan = (query, launchMs) => ({ scenario: scenarioOf(query), launchMs });

test.each([
  ['size=4096&iterations=1', 501],
  ['workload=fft&size=2048&iterations=1', 501],
  ['size=4096&iterations=500', 30_000],
  ['workload=filter&size=4096x100&iterations=1', 2000],
  ['size=512&iterations=101&submit=one', 5],
  ['size=512&iterations=2001', 5],
  ['size=512&iterations=10&backlog=2000', 5],
  ['size=512&iterations=10&backlog=2000&sync=each', 5],
])('%s at %d ms a launch is refused, with an offer that is not', (query, launchMs) => {
  const asked = plan(query, launchMs);
  const scenario = { ...asked.scenario, ...refuseUnsafe(asked, HARDWARE).offer };
  const offeredMs = (launchMs * operationsOf(scenario)) / operationsOf(asked.scenario);
  expect(refuseUnsafe({ scenario, launchMs: offeredMs }, HARDWARE)).toBeNull();
  expect(refuseUnsafe(asked, { software: true })).toBeNull();
});

test.each([
  ['size=512&iterations=20', 500],
  ['size=512&iterations=20000&sync=each', 5],
  ['size=512&kernel=cpu', 9000],
])('%s at %d ms a launch is allowed', (query, launchMs) => {
  expect(refuseUnsafe(plan(query, launchMs), HARDWARE)).toBeNull();
});

test('a tile that the device cannot hold is refused, and the largest that fits is offered', () => {
  const limits = { maxComputeInvocationsPerWorkgroup: 128, maxComputeWorkgroupStorageSize: 16384 };
  expect(refuseUnsupported(scenarioOf('kernel=tiled'), { limits }).offer).toEqual({ tile: 8 });
  expect(refuseUnsupported(scenarioOf('kernel=naive'), { limits })).toBeNull();
});

test('predictions count samples, warm-up, sweep points and the wait floor', () => {
  const predict = (queries, calibration = CALIBRATION) =>
    experimentMs(
      queries.map((query) => plan(`size=64&${query}`, 10)),
      { calibration, device: HARDWARE },
    );
  const cold = 'iterations=100&repeats=5&warmup=off';
  expect(predict([cold])).toBeGreaterThan(5000);
  expect(predict([cold])).toBeLessThan(5500);
  expect(predict([cold, cold])).toBeCloseTo(2 * predict([cold]));
  expect(predict(['iterations=1&repeats=1'])).toBeGreaterThan(100);
  const slowWaits = { ...CALIBRATION, waitFloorMs: 100 };
  expect(predict(['iterations=1000&sync=each&repeats=1'], slowWaits)).toBeGreaterThan(100_000);
});
