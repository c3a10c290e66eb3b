// A learner's own kernel. Its name in a scenario is made from its text, so runs, races and caches
// tell two versions apart just as they do any two kernels.
import type { Shape } from './catalogue/types';
import { InputError } from './input-error';
import { formatBytes } from './units';

export const MAX_KERNEL_BYTES = 64_000;

export const isOwnKernel = (kernel: string): boolean => /^own-[a-z0-9]{1,14}$/.test(kernel);

export function checkKernelSize(source: string): void {
  const bytes = new TextEncoder().encode(source).length;
  if (bytes <= MAX_KERNEL_BYTES) return;
  throw new InputError(
    `This kernel is ${formatBytes(bytes)} long. The limit is ${formatBytes(MAX_KERNEL_BYTES)}.`,
  );
}

/** 64-bit FNV-1a. Links hold these names, so this must never change. */
function nameOf(source: string): string {
  let hash = 0xcbf29ce484222325n;
  for (const byte of new TextEncoder().encode(source)) {
    hash = BigInt.asUintN(64, (hash ^ BigInt(byte)) * 0x100000001b3n);
  }
  return `own-${hash.toString(36)}`;
}

/** The texts that this thread has been given. Knowing a text is no permission to run it. */
const sources = new Map<string, string>();

export function nameOwnKernel(source: string): string {
  checkKernelSize(source);
  const name = nameOf(source);
  // The first text under a name stays, so a link cannot swap one that has been agreed to.
  if (!sources.has(name)) sources.set(name, source);
  return name;
}

export const ownSourceOf = (kernel: string): string | undefined => sources.get(kernel);

/** The lab rewrites these for each run, so what the text says of them means nothing. */
export const SIZE_CONSTANTS = ['N', 'WIDTH', 'HEIGHT', 'TAPS'];

const withoutComments = (source: string) => source.replace(/\/\/.*|\/\*[^]*?\*\//g, '');

/** The value of a whole number, a constant's name, or a product of those. */
function valueOf(expression: string, code: string, depth = 0): number {
  return expression.split('*').reduce((product, text) => {
    const factor = text.trim();
    if (/^\d+[iu]?$/.test(factor)) return product * parseInt(factor);
    if (SIZE_CONSTANTS.includes(factor)) return NaN;
    const definition =
      /^\w+$/.test(factor) &&
      new RegExp(`\\bconst\\s+${factor}\\s*(?::\\s*\\w+\\s*)?=([^;]{1,80});`).exec(code);
    return definition && depth < 3 ? product * valueOf(definition[1]!, code, depth + 1) : NaN;
  }, 1);
}

/** How a kernel's text divides the output, or null if it does not say. */
export function ownShapeOf(source: string): Shape | null {
  const code = withoutComments(source);
  const [width, height] = [valueOf('GROUP_WIDTH', code), valueOf('GROUP_HEIGHT', code)];
  if (!(width >= 1 && height >= 1)) return null;
  const sides = /@workgroup_size\s*\(([^)]{1,80})\)/.exec(code)?.[1]?.split(',') ?? [];
  const [across = 1, down = 1] = sides.map((side) => valueOf(side, code) || 1);
  return { workgroup: [across, down], perThread: [width / across, height / down], sharedBytes: 0 };
}

export const NO_GROUP_SIZE =
  'The lab needs "const GROUP_WIDTH" and "const GROUP_HEIGHT" to know how many workgroups to start. ' +
  'Each must be a whole number, a constant, or a product of those, and must not depend on the size.';

/** Whether the second input is declared as a uniform, as the tuned filter's weights are. */
export const readsUniform = (source: string): boolean =>
  /@binding\(\s*1\s*\)[^;]*?var\s*<\s*uniform/.test(withoutComments(source));
