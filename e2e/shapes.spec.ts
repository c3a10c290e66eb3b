// The Lab checks only the shape that wins the trial here. Another device may pick any of the others.
import { expect, test } from '@playwright/test';
import { withHarness } from '../bench/harness/open.mjs';

// Each size overhangs the largest workgroup. A width that is a multiple of 4 is read in quads.
for (const { work, shapes, sizes } of [
  { work: 'workload=matmul', shapes: () => 7, sizes: ['131', '132'] },
  {
    work: 'workload=filter&picture=noise&weights=random&taps=7',
    // The last has 500 threads, which the software adapter does not allow.
    shapes: (limits) => (limits.maxComputeInvocationsPerWorkgroup >= 500 ? 4 : 3),
    sizes: ['83x53', '84x53'],
  },
]) {
  test(`every tuned shape is right in every output, with ${work}`, () =>
    withHarness(async ({ page }) => {
      for (const size of sizes) {
        const runs = await page.evaluate(
          (query) => window.lab.everyShape(query),
          `${work}&size=${size}&kernel=tuned&iterations=1&repeats=1`,
        );
        expect(new Set(runs.map(({ kernelText }) => kernelText)).size).toBe(
          shapes(runs[0].device.limits),
        );
        for (const { check, scenario } of runs) {
          expect(check, `${scenario.variant} at ${size}`).toMatchObject({
            status: 'passed',
            compared: check.total,
          });
        }
      }
    }));
}
