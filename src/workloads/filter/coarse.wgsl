// Coarse: one thread loops over a whole BLOCK × BLOCK square of pixels, as
// a CPU thread would. The arithmetic is the naive kernel's, but there are
// far too few threads to fill a GPU, and neighbouring threads read pixels
// that lie far apart.

const SIDE = 8u;
const BLOCK = 64u;
const TAPS = 13u;

@group(0) @binding(0) var<storage, read> image: array<f32>;
@group(0) @binding(1) var<storage, read> weights: array<f32>;
@group(0) @binding(2) var<storage, read_write> result: array<f32>;
@group(0) @binding(3) var<uniform> size: vec2u;

// Beyond the edge of the image, the edge pixel repeats.
fn pixel(at: vec2i) -> f32 {
  let inside = vec2u(clamp(at, vec2i(0), vec2i(size) - 1));
  return image[inside.y * size.x + inside.x];
}

@compute @workgroup_size(SIDE, SIDE)
fn main(@builtin(global_invocation_id) id: vec3u) {
  let first = id.xy * BLOCK;
  let end = min(first + BLOCK, size);

  for (var y = first.y; y < end.y; y++) {
    for (var x = first.x; x < end.x; x++) {
      let corner = vec2i(vec2u(x, y)) - i32(TAPS / 2u);
      var sum = 0.0;
      for (var dy = 0u; dy < TAPS; dy++) {
        for (var dx = 0u; dx < TAPS; dx++) {
          sum += weights[dy * TAPS + dx] * pixel(corner + vec2i(vec2u(dx, dy)));
        }
      }
      result[y * size.x + x] = sum;
    }
  }
}
