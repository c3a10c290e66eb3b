// Which settings get recorded.
import { workloadOf } from '../../src/model/catalogue';
import { applies, DEFAULT_SCENARIO, identify, isPossible } from '../../src/model/scenario';
import { SETTING_KEYS, SETTINGS } from '../../src/model/settings';
import { parseSize } from '../../src/model/size';

const LAB_SIZES = {
  matmul: ['512', '1792'],
  filter: ['640x360', '1920x1080'],
  muladd: ['256', '1024'],
  fft: ['256', '1024'],
};
export const LAB_WORKLOADS = Object.keys(LAB_SIZES);

const optionsOf = (key) => SETTINGS[key].options.map(({ value }) => value);

const gpuKernels = (scenario) =>
  workloadOf(scenario)
    .kernels.filter(({ shape }) => shape)
    .map(({ id }) => id);

/** Drops the impossible, and those that differ only in settings that do nothing. */
export function distinct(scenarios) {
  const byEffect = new Map();
  for (const scenario of scenarios.filter(isPossible)) {
    const effect = identify(SETTING_KEYS, scenario);
    if (!byEffect.has(effect)) byEffect.set(effect, scenario);
  }
  return [...byEffect.values()];
}

/** Every combination of the values given for each setting. */
export const product = (base, valuesByKey) =>
  distinct(
    Object.entries(valuesByKey).reduce(
      (scenarios, [key, values]) =>
        scenarios.flatMap((scenario) => values.map((value) => ({ ...scenario, [key]: value }))),
      [base],
    ),
  );

export const labBases = (workload) =>
  LAB_SIZES[workload].map((size) => ({ ...DEFAULT_SCENARIO, workload, size: parseSize(size) }));

/** One list for each kernel and tile, so that ways of timing one kernel are measured in turns. */
export const labGrid = (base) =>
  product(base, { kernel: gpuKernels(base), tile: [base.tile, ...optionsOf('tile')] })
    .filter(({ kernel, tile }) => kernel === 'tiled' || tile === base.tile)
    .map((work) => product(work, { sync: optionsOf('sync'), iterations: [1, 10, 100, 1000] }));

/** The values worth trying for a control, given the two that a step itself uses. A race is slow to record, so it gets few. */
function valuesFor(key, from, to, racing = false) {
  if (key === 'kernel') return gpuKernels(from);
  if ('options' in SETTINGS[key]) return [from[key], ...optionsOf(key)];
  if (key === 'include') return [from.include, to.include, [], ...from.include.map((one) => [one])];
  if (key === 'size') {
    const between = workloadOf(from).sizes.nearest(Math.sqrt(from.size.width * to.size.width));
    return [from.size, between, to.size];
  }
  const [low, high] = [from[key], to[key]].sort((a, b) => a - b);
  if (key === 'taps' || key === 'tick' || racing) return [low, high];
  return [low, Math.round(Math.sqrt(Math.max(1, low) * high)), high, Math.min(2 * high, 20_000)];
}

/** A challenge can be solved only by combining changes, so every combination is recorded. */
export const challengeGrid = ({ controls, against }, start, solution) =>
  product(
    start,
    Object.fromEntries(
      controls.map((key) => [key, valuesFor(key, start, solution, Boolean(against))]),
    ),
  );

/** One control at a time, from the trial that a step opens on. */
export function variationGrid({ controls, show }, trials) {
  const [shown, other] =
    show === 'output' ? [trials[0], trials.at(-1)] : [trials.at(-1), trials[0]];
  return distinct(
    controls
      .filter((key) => applies(key, shown))
      .flatMap((key) => product(shown, { [key]: valuesFor(key, shown, other) })),
  );
}
