// The width need not be a multiple of 4, so a quad is gathered pixel by pixel.
@group(0) @binding(0) var<storage, read> image: array<f32>;
@group(0) @binding(2) var<storage, read_write> result: array<f32>;

fn fromImage(row: u32, quad: i32) -> vec4f {
  let columns = clamp(4 * quad + vec4i(0, 1, 2, 3), vec4(0), vec4(i32(WIDTH) - 1));
  let at = row * WIDTH + vec4u(columns);
  return vec4f(image[at.x], image[at.y], image[at.z], image[at.w]);
}

fn toResult(row: u32, quad: u32, pixels: vec4f) {
  for (var i = 0u; i < 4u; i++) {
    if (row < HEIGHT && 4u * quad + i < WIDTH) {
      result[row * WIDTH + 4u * quad + i] = pixels[i];
    }
  }
}
