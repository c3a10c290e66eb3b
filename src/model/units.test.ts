import { expect, test } from 'vitest';
import { formatMs } from './units';

test.each([
  [0.000032, '32 ns'],
  [0.065536, '65.5 µs'],
  [0.9997, '1 ms'],
  [504.4, '504 ms'],
  [999.7, '1 s'],
  [30_900, '30.9 s'],
])('%d ms reads as %s', (ms, text) => expect(formatMs(ms)).toBe(text.replace(' ', '\u00a0')));
