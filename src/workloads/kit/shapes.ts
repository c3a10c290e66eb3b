// The kernels and shapes that several workloads have.
import type { KernelFacts, Shape } from './facts';

export const BYTES_PER_ELEMENT = 4;

export const CPU_KERNEL: KernelFacts = {
  id: 'cpu',
  label: 'CPU: a plain JavaScript loop',
  usesTile: false,
};

export const oneOutputEach = (side: number, sharedBytes = 0): Shape => ({
  workgroup: [side, side],
  perThread: [1, 1],
  sharedBytes,
});

/** The outputs that one workgroup covers: across, down. */
export const groupOf = ({ workgroup, perThread }: Shape): [number, number] => [
  Math.round(workgroup[0] * perThread[0]),
  Math.round(workgroup[1] * perThread[1]),
];

/**
 * Variants are named "threads across x down / outputs of each across x down". The `retired` ones are
 * never tried, but stored runs name them, and their threads and reads are counted from the name.
 */
export function tunedKernel<Own>(
  variants: string[],
  idea: string,
  sharedBytes: (group: [number, number], settings: Own, perThread: Shape['perThread']) => number,
  retired: string[] = [],
): KernelFacts<Own> {
  return {
    id: 'tuned',
    label: 'Tuned: fitted to this device',
    usesTile: false,
    idea,
    variants,
    shape(settings) {
      const { variant = '' } = settings;
      const isKnown = variants.includes(variant) || retired.includes(variant);
      const [across, down, columns, rows] = (isKnown ? variant : variants[0]!)
        .split(/[x/]/)
        .map(Number) as [number, number, number, number];
      return {
        workgroup: [across, down],
        perThread: [columns, rows],
        sharedBytes: sharedBytes([across * columns, down * rows], settings, [columns, rows]),
      };
    },
  };
}

export const NAIVE_KERNEL = {
  id: 'naive',
  label: 'Naive: the plain way',
  usesTile: false,
  // 16 × 16 is the textbook workgroup, but compatibility-mode devices allow only 128 threads.
  shape: (_, limits) => oneOutputEach(limits.maxComputeInvocationsPerWorkgroup >= 256 ? 16 : 8),
} satisfies KernelFacts;

/** For a count of values: a workgroup is one row of threads, and each thread takes one value. */
export const oneValueEach =
  (sharedBytesEach = 0): KernelFacts['shape'] =>
  (_, limits) => {
    const threads = limits.maxComputeInvocationsPerWorkgroup >= 256 ? 256 : 128;
    return { workgroup: [threads, 1], perThread: [1, 1], sharedBytes: threads * sharedBytesEach };
  };
