// D = A × B + C on 32-bit integers, on one JavaScript thread, with no attempt to be fast.
// A tuned library on all of a CPU's cores is many times faster than this.
export function multiplyAdd(a: Int32Array, b: Int32Array, c: Int32Array, d: Int32Array, n: number) {
  for (let row = 0; row < n; row++) {
    for (let col = 0; col < n; col++) {
      let sum = c[row * n + col]!;
      for (let k = 0; k < n; k++) sum += Math.imul(a[row * n + k]!, b[k * n + col]!);
      d[row * n + col] = sum;
    }
  }
}
