// Naive: one thread computes one element of C = A × B. It walks along a row
// of A and down a column of B, and asks global memory for every value.
// Neighbouring threads take neighbouring columns, so the GPU can serve their
// reads of B together.

const SIDE = 16u;

@group(0) @binding(0) var<uniform> n: u32;
@group(0) @binding(1) var<storage, read> a: array<f32>;
@group(0) @binding(2) var<storage, read> b: array<f32>;
@group(0) @binding(3) var<storage, read_write> c: array<f32>;

@compute @workgroup_size(SIDE, SIDE)
fn main(@builtin(global_invocation_id) id: vec3u) {
  let row = id.y;
  let col = id.x;
  if (row >= n || col >= n) {
    return;
  }

  var sum = 0.0;
  for (var k = 0u; k < n; k++) {
    sum += a[row * n + k] * b[k * n + col];
  }
  c[row * n + col] = sum;
}
