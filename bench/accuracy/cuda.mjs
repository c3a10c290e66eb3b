import { withHarness } from '../harness/open.mjs';
import { buildCuda } from '../native/shell.mjs';
import { percent } from './row.mjs';

const SIZES = [800, 1200, 1600, 2048];
const TIMING = 'iterations=30&repeats=5';

/** The browser's GPU time against the events of the program that the code panel downloads. */
export const cuda = () =>
  withHarness(async ({ page, measure }) => {
    const source = await page.evaluate(
      (query) => window.lab.cudaForLink(query),
      `size=16&${TIMING}&sweep=size:${SIZES.join()}`,
    );
    const file = await (await buildCuda(source))();
    const [, ...native] = await page.evaluate((text) => window.lab.importRuns(text), file);
    const runs = await measure(...SIZES.map((size) => `size=${size}&${TIMING}`));
    const pairs = runs.map(({ samples, headline }, i) => [
      samples[headline].gpu.busyMs / 30,
      native[i].readings.span.ms / 30,
    ]);
    return {
      target: 'within 10%',
      result: pairs
        .map(
          ([ours, theirs], i) =>
            `${SIZES[i]}: ${ours.toFixed(3)} against ${theirs.toFixed(3)} ms, ${percent(ours / theirs - 1)}`,
        )
        .join('; '),
      met: pairs.every(([ours, theirs]) => Math.abs(ours / theirs - 1) <= 0.1),
    };
  });
