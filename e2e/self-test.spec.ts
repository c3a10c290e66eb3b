import { expect, test } from './support/lab';
import * as shims from './support/shims.mjs';

const card = (lab) => lab.page.getByRole('region', { name: 'Self-test', exact: true });

async function begin(lab) {
  await lab.go('#/device');
  await lab.button('Run the self-test').click();
}

/** Waits for the test to end, and returns the report as it is copied. */
async function report(lab) {
  await lab.page.context().grantPermissions(['clipboard-read', 'clipboard-write']);
  await lab.button('Copy the report').click({ timeout: 200_000 });
  await expect(card(lab)).toContainText('Copied');
  return lab.page.evaluate(() => navigator.clipboard.readText());
}

const failuresIn = (text) => [...text.matchAll(/^- \[FAILED] (.*?)\. /gm)].map(([, name]) => name);

test('every kernel and clock is checked, and only a kernel that was broken fails', async ({
  lab,
}) => {
  test.setTimeout(240_000);
  await lab.inject(shims.breakKernel, ['odd.x * w.y + odd.y', '-odd.x * w.y + odd.y']);
  await begin(lab);
  const text = await report(lab);
  expect(failuresIn(text)).toEqual(['fft naive']);
  await expect(card(lab)).toContainText('Failed: fft naive.');
  expect(text).not.toContain('[not run]');
  expect(text).toMatch(/Version: \d.*Browser: Chromium.*maxBufferSize: \d.*Host clock step: \d/s);
  expect(text).toMatch(
    /\[passed] muladd misindexed\. It has a bug on purpose, and the check caught/,
  );
  expect(text).toContain('[passed] GPU timestamps advance');
  expect(text).toMatch(/Zeroing workgroup memory: \d.* ± .* launch/);
  expect(text.match(/\[passed] matmul tuned, shape/g)).toHaveLength(6);
  expect(text).toMatch(/\[passed] filter tiled, tile 16\. .*0 of 4,399 wrong/);
});

test('damaged timestamps fail, and Stop leaves a report of what was done', async ({ lab }) => {
  await lab.inject(shims.damageStamps, 'tooLong');
  await begin(lab);
  await expect(card(lab)).toContainText('Checking matmul');
  await lab.button('Stop the self-test').click();
  const text = await report(lab);
  expect(failuresIn(text)).toEqual(['GPU timestamps advance']);
  expect(text).toMatch(/was stopped.*cannot be trusted.*\[passed] A stopwatch.*\[not run] fft/s);
});

test('a lost device is put down to its kernel, and nothing runs after it', async ({ lab }) => {
  await lab.inject(shims.loseDeviceAt, 'Strided');
  await begin(lab);
  const text = await report(lab);
  expect(failuresIn(text)).toEqual(['matmul strided']);
  expect(text).toMatch(/lost its connection.*\[passed] matmul cpu.*\[not run] matmul naive/s);
});

test('with no WebGPU it says what it needs, and still reports the browser', async ({ lab }) => {
  await lab.withoutWebGpu();
  await begin(lab);
  await expect(card(lab)).toContainText('The self-test needs WebGPU');
  expect(await report(lab)).toMatch(/No check was run.*has no WebGPU.*User agent: Mozilla/s);
});
