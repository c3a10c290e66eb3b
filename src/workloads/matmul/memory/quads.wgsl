// N is a multiple of 4, so the matrices can be seen as arrays of quads.
const QUADS = N / 4u;
@group(0) @binding(0) var<storage, read> a: array<vec4f, N * QUADS>;
@group(0) @binding(1) var<storage, read> b: array<vec4f, N * QUADS>;
@group(0) @binding(2) var<storage, read_write> c: array<vec4f, N * QUADS>;

// Where the tiles fit exactly, the compiler removes this test.
fn isInside(row: u32, quad: u32) -> bool {
  return !OVERHANGS || (row < N && quad < QUADS);
}

fn fromA(row: u32, quad: u32) -> vec4f {
  if (!isInside(row, quad)) {
    return vec4f();
  }
  return a[row * QUADS + quad];
}

fn fromB(row: u32, quad: u32) -> vec4f {
  if (!isInside(row, quad)) {
    return vec4f();
  }
  return b[row * QUADS + quad];
}

fn toC(row: u32, quad: u32, values: vec4f) {
  if (isInside(row, quad)) {
    c[row * QUADS + quad] = values;
  }
}
