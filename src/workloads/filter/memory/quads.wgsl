// The width is a multiple of 4, so the images can be seen as arrays of quads.
const QUADS = WIDTH / 4u;
@group(0) @binding(0) var<storage, read> image: array<vec4f, QUADS * HEIGHT>;
@group(0) @binding(2) var<storage, read_write> result: array<vec4f, QUADS * HEIGHT>;

fn fromImage(row: u32, quad: i32) -> vec4f {
  let pixels = image[row * QUADS + u32(clamp(quad, 0, i32(QUADS) - 1))];
  return select(select(pixels, pixels.xxxx, quad < 0), pixels.wwww, quad >= i32(QUADS));
}

fn toResult(row: u32, quad: u32, pixels: vec4f) {
  if (row < HEIGHT) {
    result[row * QUADS + quad] = pixels;
  }
}
