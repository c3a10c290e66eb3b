import { expect, test } from 'vitest';
import { drawLane, zoom } from './geometry';

const WHOLE = { startMs: 0, endMs: 20_000 };
const launches = (busyShare) =>
  Array.from({ length: 20_000 }, (_, i) => ({ kind: 'kernel', startMs: i, endMs: i + busyShare }));
const heights = (bars) =>
  [
    ...drawLane(bars, WHOLE, 1000, 20)
      .paths.get('kernel')
      .matchAll(/v(\d+)/g),
  ].map(([, px]) => Number(px));

test('20,000 launches become one box per pixel, as tall as the GPU was busy', () => {
  expect(heights(launches(1)).length).toBeLessThanOrEqual(1001);
  expect([heights(launches(1))[500], heights(launches(0.1))[500]]).toEqual([20, 2]);
});

test('zooming keeps its centre, and stays inside the run', () => {
  expect(zoom(WHOLE, WHOLE, 0.5, 10_000)).toEqual({ startMs: 5000, endMs: 15_000 });
  expect(zoom(WHOLE, { startMs: 0, endMs: 15_000 }, 2, 100)).toEqual(WHOLE);
});
