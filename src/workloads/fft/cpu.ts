// A 2D FFT on one JavaScript thread: the in-place radix-2 algorithm on every row, then on every
// column. A complex number is two neighbouring elements. A tuned library is many times faster.
type Grid = Float32Array | Float64Array;

function transformLine(line: Float64Array, twiddles: ArrayLike<number>, n: number) {
  for (let span = 1; span < n; span *= 2) {
    for (let start = 0; start < n; start += 2 * span) {
      for (let k = 0; k < span; k++) {
        const even = 2 * (start + k);
        const odd = even + 2 * span;
        const w = (k * n) / span;
        const re = line[odd]! * twiddles[w]! - line[odd + 1]! * twiddles[w + 1]!;
        const im = line[odd]! * twiddles[w + 1]! + line[odd + 1]! * twiddles[w]!;
        line[odd] = line[even]! - re;
        line[odd + 1] = line[even + 1]! - im;
        line[even]! += re;
        line[even + 1]! += im;
      }
    }
  }
}

export function transform(
  signal: ArrayLike<number>,
  twiddles: ArrayLike<number>,
  grid: Grid,
  n: number,
) {
  // The algorithm wants each line in the order of its indices' bits reversed.
  const reversed = new Uint32Array(n);
  for (let i = 1; i < n; i++) reversed[i] = (reversed[i >> 1]! >> 1) | (i & 1 ? n >> 1 : 0);
  const line = new Float64Array(2 * n);
  const transformAll = (lineStep: number, step: number) => {
    for (let first = 0; first < n * lineStep; first += lineStep) {
      for (let i = 0; i < n; i++) {
        line[2 * reversed[i]!] = grid[first + i * step]!;
        line[2 * reversed[i]! + 1] = grid[first + i * step + 1]!;
      }
      transformLine(line, twiddles, n);
      for (let i = 0; i < n; i++) {
        grid[first + i * step] = line[2 * i]!;
        grid[first + i * step + 1] = line[2 * i + 1]!;
      }
    }
  };
  grid.set(signal);
  transformAll(2 * n, 2);
  transformAll(2, 2 * n);
}
