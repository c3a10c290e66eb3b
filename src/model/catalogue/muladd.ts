import { CPU_KERNEL, MATRIX_SIZES, NAIVE_KERNEL } from './common';
import type { WorkloadFacts } from './types';

export const MULADD_FACTS: WorkloadFacts = {
  kernels: [
    CPU_KERNEL,
    NAIVE_KERNEL,
    { ...NAIVE_KERNEL, id: 'misindexed', label: 'Misindexed: has a bug' },
  ],
  sizes: MATRIX_SIZES,
  names: { inputs: ['a', 'b', 'c'], output: 'd' },
  operations: ({ size }) => 2 * size.width ** 3 + size.width ** 2,
  inputLengths: ({ size }) => [size.width ** 2, size.width ** 2, size.width ** 2],
  outputLength: ({ size }) => size.width ** 2,
};
