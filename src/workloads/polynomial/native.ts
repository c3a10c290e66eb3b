import type { Native } from '../kit/native';
import { TERMS } from './facts';

export default {
  pytorch: ({ size: { width, height } }) => ({
    shapes: [`${height}, ${width}`],
    call: `y = sum((8 - k % 8) * x**k for k in range(${TERMS}))`,
    note: 'PyTorch has no kernel for this polynomial, so this code launches several for each term, on floats. It is far slower than one kernel.',
  }),

  numpy: ({ size: { width, height } }) => ({
    shapes: [`${height}, ${width}`],
    dtype: 'int32',
    expression: `np.polyval(np.arange(${TERMS}, dtype=np.int32) % 8 + 1, x)`,
  }),

  download: { launcher: () => 'launch<naive>' },

  onOnes: () => ({
    first: 4.5 * TERMS,
    inC: `for (int k = 0; k < ${TERMS}; k++) total = total * x[0] + k % 8 + 1;`,
  }),
} satisfies Native;
