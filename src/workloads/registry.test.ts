// What must hold of every workload, so that a new one needs no tests of its own for these things.
import { describe, expect, test } from 'vitest';
import { programOf, WORKLOADS } from '.';
import { DEFAULT_LIMITS } from '../model/device/default-limits';
import { formatLabLink, parseLink } from '../model/link/link';
import { DEFAULT_SCENARIO } from '../model/scenario/scenario';
import { SETTING_KEYS } from '../model/scenario/settings';
import { constantsOf, workgroupSidesOf } from '../model/wgsl/declarations';
import { evaluate } from '../model/wgsl/integers';
import { readWgsl } from '../model/wgsl/tokens';
import { inputLengthsOf, OWN_KEYS, outputLengthOf, shapeOf, whyKernelCannotRun } from './catalogue';
import { makeChecker } from './kit/check';
import { nativeOf } from './native';
import { REGISTRY } from './registry';

test('links list the workloads’ own settings after the size, as they always have', () => {
  expect(SETTING_KEYS.join()).toMatch(/^workload,kernel,tile,size,taps,weights,picture,/);
  expect(OWN_KEYS).toEqual(REGISTRY.flatMap(({ settings }) => Object.keys(settings)));
});

describe.each(REGISTRY)('$id', ({ id: workload, sizes, buffers, kernels, revealing }) => {
  const base = { ...DEFAULT_SCENARIO, workload, ...revealing };
  const awkward = [{ size: sizes.nearest(1) }, ...sizes.awkward.plain].map((work) => ({
    ...base,
    ...work,
  }));

  test('its CPU kernel agrees with its reference, and one wrong output is noticed', () => {
    const computation = WORKLOADS[workload];
    expect(computation.cpuText).toContain('export function');
    for (const scenario of awkward) {
      const inputs = computation.makeInputs(scenario, null);
      expect(inputs.map(({ length }) => length)).toEqual(inputLengthsOf(scenario));
      const output = new computation.Elements(outputLengthOf(scenario));
      computation.runOnCpu(scenario, inputs, output);
      const { check } = makeChecker(
        scenario,
        computation.Elements,
        computation.reference(scenario, inputs),
      );
      expect(check(output)).toMatchObject({ status: 'passed', compared: output.length });
      output[output.length - 1] += 1;
      expect(check(output)).toMatchObject({ status: 'failed', wrong: 1 });
    }
  });

  test('its NumPy arrays hold integers if its kernels’ buffers do', () => {
    const [scenario] = awkward;
    const { dtype } = nativeOf(scenario).numpy(scenario);
    expect(dtype === 'int32').toBe(WORKLOADS[workload].Elements === Int32Array);
  });

  test('every kernel reads only what has been written, ends on the output, and fits a dispatch', () => {
    const writable = [buffers.output, ...(buffers.scratch ?? [])].map(({ name }) => name);
    for (const { id: kernel, hasBug } of kernels.filter(({ shape }) => shape)) {
      for (const scenario of [...awkward, { ...base, size: sizes.fitCap }]) {
        const { dispatches } = programOf({ ...scenario, kernel }, DEFAULT_LIMITS);
        const filled = buffers.inputs.map(({ name }) => name);
        for (const { reads, writes, workgroups } of dispatches) {
          expect(filled).toEqual(expect.arrayContaining(reads));
          expect(reads).toHaveLength(dispatches[0].reads.length);
          expect(writable).toContain(writes);
          expect(Math.max(...workgroups) > 65_535).toBe(Boolean(hasBug) && kernel === 'rejected');
          filled.push(writes);
        }
        expect(filled.at(-1)).toBe(buffers.output.name);
      }
    }
  });

  test('every kernel without a tile to choose declares a workgroup that the smallest device allows', () => {
    const limits = {
      ...DEFAULT_LIMITS,
      maxComputeInvocationsPerWorkgroup: 128,
      maxComputeWorkgroupStorageSize: 16_384,
    };
    for (const { id: kernel } of kernels.filter(({ shape, usesTile }) => shape && !usesTile)) {
      const scenario = { ...awkward[0], kernel };
      expect(whyKernelCannotRun(scenario, limits), kernel).toBeNull();
      const wgsl = readWgsl(programOf(scenario, limits).code);
      const [across, down = 1] = workgroupSidesOf(wgsl).map((side) =>
        Number(evaluate(wgsl, side, constantsOf(wgsl)).value),
      );
      expect([across, down], kernel).toEqual(shapeOf(scenario, limits).workgroup);
    }
  });

  test('every size that it names survives a link', () => {
    const named = [...sizes.stops, ...sizes.recorded, sizes.fitCap, sizes.nearest(1000)];
    for (const size of [...named, ...awkward.map((scenario) => scenario.size)]) {
      const setup = { scenario: { ...base, size }, sweep: null, race: null };
      expect(parseLink(formatLabLink(setup)).setup).toEqual(setup);
    }
  });
});

describe('only its folder, the registry and the lessons know a workload', () => {
  const sources = import.meta.glob(
    // A figure is a picture for one lesson, and so is part of it.
    [
      '/src/**/*.{ts,tsx,cu}',
      '!**/*.test*.ts',
      '!**/{lessons,figures}/**',
      '!/src/workloads/registry.ts',
    ],
    { query: '?raw', import: 'default', eager: true },
  );

  /** Ids such as `filter` are everyday words in code, so only the ways of using one as a name count. */
  const usesOf = ({ id, settings }) => [
    new RegExp(`(['"\`])${id}\\1|workload[=:]${id}\\b|lab-${id}\\b|/${id}/|WORKLOADS\\.${id}\\b`),
    new RegExp(`^\\s*${id}: [[{]`, 'm'),
    // `picture` is also what the facts call any workload's picture.
    ...Object.keys(settings).map((key) =>
      key === 'picture'
        ? /scenario\.picture|'picture'/
        : new RegExp(`\\.${key}\\b|'${key}'|\\b${key}[,:]`),
    ),
  ];

  test.each(REGISTRY)('$id', (facts) => {
    const users = Object.keys(sources).filter((path) =>
      usesOf(facts).some((use) => use.test(sources[path])),
    );
    const folder = `/src/workloads/${facts.id}/`;
    expect(users).toContain(`${folder}facts.ts`);
    expect(users.filter((path) => !path.startsWith(folder))).toEqual([]);
  });
});
