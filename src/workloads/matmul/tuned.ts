// Writes out the loops of tuned.wgsl. Only variables with fixed names are sure to stay in registers.
import type { Shape } from '../kit/facts';
import { block, fillIn, times } from '../kit/template';
import { paddingOf } from './facts';
import byQuads from './memory/quads.wgsl?raw';
import byValues from './memory/values.wgsl?raw';

const DEPTH = 8;

const plus = (name: string, offset: number) => (offset ? `${name} + ${offset}u` : name);

/** How the threads share out moving a step's tiles: from global memory to variables, and from those to a tile. */
function tileMoves({ workgroup: [across, down], perThread: [columns, rows] }: Shape) {
  const threads = across * down;
  /** One round moves a quad for each thread. The last round may have too few quads to go round. */
  const inRounds = (
    tileRows: number,
    quadsInRow: number,
    lines: (round: number, firstRow: number) => string[],
  ) =>
    times(Math.ceil((tileRows * quadsInRow) / threads), (round) => {
      const quadsLeft = tileRows * quadsInRow - round * threads;
      const moves = lines(round, (round * threads) / quadsInRow);
      return quadsLeft < threads ? block(`if (index < ${quadsLeft}u) `, moves) : moves;
    });
  type Lines = (next: string, row: string) => string[];
  const ofBoth = (ofA: Lines, ofB: Lines) => [
    ...inRounds(down * rows, DEPTH / 4, (i, row) => ofA(`nextA${i}`, plus('rowA', row))),
    ...inRounds(DEPTH, (across * columns) / 4, (i, row) => ofB(`nextB${i}`, plus('rowB', row))),
  ];
  const fetch = (step: string) =>
    ofBoth(
      (next, row) => [`${next} = fromA(top + ${row}, DEPTH / 4u * ${step} + quadA);`],
      (next, row) => [`${next} = fromB(DEPTH * ${step} + ${row}, left + quadB);`],
    );
  return {
    names: fetch('').flatMap((line) => /next\w+/.exec(line) ?? []),
    fetch,
    store: (half: number, step: string) =>
      ofBoth(
        (next, row) =>
          times(4, (i) => `tileA[${half}][${plus('4u * quadA', i)}][${row}] = ${next}[${i}];`),
        (next, row) => [
          `tileB[${half}][${row}][quadB] = zeroPastEnd(DEPTH * ${step} + ${row}, ${next});`,
        ],
      ),
  };
}

export function unrollMatmul(template: string, shape: Shape, wholeQuads: boolean): string {
  const [across, down] = shape.workgroup;
  const [columns, rows] = shape.perThread;
  const quads = columns / 4;
  const { names, fetch, store } = tileMoves(shape);
  const eachSum = (line: (sum: string, row: number, quad: number) => string) =>
    times(rows, (row) => times(quads, (quad) => line(`sum${row}_${quad}`, row, quad)));

  // Even and odd values of k have variables of their own, so one can be read while the other is used.
  const ofA = (k: number, quad: number) => `${k % 2 ? 'odd' : 'even'}A${quad}`;
  const ofB = (k: number, quad: number) => `${k % 2 ? 'odd' : 'even'}B${quad}`;
  // A thread's quads lie a workgroup apart, so that neighbouring threads touch neighbouring memory.
  const rowOf = (row: number) => plus('4u * y', 4 * down * (row >> 2) + (row % 4));
  const read = (half: number, k: number) => [
    ...times(rows / 4, (quad) => {
      const values = times(4, (i) => `tileA[${half}][${k}][${rowOf(4 * quad + i)}]`);
      return `${ofA(k, quad)} = vec4f(${values.join(', ')});`;
    }),
    ...times(quads, (i) => `${ofB(k, i)} = tileB[${half}][${k}][${plus('x', i * across)}];`),
  ];
  const multiply = (k: number) =>
    eachSum(
      (sum, row, quad) =>
        `${sum} = fma(vec4f(${ofA(k, row >> 2)}[${row % 4}]), ${ofB(k, quad)}, ${sum});`,
    );
  const turnTo = (half: number, step: string, stepAfter: string) => [
    ...store(half, step),
    'workgroupBarrier();',
    ...read(half, 0),
    ...fetch(stepAfter),
  ];
  const stepOn = (half: number) => [
    ...times(DEPTH - 1, (k) => [
      `// Read k = ${k + 1}, and multiply k = ${k}.`,
      ...read(half, k + 1),
      ...multiply(k),
    ]),
    '// Turn to the next tiles, and fetch the ones after them.',
    ...turnTo(1 - half, `(step + ${half + 1}u)`, `min(step + ${half + 2}u, LAST_STEP)`),
    `// Multiply k = ${DEPTH - 1}, which was kept back to fill the wait for those reads.`,
    ...multiply(DEPTH - 1),
  ];
  const operands = times(2, (k) => [
    ...times(rows / 4, (quad) => ofA(k, quad)),
    ...times(quads, (quad) => ofB(k, quad)),
  ]);

  return fillIn(template, {
    OUTPUTS: [`${rows} rows of ${columns}`],
    PADDING: [`${paddingOf(shape.perThread)}u`],
    MEMORY: (wholeQuads ? byQuads : byValues).trimEnd().split('\n'),
    VARIABLES: [...names, ...operands, ...eachSum((sum) => sum)].map(
      (name) => `var ${name} = vec4f();`,
    ),
    START: [...fetch('0u'), ...turnTo(0, '0u', '1u')],
    FIRST_STEP: stepOn(0),
    SECOND_STEP: stepOn(1),
    WRITE: eachSum(
      (sum, row, quad) => `toC(top + ${rowOf(row)}, left + ${plus('x', quad * across)}, ${sum});`,
    ),
  });
}
