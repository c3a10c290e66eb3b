// Faults that people have met in the wild. Those of an absent WebGPU are in safety.spec.ts.
import { BRIEF, expect, msIn, onRealGpu, test } from './support/lab';
import { feedback, predict } from './support/lessons';
import * as shims from './support/shims.mjs';

const setFault = (lab, fault) =>
  lab.page
    .workers()
    .at(-1)
    .evaluate((name) => (globalThis.fault = name), fault);
const finding = (lab, id) => lab.page.locator(`[data-finding=${id}]`);

test.describe('timestamps are not trusted', () => {
  test('coarse ones give no zero, no Infinity and no winner', async ({ lab }) => {
    await lab.inject(shims.damageStamps, 'mask');
    // Many samples, as a launch this short can still straddle a step or two now and then.
    await lab.run('size=1&iterations=1&repeats=9&race=self');
    await expect(lab.figure('Race')).toContainText(
      "No winner by GPU time. Some times are below the clock's step",
    );
    expect(await lab.main.innerText()).not.toMatch(/Infinity|NaN/);
  });

  for (const [how, reason] of [
    ['zero', /zero or never advance/],
    ['tooLong', /cannot be trusted/],
    ['tooShort', /cannot be trusted/],
  ]) {
    test(`ones that are ${how} are withheld with the reason, and the other clocks survive`, async ({
      lab,
    }) => {
      // The size is found first, as sizing has no use for such stamps either.
      await lab.run(`size=10ms&${BRIEF}`);
      const size = lab.setting('size');
      await lab.inject(shims.damageStamps, how);
      await lab.page.goto('about:blank');
      const { wall, gpu } = await lab.run(`size=${size}&iterations=20&repeats=1`);
      expect([gpu, wall > 20]).toEqual([null, true]);
      await expect(lab.clock('gpu')).toContainText(reason);
    });
  }

  test('one that ends before it begins is dropped and counted', async ({ lab }) => {
    await lab.inject(shims.damageStamps, 'oneBackwards');
    await lab.run('size=0.5ms&iterations=40&repeats=1');
    await expect(lab.clock('gpu')).toContainText('at least');
    await expect(finding(lab, 'dropped-stamps')).toContainText('1 of 40 launches');
  });

  test('ten 5 ms passes that start 1 ms apart take 14 ms', async ({ lab }) => {
    await lab.inject(shims.damageStamps, 'overlapping');
    expect((await lab.run('size=16&iterations=10&hostwork=20&repeats=1')).gpu).toBe(14);
  });

  test('the launch that spills into a second query set is timed too', async ({ lab }) => {
    await lab.run('size=8&iterations=2049&repeats=1');
    expect((await lab.table('Timeline')).find(([, what]) => what === 'kernels')[2]).toBe('2,049');
  });
});

test('a 100 ms wait floor is named, its cost predicted, and the run stops when told', async ({
  lab,
}) => {
  await lab.inject(shims.waitsOnGrid, 100);
  await lab.open('size=16&iterations=1000&sync=each&repeats=1');
  await lab.button('Run').click();
  const question = lab.page.getByRole('alertdialog');
  await expect(question).toContainText(/wait floor.*1,000 syncs/);
  const predictedMs = msIn(await question.innerText());
  expect(predictedMs).toBeGreaterThan(80_000);
  expect(predictedMs).toBeLessThan(130_000);
  await lab.button('Go ahead').click();
  await expect(lab.main).toContainText('Taking sample');
  await lab.button('Stop').click();
  await lab.expectState('idle');
  await expect(lab.page.locator('[data-ms]')).toHaveCount(0);
});

