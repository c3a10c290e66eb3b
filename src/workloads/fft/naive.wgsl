// Naive: one stage of a radix-2 Stockham FFT, along the rows or down the
// columns. A stage merges pairs of transforms of length `span` into ones
// twice as long, and each thread computes one element of the result. The
// whole 2D transform is 2 × log2(N) dispatches, each through global memory.

const N = 1024u;
const SIDE = 16u;

struct Stage {
  span: u32,
  // 0 along the rows, 1 down the columns.
  axis: u32,
}

@group(0) @binding(0) var<storage, read> source: array<vec2f>;
// exp(-2πik / N), from the CPU: WGSL's sin and cos may be off by 0.0005.
@group(0) @binding(1) var<storage, read> twiddles: array<vec2f>;
@group(0) @binding(2) var<storage, read_write> result: array<vec2f>;
@group(0) @binding(3) var<uniform> stage: Stage;

@compute @workgroup_size(SIDE, SIDE)
fn main(@builtin(global_invocation_id) id: vec3u) {
  if (id.x >= N || id.y >= N) {
    return;
  }
  let down = stage.axis == 1u;
  let along = select(id.x, id.y, down);
  let lineStart = select(id.y * N, id.x, down);
  let stride = select(1u, N, down);

  let k = along % stage.span;
  let j = (along / (2u * stage.span)) * stage.span + k;
  let even = source[lineStart + j * stride];
  let odd = source[lineStart + (j + N / 2u) * stride];
  let w = twiddles[k * (N / (2u * stage.span))];
  let turned = vec2f(odd.x * w.x - odd.y * w.y, odd.x * w.y + odd.y * w.x);

  let upperHalf = (along & stage.span) != 0u;
  result[id.y * N + id.x] = select(even + turned, even - turned, upperHalf);
}
