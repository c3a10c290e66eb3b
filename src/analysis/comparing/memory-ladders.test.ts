// Rates of the work that memory limits: none is invented, and extra traffic is not hidden.
import { expect, test } from 'vitest';
// oxlint-disable-next-line no-restricted-imports -- the shipped recordings are the real runs
import { RECORDINGS } from '../../formats/recorded.test-data';
import { square, vector } from '../../model/scenario/size';
import { throughputOf } from '../readings/throughput';
import { describeLadder, describeWithoutRoofline, rungsOf } from './ladder';

/** A recorded ladder's times, from slowest to quickest, under the names of other kernels. */
function ladderOf(workload, size, kernels) {
  const { runs } = RECORDINGS['lab-matmul'].findLast(({ role }) => role === 'ladder');
  return kernels.map((kernel, i) => {
    const run = runs.find(
      ({ scenario }) => scenario.kernel === ['strided', 'naive', 'tiled', 'tuned'][i],
    );
    return { ...run, scenario: { ...run.scenario, workload, kernel, size } };
  });
}

test('a transpose has GB/s and no GFLOP/s, and the copy does not win its race', () => {
  const runs = ladderOf('transpose', square(1000), ['naive', 'tiled', 'padded', 'copy']);
  for (const { gflops, intensity, rate, launchMs } of rungsOf(runs)) {
    expect([gflops, intensity]).toEqual([null, null]);
    expect(rate * launchMs).toBeCloseTo(8);
  }
  expect(throughputOf(runs[0]).at(-1).rates).toEqual({ gflops: null, gbPerS: expect.any(Number) });
  expect(describeLadder(runs)).toContain('the fastest was padded');
  expect(describeWithoutRoofline(runs)).toMatch(/The padded kernel reached \d+/);
});

test('a chain of kernels is rated by the bytes needed, and placed by the bytes moved', () => {
  const runs = ladderOf('chain', vector(1e6), ['naive', 'fused']);
  const rungs = rungsOf(runs);
  for (const { rate, launchMs } of rungs) expect(rate * launchMs).toBeCloseTo(8);
  expect(rungs.map(({ intensity }) => intensity)).toEqual([0.125, 0.5]);
  expect(describeLadder(runs)).toContain('The naive kernel moves 4 times as many');
});

test('a transpose that passes the copy is given its share, and the copy is called no limit', () => {
  const { runs } = RECORDINGS['lab-transpose'].find(({ role }) => role === 'ladder');
  expect(describeWithoutRoofline(runs)).toMatch(/reached 1\d\d% of that\. .*not a limit/);
  const slower = runs.filter(({ scenario }) => scenario.kernel !== 'padded');
  expect(describeWithoutRoofline(slower)).not.toContain('limit');
});