test('a host clock that steps by 1 ms says so, and shows no zero', async ({ lab }) => {
  await lab.inject(shims.coarseHostClock, 1);
  const { cpu, wall } = await lab.run('size=16&iterations=1&sync=none&repeats=9');
  expect([cpu, wall]).toEqual([null, null]);
  await expect(lab.clock('wall')).toContainText(/below the clock's step.*steps by 1\sms/);
});

test.describe('after a good run', () => {
  test.beforeEach(async ({ lab }) => {
    await lab.inject(shims.switchableFaults);
    await lab.run('size=32&repeats=3');
  });

  test('a dispatch that does nothing fails the check, and is not charted', async ({ lab }) => {
    await setFault(lab, 'skip dispatches');
    await lab.page.getByLabel('Sweep over').selectOption('sync');
    await expect(lab.figure('Sweep')).toContainText('The output was wrong');
    await lab.expectState('done');
    expect([await lab.check(), await lab.readings()]).toEqual([
      'failed',
      { cpu: null, wall: null, gpu: null },
    ]);
    expect((await lab.table('Sweep')).flat().join()).not.toMatch(/\d\s[µm]?s/);
  });

  test('a lost device shows no time, keeps that run, and recovers only on Run', async ({ lab }) => {
    const before = await lab.readings();
    await setFault(lab, 'lose device');
    await lab.button('Run').click();
    await expect(lab.alert).toContainText('lost its connection to the GPU');
    expect(await lab.readings()).toEqual(before);
    await lab.tab('Runs');
    expect(await lab.table('Runs')).toHaveLength(1);
    await expect.poll(() => lab.page.workers().length).toBe(0);
    await lab.expectState('failed');
    await lab.run();
    expect(await lab.check()).toBe('passed');
  });

  test('a wait that never ends can be stopped, and otherwise times out', async ({ lab }) => {
    await setFault(lab, 'hang');
    await lab.button('Run').click();
    await expect(lab.main).toContainText('Warming up');
    await lab.button('Stop').click();
    await lab.expectState('idle');
    await lab.run();
    await setFault(lab, 'hang');
    await lab.button('Run').click();
    await expect(lab.alert).toContainText('did not answer');
  });

  test('slow read-backs leave each result with its own settings', async ({ lab }) => {
    await setFault(lab, 'slow read-backs');
    await lab.button('Run').click();
    await lab.choose('Never');
    await lab.type('Iterations', '3');
    await lab.button('Stop').click();
    await lab.settle();
    await lab.type('Iterations', '7');
    await lab.settle();
    await lab.run();
    await lab.button('Export').click();
    await lab.page.getByRole('radio', { name: /saved runs/ }).check();
    const { runs } = JSON.parse(await lab.save(lab.button('Run file')));
    for (const { scenario, samples, trace } of runs.map(({ run }) => run)) {
      expect([samples[0].iterations, trace.cpu.launch.endMs.length, 'wait' in trace.cpu]).toEqual([
        scenario.iterations,
        scenario.iterations,
        scenario.sync === 'end',
      ]);
    }
    expect(runs.at(-1).run.scenario).toMatchObject({ iterations: 7, sync: 'none' });
  });
});

test('a buffer that cannot be allocated is named, and a smaller size offered', async ({ lab }) => {
  await lab.inject(shims.failAllocation, 'buffer');
  await lab.open(`size=100&${BRIEF}`);
  await lab.button('Run').click();
  await expect(lab.alert).toContainText(/could not allocate a buffer of .* for the output/);
  await lab.button(/^Use Size/).click();
  await expect(lab.page.locator('[data-check=passed]')).toBeVisible();
});

test('a query set that cannot be allocated is named, with what still works', async ({ lab }) => {
  await lab.inject(shims.failAllocation, 'query set');
  const { wall, gpu } = await lab.run('size=4&iterations=2100&repeats=1');
  expect([wall > 0, gpu]).toEqual([true, null]);
  await expect(lab.clock('gpu')).toContainText(/query set.*2,047 iterations can still be timed/);
});

test('with 128 threads a workgroup, what cannot run says why, and the rest runs', async ({
  lab,
}) => {
  await lab.inject(shims.lowLimits);
  await lab.open(`kernel=tiled&size=33&${BRIEF}`);
  await expect(lab.page.getByRole('radio', { name: '16', exact: true })).toBeDisabled();
  await lab.button('Run').click();
  await expect(lab.alert).toContainText('needs 256 threads, and this device allows 128');
  await lab.button('Use Tile: 8').click();
  await expect(lab.page.locator('[data-check=passed]')).toBeVisible();
  for (const workload of [
    'matmul&kernel=blocked',
    'matmul&kernel=tuned',
    'filter',
    'filter&kernel=tuned',
    'muladd',
    'fft',
  ]) {
    await lab.run(`workload=${workload}&size=32&${BRIEF}&warmup=off`);
    expect(await lab.check()).toBe('passed');
  }
});

test('an adapter with no name is called unnamed, and a software one is called the CPU', async ({
  lab,
}) => {
  await lab.open('size=16');
  await expect(lab.page.getByRole('banner')).toContainText(
    onRealGpu ? 'GPU' : 'it runs on the CPU',
  );
  await lab.inject(shims.namelessAdapter);
  await lab.page.reload();
  await expect(lab.page.getByRole('banner')).toContainText('Unnamed GPU');
});

test('a tab hidden in mid-sweep is flagged', async ({ lab }) => {
  await lab.open('size=2ms&repeats=10&sweep=iterations:5,10');
  await lab.button('Run').click();
  await lab.figure('Sweep').waitFor();
  await lab.page.evaluate(() => {
    Object.defineProperty(document, 'hidden', { value: true });
    document.dispatchEvent(new Event('visibilitychange'));
  });
  await expect(lab.figure('Sweep')).toContainText('The tab was hidden while 5, 10 ran');
});

test('a device that slows by 30% over a race picks no winner by order', async ({ lab }) => {
  await lab.inject(
    shims.repeatDispatches,
    Array.from({ length: 37 }, (_, check) => 30 + Math.round(check / 4)),
  );
  await lab.open(`size=${onRealGpu ? 512 : 24}&iterations=1&race=self`);
  await lab.button('Start race').click();
  await lab.expectState('done');
  // Taken one after the other, B would be 15% slower.
  const ratio = parseFloat((await lab.table('Race'))[2][3]);
  expect(Math.abs(Math.log(ratio))).toBeLessThan(Math.log(1.1));
});

test('where tiled is slower than naive, the Lab and the lesson say so', async ({ lab }) => {
  await lab.inject(shims.slowKernels, ['var<workgroup>', onRealGpu ? 4 : 1, onRealGpu ? 2 : 1]);
  await lab.open('size=0.5ms&iterations=2&race=kernel:tiled');
  await lab.button('Start race').click();
  await expect(lab.figure('Race')).toContainText(/By GPU time: B is [\d.]+× slower/);
  await lab.go('#/lessons/tiling/race?budget=0.5');
  await lab.page.locator('.choices').waitFor();
  await predict(lab);
  await expect(feedback(lab)).toContainText(/No faster, or slower.*tiled is [\d.]+× slower/);
});

test('a panel that crashes leaves the others working', async ({ lab }) => {
  await lab.page.route('**/TimelineFigure-*.js', (route) => route.abort());
  await lab.open(`size=32&${BRIEF}`);
  await lab.button('Run').click();
  await expect(lab.alert).toContainText('The timeline could not be shown');
  await lab.choose('Never');
  await expect(lab.page.locator('[data-finding]').first()).toContainText(
    /stopped before|Nothing waited|too short/,
  );
  await expect(lab.page.getByRole('region', { name: 'WebGPU listing' })).toContainText(
    'no sync here',
  );
});

test('the content security policy refuses other origins and inline scripts', async ({
  page,
  site,
}) => {
  await page.goto(`${site.url}#/lessons`);
  const refused = await page.evaluate(async () => {
    const directives = [];
    addEventListener('securitypolicyviolation', ({ effectiveDirective }) =>
      directives.push(effectiveDirective),
    );
    document.head.append(
      Object.assign(document.createElement('script'), { textContent: 'window.ran = true' }),
    );
    // The same test server, under a name that makes it another origin.
    await fetch(location.href.replace('localhost', '127.0.0.1')).catch(() => {});
    await new Promise((done) => setTimeout(done, 100));
    return directives;
  });
  expect(refused).toEqual(['script-src-elem', 'connect-src']);
});
