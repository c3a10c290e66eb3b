// The live backend over a scripted measuring thread, in a tab with a made-up history. Everything on
// the page's side of the worker is real. No GPU is used, and the times in its runs mean nothing.
import { readFileSync } from 'node:fs';
import { vi } from 'vitest';
import { CALIBRATION } from '../../analysis/made-up.test-data';
import { readRecording } from '../../formats/recording';
import { runOf } from '../library/library.test-data';

const named = (name, message = name) => Object.assign(new Error(message), { name });

/** A GPU that answers at once, unless `holds` is set. Then a run lasts until the test ends it. */
class FakeGpu {
  launchMs = 1;
  refuses = (_scenario) => false;
  runFor = (scenario) => runOf(crypto.randomUUID(), { scenario });
  holds = false;
  isAbsent = false;
  workers = { opened: 0, closed: 0 };
  /** The scenarios of each experiment that was started. */
  started = [];
  /** The plans of each experiment that was started. */
  planned = [];
  headStarts = 0;
  /** The run that is being held: call `finish()` or `fail(name, message)`. */
  held = null;

  thread() {
    let stopped = false;
    return {
      open: async () => {
        if (this.isAbsent) throw named('NoAdapter', 'This browser found no GPU.');
        this.workers.opened++;
        return { device: { ...runOf('').device, software: true }, calibration: CALIBRATION };
      },
      plan: async (scenarios) =>
        scenarios.map((asked) => ({
          scenario: 'width' in asked.size ? asked : { ...asked, size: { width: 64, height: 64 } },
          launchMs: this.launchMs,
          refusal: this.refuses(asked) ? { message: 'Too long.', offer: { iterations: 1 } } : null,
        })),
      run: async (plans, _pictures, report) => {
        this.started.push(plans.map(({ scenario }) => scenario));
        this.planned.push(plans);
        const progress = { activity: 'Sampling', fraction: 0, queuedMs: 400, queuedAtOnce: false };
        await report(progress, []);
        if (this.holds) {
          await new Promise((finish, reject) => {
            this.held = { finish, fail: (...error) => reject(named(...error)) };
          });
          this.held = null;
        }
        if (stopped) throw named('Stopped');
        const runs = plans.map(({ scenario }) => this.runFor(scenario));
        return { runs, preview: null };
      },
      ceilings: async () => ({ gflops: 1, gbPerS: 1 }),
      setStopped: async (flag) => void (stopped = flag),
      getHeadStart: async () => this.headStarts++,
      setHidden: async () => {},
      close: async () => this.workers.closed++,
    };
  }
}

/** A tab's history, which outlives a reload. `isBusy` makes it ignore changes, as a browser can. */
export function fakeWindow(fragment = '') {
  const entries = [{ href: `https://lab.test/${fragment}`, state: null }];
  let at = 0;
  let events = new EventTarget();
  const push = (entry) => entries.splice(++at, Infinity, entry);
  const announce = () => {
    for (const type of ['popstate', 'hashchange']) events.dispatchEvent(new Event(type));
  };
  const window = {
    entries,
    isBusy: false,
    addEventListener: (...listener) => events.addEventListener(...listener),
    unload: () => (events = new EventTarget()),
    followLink(to) {
      push({ href: `https://lab.test/${to}`, state: null });
      announce();
    },
    location: {
      get href() {
        return entries[at].href;
      },
      get hash() {
        return new URL(entries[at].href).hash;
      },
    },
    history: {
      get state() {
        return entries[at].state;
      },
      pushState: (state, _, href) => window.isBusy || push({ href, state }),
      replaceState: (state, _, href) => window.isBusy || (entries[at] = { href, state }),
      go(by) {
        at += by;
        announce();
      },
    },
  };
  return window;
}

/** Opens the app in a tab of `fakeBrowser`. Giving it an earlier tab's window is a reload. */
export async function openTab(browser, window, gpu = new FakeGpu()) {
  window.unload();
  const { location, history, addEventListener } = window;
  const globals = {
    window,
    location,
    history,
    addEventListener,
    scrollTo() {},
    // A hidden page waits for no drawing.
    document: Object.assign(new EventTarget(), { hidden: true }),
    navigator: { userAgent: 'Chrome/140', gpu: { requestAdapter: async () => null } },
    isSecureContext: true,
    crossOriginIsolated: false,
  };
  for (const [name, value] of Object.entries(globals)) vi.stubGlobal(name, value);
  vi.doMock('comlink', () => ({ wrap: () => gpu.thread(), proxy: (callback) => callback }));
  vi.doMock('../../measure/worker?worker', () => ({
    default: class extends EventTarget {
      terminate() {}
    },
  }));
  vi.doMock('./recording-files', () => ({
    fetchRecording: (name) =>
      readRecording(new Blob([readFileSync(`src/recordings/${name}.json.gz`)])),
  }));
  const modules = await browser.load(async () => [
    await import('./runner'),
    await import('./store'),
    await import('./source'),
    await import('../lab/lab'),
    await import('../lab/on-show'),
    await import('../lab/open-results'),
    await import('../lab/store'),
    await import('../library/results'),
    await import('../shell/route'),
    await import('../shell/store'),
  ]);
  const app = Object.assign({}, ...modules);
  const runner = () => app.useInstrument.getState().runner;
  const until = (condition) => vi.waitUntil(condition, { interval: 2, timeout: 4000 });
  app.followAddress();
  await until(() => app.useShell.getState().route.page !== 'opening');
  return {
    ...app,
    gpu,
    window,
    runner,
    until,
    lab: app.useLab.getState,
    reaches: (state) => until(() => runner().state === state),
  };
}

export const withoutGpu = () => Object.assign(new FakeGpu(), { isAbsent: true });
