import { BYTES_PER_ELEMENT, CPU_KERNEL, MATRIX_SIZES, NAIVE_KERNEL, oneOutputEach } from './common';
import type { WorkloadFacts } from './types';

export const MATMUL_FACTS: WorkloadFacts = {
  kernels: [
    CPU_KERNEL,
    NAIVE_KERNEL,
    {
      id: 'barrier',
      label: 'Barrier: tiles, nothing shared',
      usesTile: true,
      shape: ({ tile }) => oneOutputEach(tile),
    },
    {
      id: 'tiled',
      label: 'Tiled: workgroup memory',
      usesTile: true,
      shape: ({ tile }) => oneOutputEach(tile, 2 * tile ** 2 * BYTES_PER_ELEMENT),
    },
  ],
  sizes: MATRIX_SIZES,
  names: { inputs: ['a', 'b'], output: 'c' },
  operations: ({ size }) => 2 * size.width ** 3,
  inputLengths: ({ size }) => [size.width ** 2, size.width ** 2],
  outputLength: ({ size }) => size.width ** 2,
};
