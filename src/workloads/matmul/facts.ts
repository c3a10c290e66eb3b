// C = A × B, for square matrices of f32 values that are stored row by row. Every input is used N
// times, so a kernel's speed depends on how seldom it fetches the same value again.
import { square } from '../../model/scenario/size';
import type { Shape, Work, WorkloadFacts } from '../kit/facts';
import {
  BYTES_PER_ELEMENT,
  CPU_KERNEL,
  groupOf,
  NAIVE_KERNEL,
  oneOutputEach,
  tunedKernel,
} from '../kit/shapes';
import { MATRIX_SIZES, squares } from '../kit/sizes';

/** The tuned kernel keeps two tiles of each input, and each covers 8 values of k. */
const TUNED_TILE_DEPTH = 2 * 8;

/**
 * The unused values after each row of the tuned kernel's tile of A. Only the largest shape gains by
 * them, and 16x16/8x8 would no longer fit in the 16 KiB that every device has.
 */
export const paddingOf = ([, rows]: Shape['perThread']): number => (rows === 16 ? 4 : 0);

const length = ({ size }: Work) => size.width ** 2;

export const MATMUL: WorkloadFacts<unknown, 'matmul'> = {
  id: 'matmul',
  label: 'Matrix multiply',
  sizes: {
    ...MATRIX_SIZES,
    exponent: 3,
    recorded: [512, 1792].map(square),
    awkward: { plain: squares(3, 131), tuned: squares(131, 132) },
  },
  settings: {},
  buffers: {
    inputs: [
      { name: 'a', holds: 'N × N floats, row by row.', length },
      { name: 'b', holds: 'N × N floats, row by row.', length },
    ],
    output: { name: 'c', holds: 'write A × B here.', length },
  },
  // N is a constant, and not a uniform. The browser guards any loop that it cannot prove to end, and
  // that alone makes the naive kernel twice as slow as CUDA's, which would flatter tiling.
  constants: ({ size }) => ({ N: size.width }),
  operations: ({ size }) => 2 * size.width ** 3,

  kernels: [
    CPU_KERNEL,
    {
      ...NAIVE_KERNEL,
      id: 'strided',
      label: 'Strided: scattered reads',
      idea: 'Each output gets its own thread',
    },
    { ...NAIVE_KERNEL, idea: 'Neighbouring threads read neighbouring values' },
    {
      id: 'barrier',
      label: 'Barrier: waits, but shares nothing',
      usesTile: true,
      idea: 'Threads wait for each other at every tile',
      shape: ({ tile }) => oneOutputEach(tile),
    },
    {
      id: 'tiled',
      label: 'Tiled: uses shared memory',
      usesTile: true,
      idea: 'Threads reuse tiles in shared memory',
      shape: ({ tile }) => oneOutputEach(tile, 2 * tile ** 2 * BYTES_PER_ELEMENT),
    },
    {
      id: 'blocked',
      label: 'Blocked: 4 × 4 outputs per thread',
      usesTile: false,
      idea: 'Each thread computes several outputs',
      shape(settings, limits) {
        const { workgroup } = NAIVE_KERNEL.shape(settings, limits);
        return {
          workgroup,
          perThread: [4, 4],
          sharedBytes: 2 * 4 * workgroup[0] ** 2 * BYTES_PER_ELEMENT,
        };
      },
    },
    tunedKernel(
      ['8x8/4x4', '16x8/4x8', '8x16/8x8', '16x16/8x8', '16x8/8x12', '16x8/8x16'],
      'The next tile is fetched while this one is used',
      ([width, height], _, perThread) =>
        TUNED_TILE_DEPTH * (width + height + paddingOf(perThread)) * BYTES_PER_ELEMENT,
      ['8x8/8x8', '16x16/16x8'],
    ),
  ],

  readsPerOutput({ size: { width: n } }, shape) {
    // In workgroup memory, a value of A serves a row of the workgroup's outputs, and one of B a column.
    const [width, height] = shape.sharedBytes > 0 ? groupOf(shape) : [1, 1];
    return Math.ceil(n / width) + Math.ceil(n / height);
  },

  editing: { tinySize: square(37) },
};
