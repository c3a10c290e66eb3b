// Barrier: the loop is cut into tiles, and the workgroup's threads wait for
// each other after each one. It looks like tiling, but nothing is shared:
// every thread still asks global memory for every value, as the naive
// kernel does.

const TILE = 16u;

@group(0) @binding(0) var<uniform> n: u32;
@group(0) @binding(1) var<storage, read> a: array<f32>;
@group(0) @binding(2) var<storage, read> b: array<f32>;
@group(0) @binding(3) var<storage, read_write> c: array<f32>;

@compute @workgroup_size(TILE, TILE)
fn main(@builtin(global_invocation_id) id: vec3u) {
  let row = id.y;
  let col = id.x;
  // A thread outside the matrix cannot return: all must reach the barrier.
  let inside = row < n && col < n;

  var sum = 0.0;
  for (var start = 0u; start < n; start += TILE) {
    if (inside) {
      for (var k = start; k < min(start + TILE, n); k++) {
        sum += a[row * n + k] * b[k * n + col];
      }
    }
    workgroupBarrier();
  }
  if (inside) {
    c[row * n + col] = sum;
  }
}
