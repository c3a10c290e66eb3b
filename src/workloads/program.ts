import type { Shape } from '../model/catalogue/types';
import type { Dimensions } from '../model/size';

/**
 * Rewrites a kernel's `const NAME = 16u;` lines. Each `.wgsl` file stays valid by itself, the
 * catalogue alone decides the numbers, and the text that is shown is the text that ran.
 */
export function withConstants(code: string, constants: Record<string, number>): string {
  return code.replace(/^const (\w+) = \d+u;/gm, (line, name: string) =>
    name in constants ? `const ${name} = ${constants[name]}u;` : line,
  );
}

/** Enough workgroups to cover the output. Threads that fall outside it do nothing. */
export function workgroupsFor(size: Dimensions, { workgroup, perThread }: Shape): [number, number] {
  return [
    Math.ceil(size.width / (workgroup[0] * perThread[0])),
    Math.ceil(size.height / (workgroup[1] * perThread[1])),
  ];
}

export function kernelText(texts: Record<string, string>, kernel: string): string {
  const text = texts[`./${kernel}.wgsl`];
  if (text === undefined) throw new Error(`There is no ${kernel}.wgsl.`);
  return text;
}
