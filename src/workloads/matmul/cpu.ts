// C = A × B on one JavaScript thread: the textbook three loops, with no attempt to be fast.
// A tuned library on all of a CPU's cores is many times faster than this.
export function multiply(a: ArrayLike<number>, b: ArrayLike<number>, c: Float32Array, n: number) {
  for (let row = 0; row < n; row++) {
    for (let col = 0; col < n; col++) {
      let sum = 0;
      for (let k = 0; k < n; k++) sum += a[row * n + k]! * b[k * n + col]!;
      c[row * n + col] = sum;
    }
  }
}
