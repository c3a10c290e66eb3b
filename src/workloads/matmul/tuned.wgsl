// Tuned: like the blocked kernel, but with less waiting. Everything is asked
// for before it is needed: the next tiles while these are multiplied, and the
// values for the next k while this k is. There are two pairs of tiles, so one
// barrier a step is enough. The multiplications are written out, and in the
// shape picked for this device a thread computes $OUTPUTS.

const N = 1024u;
// The outputs that one workgroup covers, and the threads that it has.
const GROUP_WIDTH = 128u;
const GROUP_HEIGHT = 128u;
const THREADS_X = 16u;
const THREADS_Y = 16u;
// How much of the sum over k one step adds. Steps come in pairs.
const DEPTH = 8u;
const PAIRS = (N + 2u * DEPTH - 1u) / (2u * DEPTH);
const LAST_STEP = 2u * PAIRS - 1u;
const OVERHANGS = N % GROUP_WIDTH != 0u || N % GROUP_HEIGHT != 0u;

$MEMORY

// Past the last k, a fetch gives some other value of the matrix, as a branch
// round the fetch would be slow. Zeros in B's tile keep those out of the sums.
fn zeroPastEnd(k: u32, values: vec4f) -> vec4f {
  return select(vec4f(), values, N % (2u * DEPTH) == 0u || k < N);
}

// A is stored transposed, so that four rows at one k lie side by side.
// Padding, if there is any, makes neighbours store to different banks.
const PADDING = $PADDING;
var<workgroup> tileA: array<array<array<f32, GROUP_HEIGHT + PADDING>, DEPTH>, 2>;
var<workgroup> tileB: array<array<array<vec4f, GROUP_WIDTH / 4u>, DEPTH>, 2>;

@compute @workgroup_size(THREADS_X, THREADS_Y)
fn main(
  @builtin(local_invocation_index) thread: u32,
  @builtin(workgroup_id) group: vec3u,
) {
  // This changes nothing, but shows the compiler that no index leaves a tile.
  let index = thread % (THREADS_X * THREADS_Y);
  // Columns are counted in quads: groups of four.
  let top = group.y * GROUP_HEIGHT;
  let left = group.x * (GROUP_WIDTH / 4u);
  // This thread's place among the outputs. Threads zigzag along two rows, so
  // that neighbours often ask for the same value of a tile.
  let x = (index / 2u) % THREADS_X;
  let y = index / (2u * THREADS_X) * 2u + index % 2u;
  // Its share of the fetching: where its first quad lies in each tile.
  let rowA = index / (DEPTH / 4u);
  let quadA = index % (DEPTH / 4u);
  let rowB = index / (GROUP_WIDTH / 4u);
  let quadB = index % (GROUP_WIDTH / 4u);

  $VARIABLES

  $START

  for (var pair = 0u; pair < PAIRS; pair++) {
    let step = 2u * pair;
    $FIRST_STEP

    // The same again, with the two pairs of tiles changing places.
    $SECOND_STEP
  }
  $WRITE
}
