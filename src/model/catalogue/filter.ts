import { MAX_SIDE, type Dimensions } from '../size';
import { BYTES_PER_ELEMENT, CPU_KERNEL, NAIVE_KERNEL, oneOutputEach, roundSide } from './common';
import type { WorkloadFacts } from './types';

const widescreen = (width: number): Dimensions => ({
  width,
  height: Math.max(1, Math.round((width * 9) / 16)),
});

export const FILTER_FACTS: WorkloadFacts = {
  kernels: [
    CPU_KERNEL,
    {
      id: 'coarse',
      label: 'Coarse: one thread per block',
      usesTile: false,
      shape: () => ({ workgroup: [8, 8], perThread: [64, 64], sharedBytes: 0 }),
    },
    NAIVE_KERNEL,
    {
      id: 'tiled',
      label: 'Tiled: workgroup memory',
      usesTile: true,
      shape: ({ tile, taps }) => oneOutputEach(tile, (tile + taps - 1) ** 2 * BYTES_PER_ELEMENT),
    },
  ],
  sizes: {
    allows: () => true,
    expects: `a width and a height, each from 1 to ${MAX_SIDE}`,
    nearest: (width) => widescreen(roundSide(width)),
    fitCap: widescreen(3840),
    exponent: 2,
    stops: [32, 64, 96, 128, 192, 256, 320, 480, 640, 960, 1280, 1920, 2560, 3840].map(widescreen),
  },
  names: { inputs: ['image', 'weights'], output: 'result' },
  operations: ({ size, taps }) => 2 * size.width * size.height * taps ** 2,
  inputLengths: ({ size, taps }) => [size.width * size.height, taps ** 2],
  outputLength: ({ size }) => size.width * size.height,
};
