// The tuned kernels beside other libraries: node bench/peers/compare.mjs [QUERY…]. See docs/performance.md.
import { execFileSync } from 'node:child_process';
import { serveFolder } from '../../scripts/server.mjs';
import { withHarness } from '../harness/open.mjs';

const WORK =
  process.argv.length > 2
    ? process.argv.slice(2)
    : ['size=2048', 'size=4096', 'workload=filter&size=1920x1080&picture=noise&weights=random'];
const figure = (value) => Number(value.toPrecision(3));

function cublasMs(sizes) {
  try {
    return JSON.parse(
      execFileSync('python3', ['bench/peers/native.py', ...sizes], { stdio: 'pipe' }),
    );
  } catch {
    console.log('cuBLAS is left out: it needs PyTorch with CUDA.');
    return {};
  }
}

const native = cublasMs(WORK.flatMap((query) => /^size=(\d+)$/.exec(query)?.[1] ?? []));
const server = await serveFolder('bench/peers/dist');
await withHarness(async ({ page, measure }) => {
  for (const query of WORK) {
    // The lab's own run picks the shape, checks the output, and times each launch by timestamps.
    const [run] = await measure(
      `${query}&kernel=tuned&iterations=${query.includes('filter') ? 5000 : 20}&submit=one&repeats=5`,
    );
    const { scenario, variant, device, samples, headline, check } = run;
    const peers = await page.context().browser().newPage();
    await peers.goto(server.url);
    const results = await peers.evaluate((shaped) => window.compare(shaped), {
      ...scenario,
      variant,
    });
    const floors =
      scenario.workload === 'filter' &&
      (await peers.evaluate((work) => window.filterFloors(work), scenario));
    await peers.close();

    const [ours, ...others] = results;
    const cublas = native[scenario.size.width];
    console.log(
      `\n${query} on ${device.vendor} ${device.architecture}, ${device.browser}. Shape ${variant}, check ${check.status}.`,
    );
    for (const { name, ms, steady, right, error } of results) {
      if (error) {
        console.log(`  ${name} failed: ${error}`);
        continue;
      }
      console.log(
        `  ${name}: ${right ? `${figure(ms)} ms` : 'WRONG OUTPUT'}${steady ? '' : ', never steady'}`,
      );
    }
    console.log(
      `  ${figure(Math.min(...others.filter(({ right }) => right).map(({ ms }) => ms)) / ours.ms)}× the fastest peer`,
    );
    console.log(
      `  By timestamps on every launch: ${figure(samples[headline].gpu.busyMs / scenario.iterations)} ms`,
    );
    if (floors)
      console.log(
        `  By the same timestamps: ${figure(floors.arithmeticMs)} ms for its multiply-adds alone, ${figure(floors.emptyMs)} ms for an empty kernel`,
      );
    if (cublas)
      console.log(
        `  cuBLAS: ${figure(cublas)} ms, of which this is ${figure((100 * cublas) / ours.ms)}% as fast`,
      );
    if (check.status !== 'passed' || results.some(({ right }) => !right)) process.exitCode = 1;
  }
}).finally(() => server.close());
