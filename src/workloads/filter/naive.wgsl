// Naive: one thread computes one pixel, as a weighted sum of the TAPS × TAPS
// pixels around it, and asks global memory for each of them. Its neighbours
// ask for almost the same pixels, so the GPU's caches may answer most reads.

const SIDE = 16u;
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
  if (id.x >= size.x || id.y >= size.y) {
    return;
  }

  let corner = vec2i(id.xy) - i32(TAPS / 2u);
  var sum = 0.0;
  for (var dy = 0u; dy < TAPS; dy++) {
    for (var dx = 0u; dx < TAPS; dx++) {
      sum += weights[dy * TAPS + dx] * pixel(corner + vec2i(vec2u(dx, dy)));
    }
  }
  result[id.y * size.x + id.x] = sum;
}
