import { expect, test } from 'vitest';
import { withConstants } from './program';

test.each([
  ['const N    = 64u;', 'const N    = 37u;'],
  ['  const N: i32 = 8 * 8;', '  const N: i32 = 37;'],
  ['const SIDE = 16u; // why', 'const SIDE = 8u; // why'],
  ['const SIDE = 2u * HALF;', 'const SIDE = 2u * HALF;'],
])('%s becomes %s', (line, expected) => {
  expect(withConstants(line, { N: 37, SIDE: 8 })).toBe(expected);
});
