// What checking pasted code returns. A report is plain data, so it can leave a worker or be printed
// as JSON. Lines count from 1, and offsets from 0, both in the text exactly as it was given.
// In every sentence, code is set between backticks.

export const API_NAMES = {
  cuda: 'CUDA C++',
  opencl: 'OpenCL (C or C++)',
  pyopencl: 'OpenCL (Python)',
  pytorch: 'PyTorch',
  jax: 'JAX',
  cupy: 'CuPy',
  numba: 'Numba',
  triton: 'Triton',
  webgpu: 'WebGPU',
} as const;

export type Api = keyof typeof API_NAMES;

export type Language = 'cpp' | 'python' | 'javascript';

/** Each mistake's short name, and the id of the lesson that explains it. */
export const MISTAKES = {
  'no-wait': { title: 'No wait before the stop', lesson: 'launch-only' },
  'earlier-work': { title: 'Earlier work is counted', lesson: 'slow-copy' },
  'cpu-clock': { title: 'Processor time, not elapsed time', lesson: 'zero-cpu' },
  'cold-start': { title: 'The first launch is timed', lesson: 'cold-start' },
  'copy-inside': { title: 'A copy is inside the kernel time', lesson: 'slow-copy' },
  'wrong-queue': { title: 'The wrong queue', lesson: 'wrong-queue' },
  'event-not-ready': { title: 'An event is read too early', lesson: 'events' },
  units: { title: 'Wrong units', lesson: 'sec-usec' },
} as const;

export type MistakeId = keyof typeof MISTAKES;

/** What the user says of a call that the text does not define. */
export type Answer = 'launches' | 'waits' | 'neither';

export interface CheckOptions {
  /** Overrides the API that would be recognised. */
  api?: Api;
  /** By the `call` of an assumption. */
  answers?: Readonly<Record<string, Answer>>;
}

export type MarkKind =
  | 'start'
  | 'stop'
  | 'launch'
  | 'warm-up'
  | 'wait'
  | 'late-wait'
  | 'copy'
  | 'allocate'
  | 'event'
  | 'unknown';

/** Something that a line does. A line can have several marks, of different kinds. */
export interface Mark {
  line: number;
  kind: MarkKind;
  /** Ready to show, such as "launch × 100". */
  label: string;
}

/** Replaces the text from `from` up to `to`. */
export interface Edit {
  from: number;
  to: number;
  insert: string;
}

export interface Fix {
  /** One sentence that says what the edits do. */
  summary: string;
  /** In order, and not overlapping. */
  edits: Edit[];
}

export interface Mistake {
  id: MistakeId;
  line: number;
  message: string;
  lesson: string;
  /** Null where no safe edit is known. The message then says what to change. */
  fix: Fix | null;
}

/** A call that cannot be seen into, and that a verdict hangs on. */
export interface Assumption {
  /** The call's name as written, which is its key in `answers`. */
  call: string;
  line: number;
  /** What the verdict takes the call to do. */
  assumed: Answer;
  /** Whether the user said so. */
  answered: boolean;
  sentence: string;
}

/** `wall` is elapsed time on the host, `cpu` is processor time, and `gpu` is events or timestamps. */
export type ClockKind = 'wall' | 'cpu' | 'gpu';

export interface Stopwatch {
  startLine: number;
  stopLine: number;
  clock: ClockKind;
  /**
   * `host-only` times no GPU work. `unsure` has no mistake that can be shown, but would have one if
   * an unseen call launched work.
   */
  verdict: 'sound' | 'mistaken' | 'host-only' | 'unsure';
  headline: string;
  /** What is really measured. The mistakes' messages are not repeated here. */
  sentences: string[];
  mistakes: Mistake[];
  assumptions: Assumption[];
  /** What was checked and found right, a sentence for each. */
  checked: string[];
  /**
   * Values of the link key `steps`, or null with no GPU work to re-enact. `fixed` is null when
   * mending the mistakes changes no step. `guessedTurns` stands in for any loop's count that the
   * text does not give.
   */
  steps: { written: string; fixed: string | null; guessedTurns?: number } | null;
}

export interface Report {
  /** Null when the text uses no GPU API that is known here. */
  api: Api | null;
  language: Language;
  /** One sentence on the whole text, which is all there is to say if it has no stopwatch. */
  summary: string;
  /** In order of line. */
  marks: Mark[];
  stopwatches: Stopwatch[];
  /** Every stopwatch's mistakes in order of line, each once even if two stopwatches share it. */
  mistakes: Mistake[];
  /** Limits that this text met, such as lines that could not be parsed. */
  notes: string[];
}
