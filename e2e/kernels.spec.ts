import { BRIEF, expect, onRealGpu, test } from './support/lab';
import { breakKernel } from './support/shims.mjs';

// Without a warm-up, each case costs one launch.
const ONCE = `${BRIEF}&warmup=off`;
const MATMUL = 'workload=matmul';
const FILTER = 'workload=filter&picture=noise&weights=random';

async function allowedTiles(lab) {
  await lab.open('kernel=tiled');
  await expect(lab.page.getByText('timestamps step by')).toBeVisible();
  const enabled = lab.page
    .getByRole('radiogroup', { name: 'Tiling' })
    .locator('label:has(:enabled)');
  const tiles = (await enabled.allInnerTexts()).filter((text) => text !== 'Off');
  expect(tiles).toEqual(expect.arrayContaining(['4', '8', '16']));
  return tiles;
}

async function expectRight(lab, query) {
  await lab.run(`${query}&${ONCE}`);
  expect(await lab.check(), query).toBe('passed');
}

test('the adapter is the kind that this run is meant to test', async ({ lab }) => {
  await lab.open(BRIEF);
  const line = lab.page.getByText('timestamps step by');
  expect((await line.innerText()).includes('Software')).toBe(!onRealGpu);
});

const SUITES = [
  {
    work: MATMUL,
    plain: ['cpu', 'strided', 'naive', 'blocked', 'tuned'],
    tiled: ['barrier', 'tiled'],
    large: onRealGpu ? 'size=1000' : 'size=217',
  },
  {
    work: FILTER,
    plain: ['cpu', 'coarse', 'naive', 'tuned'],
    tiled: ['tiled'],
    // On a software GPU, `large` is just enough for the check to be a sampled one.
    large: onRealGpu ? 'size=1921x1081' : 'size=641x361&taps=7',
  },
];

for (const { work, plain, tiled, large } of SUITES) {
  const name = new URLSearchParams(work).get('workload');
  const small =
    name === 'filter'
      ? ['size=1', 'size=17', `size=67x5&taps=${onRealGpu ? 31 : 15}`]
      : ['size=1', 'size=17'];

  test(`every ${name} kernel is right at awkward sizes, with every tile`, async ({ lab }) => {
    const tiles = await allowedTiles(lab);
    const kernels = [...plain, ...tiled.flatMap((id) => tiles.map((tile) => `${id}&tile=${tile}`))];
    for (const kernel of kernels) {
      for (const size of onRealGpu ? [...small, large] : small) {
        await expectRight(lab, `${work}&kernel=${kernel}&${size}`);
      }
    }
    // A width that is a multiple of 4 takes the tuned kernel's other way of reading memory.
    await expectRight(lab, `${work}&kernel=tuned&size=68`);
  });

  test(`every ${name} kernel is right at a large size`, async ({ lab }) => {
    // On a real GPU the test above covers this size for every kernel and tile.
    test.skip(onRealGpu);
    for (const kernel of [...plain, ...tiled].filter((id) => id !== 'tuned')) {
      await expectRight(lab, `${work}&kernel=${kernel}&${large}`);
    }
  });
}

test('the muladd and FFT kernels are right', async ({ lab }) => {
  for (const kernel of ['cpu', 'naive']) {
    for (const size of [1, 17, 250])
      await expectRight(lab, `workload=muladd&kernel=${kernel}&size=${size}`);
    for (const size of [2, 8, onRealGpu ? 1024 : 512])
      await expectRight(lab, `workload=fft&kernel=${kernel}&size=${size}`);
  }
});

const BUGS = [
  ['turns the wrong way', 'workload=fft&size=8', 'odd.x * w.y + odd.y', '-odd.x * w.y + odd.y'],
  ['is off by one in an integer', 'workload=muladd&size=17', '= sum;', '= sum + 1;'],
  ['drops one term', `${MATMUL}&size=300`, 'var k = 0u', 'var k = 1u'],
  ['transposes B', `${MATMUL}&size=17`, 'b[k * N + col]', 'b[col * N + k]'],
  ['skips the last row', `${MATMUL}&size=300`, 'row >= N', 'row + 1u >= N'],
  ['transposes the weights', `${FILTER}&size=17`, 'dy * TAPS + dx', 'dx * TAPS + dy'],
  ['clamps one pixel early', `${FILTER}&size=400x300`, 'vec2i(size) - 1', 'vec2i(size) - 2'],
];

for (const [bug, query, from, to] of BUGS) {
  test(`the check fails a kernel that ${bug}, and no time is shown`, async ({ lab }) => {
    await lab.inject(breakKernel, [from, to]);
    expect(await lab.run(`${query}&${ONCE}`)).toEqual({ cpu: null, wall: null, gpu: null });
    expect(await lab.check()).toBe('failed');
  });
}

test('constant inputs let a wrong kernel through, so that pass is called weak', async ({ lab }) => {
  await lab.inject(breakKernel, ['b[k * N + col]', 'b[col * N + k]']);
  await lab.run(`size=17&inputs=constant&${ONCE}`);
  expect(await lab.check()).toBe('weak');
});

test('the filter shows the photo before and after, and the blur softens it', async ({ lab }) => {
  await lab.run(`workload=filter&size=240x160&${ONCE}`);
  await lab.tab('Output');
  const roughness = (name) =>
    lab.page
      .getByRole('img', { name })
      .locator('canvas')
      .evaluate((canvas) => {
        const { data } = canvas.getContext('2d').getImageData(0, 0, canvas.width, canvas.height);
        return data.reduce((sum, value, i) => sum + (value - (data[i + 4] ?? value)) ** 2, 0);
      });
  const after = await roughness('After');
  expect(after).toBeGreaterThan(0);
  expect(after).toBeLessThan((await roughness('Before')) / 2);
});
