import { expect, test } from 'vitest';
import { programOf } from '.';
import { DEFAULT_LIMITS } from '../model/device/default-limits';
import { nameOwnKernel } from '../model/own-kernel';
import { DEFAULT_SCENARIO } from '../model/scenario/scenario';
import { square } from '../model/scenario/size';
import { setConstants } from '../model/wgsl/edit';
import { findEndlessLoops } from '../model/wgsl/endless-loops';
import { threadsOf, variantsOf, workloadsWhere } from './catalogue';

test.each([
  ['const N    = 64u;', 'const N    = 37u;'],
  ['  const N: i32 = 8 * 8;', '  const N: i32 = 37;'],
  ['const SIDE = 16u; // why', 'const SIDE = 8u; // why'],
  ['const SIDE = 2u * HALF;', 'const SIDE = 2u * HALF;'],
])('%s becomes %s', (line, expected) => {
  expect(setConstants(line, { N: 37, SIDE: 8 }, ['N'])).toBe(expected);
});

test('an own kernel gets the size, keeps its own shape, and cannot be run from its name alone', () => {
  const ownSource =
    'const N = 1u; const GROUP_WIDTH = 4u; const GROUP_HEIGHT = 2u; const TILE = 3u;';
  const scenario = { ...DEFAULT_SCENARIO, kernel: nameOwnKernel(ownSource), size: square(37) };
  expect(programOf({ ...scenario, ownSource }, DEFAULT_LIMITS)).toMatchObject({
    code: ownSource.replace('N = 1u', 'N = 37u'),
    dispatches: [{ workgroups: [10, 19] }],
  });
  expect(() => programOf(scenario, DEFAULT_LIMITS)).toThrow('is not here');
});

test('none of the kernels that the editor opens is accused of an endless loop, at any size', () => {
  for (const { id: workload, kernels, sizes, editing } of workloadsWhere(
    (facts) => facts.editing,
  )) {
    for (const { id: kernel } of kernels.filter(({ shape }) => shape)) {
      for (const size of [sizes.nearest(1), editing.tinySize, sizes.fitCap]) {
        const { code } = programOf({ ...DEFAULT_SCENARIO, workload, kernel, size }, DEFAULT_LIMITS);
        expect(findEndlessLoops(code), kernel).toEqual([]);
      }
    }
  }
});

test('a stored run keeps the shape that it names, after the lab has stopped trying that shape', () => {
  const scenario = { ...DEFAULT_SCENARIO, kernel: 'tuned', size: square(2048) };
  expect(variantsOf(scenario, DEFAULT_LIMITS)).not.toContain('16x16/16x8');
  expect(threadsOf({ ...scenario, variant: '16x16/16x8' }, DEFAULT_LIMITS)).toBe(2048 ** 2 / 128);
});
