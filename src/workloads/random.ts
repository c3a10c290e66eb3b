/** A xorshift generator of numbers from 0 up to 1. A seed makes every device check the same sums. */
export function seededRandom(seed: number): () => number {
  let state = Math.imul(seed + 1, 0x9e3779b1) || 1;
  return () => {
    state ^= state << 13;
    state ^= state >>> 17;
    state ^= state << 5;
    return (state >>> 0) / 2 ** 32;
  };
}

/**
 * Values of either sign, between 0.5 and 1 in size. None is near zero, so any term that a kernel
 * drops moves its sum by far more than rounding can.
 */
export function randomAwayFromZero(length: number, seed: number): Float32Array<ArrayBuffer> {
  const random = seededRandom(seed);
  const values = new Float32Array(length);
  for (let i = 0; i < length; i++) {
    const value = random();
    values[i] = value < 0.5 ? value - 1 : value;
  }
  return values;
}
