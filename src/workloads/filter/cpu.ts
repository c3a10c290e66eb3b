// The filter on one JavaScript thread: four plain loops, with no attempt to be fast.
// A tuned library on all of a CPU's cores is many times faster than this.
export function convolve(
  image: ArrayLike<number>,
  weights: ArrayLike<number>,
  result: Float32Array,
  { width, height }: { width: number; height: number },
  taps: number,
) {
  const reach = (taps - 1) / 2;
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) {
      let sum = 0;
      for (let dy = 0; dy < taps; dy++) {
        // Beyond the edge of the image, the edge pixel repeats.
        const row = Math.min(height - 1, Math.max(0, y + dy - reach));
        for (let dx = 0; dx < taps; dx++) {
          const col = Math.min(width - 1, Math.max(0, x + dx - reach));
          sum += weights[dy * taps + dx]! * image[row * width + col]!;
        }
      }
      result[y * width + x] = sum;
    }
  }
}
