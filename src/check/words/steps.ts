// A stopwatch as the steps of a link, so that the lab can act it out with one of its own kernels.
import {
  formatProgram,
  PROGRAM_LIMITS,
  whyOutOfOrder,
  whyTooLong,
  type WrittenStep,
} from '../../model/scenario/program';
import type { Stopwatch } from '../report';
import { isWork, type Interval } from '../rules/interval';
import type { Finding } from '../rules/rule';
import { isDone, type Action, type Loop, type Queue } from '../run/trace';

/** Stands in for a count that the text does not give, where the steps need a number. */
const SOME = 10;
const MOST_BEFORE = 12;
const MOST_AT_AN_END = 8;

interface Entry {
  step: WrittenStep;
  loop?: Loop;
  action?: Action;
}

const turnsOf = (loops: readonly Loop[]) =>
  loops.reduce((all, { count }) => all * (count ?? SOME), 1);

function hasUnknownCount(interval: Interval, { step, loop, action }: Entry): boolean {
  const loops = step.kind === 'launch' && action ? interval.loopsOf(action) : loop ? [loop] : [];
  return loops.some(({ count }) => typeof count !== 'number');
}

/**
 * The lab has two queues. The first stands for the default stream or the first queue used, and the
 * second for any other that runs apart from it.
 */
function queueNumbers(interval: Interval, strays: readonly Action[]) {
  const used = [...interval.before, ...interval.inside].flatMap(({ queue }) => queue ?? []);
  const first = used.find(({ order }) => order === 'default') ?? used[0];
  return (queue: Queue | undefined): 1 | 2 => {
    if (strays.length > 0) return strays.some((work) => work.queue === queue) ? 2 : 1;
    const isApart = queue?.order === 'apart' || (queue?.device ?? 0) !== (first?.device ?? 0);
    return interval.onHost && queue && queue !== first && isApart ? 2 : 1;
  };
}

function stepsFor(
  interval: Interval,
  action: Action,
  numberOf: ReturnType<typeof queueNumbers>,
): WrittenStep[] {
  const { kind, light, doubtful, ofCopy, direction, covers, finished } = action;
  const queue = numberOf(action.queue);
  const next = action.run.actions[action.index + 1];
  switch (kind) {
    case 'launch': {
      const count = turnsOf(interval.loopsOf(action).slice(1)) * (action.times ?? 1);
      return light &&
        !(action.fills && interval.launches.length === 0 && interval.inside.includes(action))
        ? []
        : [{ kind, queue, count }];
    }
    case 'wait': {
      if (
        ofCopy ||
        (doubtful &&
          (action.unseen
            ? interval.waits.some((wait) => !wait.doubtful && wait.index > action.index)
            : action.index < interval.start.index))
      )
        return [];
      if (action.call.endsWith('mapAsync')) return [{ kind: 'download' }];
      // A wait for a whole device, or for a stream that follows another, can drain both queues.
      const drained = [...(covers ?? [])].filter(
        ([each, index]) => index > (finished.get(each) ?? -1),
      );
      const numbers = [
        ...(action.queue ? [queue] : []),
        ...drained.map(([each]) => numberOf(each)),
      ];
      return ([1, 2] as const)
        .filter((number) => numbers.includes(number) || (number === 1 && numbers.length === 0))
        .map((number) => ({ kind: 'sync', queue: number }));
    }
    case 'event':
      // An event that is recorded only to be waited for is how some libraries spell a sync.
      return !action.timed && next?.kind === 'wait' && next.covers === covers
        ? []
        : [{ kind, queue }];
    case 'compile':
      return [{ kind }];
    case 'copy':
      // The lab's download waits, so one that does not is left out.
      return direction && !doubtful && (direction === 'upload' || next?.ofCopy)
        ? [{ kind: direction }]
        : [];
    case 'allocate':
    case 'read':
    case 'unseen':
      return [];
  }
}

/** A loop that does nothing but wait is a program polling, which is one wait. */
function withoutPolling(entries: Entry[]): Entry[] {
  const working = new Set(
    entries.flatMap(({ step, loop }) => (step.kind === 'sync' ? [] : [loop])),
  );
  return entries.map((entry) =>
    working.has(entry.loop) || entry.loop?.count ? entry : { ...entry, loop: undefined },
  );
}

/** Joins neighbours that are alike: several kernels in a row, or one upload for each input. */
function joined(entries: readonly Entry[]): Entry[] {
  const result: Entry[] = [];
  for (const entry of entries) {
    const [last, { step }] = [result.at(-1), entry];
    const queueOf = (each: WrittenStep) => ('queue' in each ? each.queue : 1);
    const alike =
      last?.step.kind === step.kind &&
      last.loop === entry.loop &&
      queueOf(last.step) === queueOf(step);
    if (!alike || step.kind === 'event') result.push({ ...entry });
    else if (step.kind === 'launch' && last.step.kind === 'launch')
      last.step = { ...step, count: last.step.count + step.count };
  }
  return result;
}

function spelt(entries: readonly Entry[]): string {
  for (let most = PROGRAM_LIMITS.launches; ; most = Math.floor(most / 2)) {
    const program: WrittenStep[] = [];
    let open: Loop | undefined;
    for (const { step, loop } of joined(entries)) {
      if (open && loop !== open) program.push({ kind: 'end' });
      if (loop && loop !== open)
        program.push({ kind: 'loop', count: Math.min(most, Math.ceil(loop.count ?? SOME)) });
      open = loop;
      program.push(
        step.kind === 'launch' ? { ...step, count: Math.min(most, Math.ceil(step.count)) } : step,
      );
    }
    if (open) program.push({ kind: 'end' });
    if (whyOutOfOrder(program)) return '';
    if (!whyTooLong(program, 1)) return formatProgram(program);
  }
}

const plain = (step: WrittenStep): Entry => ({ step });
const sync = (queue: 1 | 2 = 1) => plain({ kind: 'sync', queue });

function mended(
  interval: Interval,
  [before, inside, after]: Entry[][],
  findings: readonly Finding[],
): Entry[][] {
  const has = (id: Finding['id']) => findings.some((finding) => finding.id === id);
  let [first = [], middle = [], last = []] = [before, inside, after];
  if (has('wrong-queue')) {
    const isEvents = !interval.onHost;
    const moved = (entry: Entry): Entry =>
      entry.step.kind === 'sync' || entry.step.kind === 'event'
        ? { ...entry, step: { ...entry.step, queue: 2 } }
        : entry;
    const usesBoth = middle.some(({ step }) => step.kind === 'launch' && step.queue === 1);
    middle = usesBoth
      ? middle.toSpliced(isEvents ? -2 : middle.length, 0, sync(2))
      : middle.map(moved);
  }
  if (has('copy-inside')) {
    const isKind =
      (kind: string) =>
      ({ step }: Entry) =>
        step.kind === kind;
    if (middle.some(isKind('upload'))) first = [...first, plain({ kind: 'upload' }), sync()];
    if (middle.some(isKind('download'))) last = [plain({ kind: 'download' }), ...last];
    middle = middle.filter((entry) => !isKind('upload')(entry) && !isKind('download')(entry));
  }
  if (has('cold-start')) {
    first = [...first, plain({ kind: 'launch', queue: 1, count: 1 }), sync()];
    middle = middle.filter(({ step }) => step.kind !== 'compile');
  }
  const drain = (entries: Entry[]) =>
    [...new Set(entries.flatMap(({ step }) => (step.kind === 'launch' ? step.queue : [])))].map(
      sync,
    );
  if (has('no-wait') || has('event-not-ready') || has('copy-inside'))
    middle = [...middle, ...drain(middle)];
  const isBusy =
    first.findLast(({ step }) => step.kind === 'launch' || step.kind === 'sync')?.step.kind ===
    'launch';
  if (has('earlier-work') || (has('no-wait') && isBusy)) first = [...first, ...drain(first)];
  return [first, middle, last];
}

export function stepsOf(interval: Interval, findings: readonly Finding[]): Stopwatch['steps'] {
  const { onHost, stop } = interval;
  const culpritsOf = (id: Finding['id']) =>
    findings.find((finding) => finding.id === id)?.culprits ?? [];
  const strays = culpritsOf('wrong-queue');
  const numberOf = queueNumbers(interval, strays);
  const entries = (actions: readonly Action[]) =>
    withoutPolling(
      actions.flatMap((action) =>
        stepsFor(interval, action, numberOf).map((step) => ({
          step,
          action,
          loop: interval.loopsOf(action)[0],
        })),
      ),
    );

  let inside = entries(
    interval.inside.filter((action) => action.kind !== 'wait' || interval.waits.includes(action)),
  );
  // A first launch is acted out as one that has to compile its kernel.
  const cold = inside.findIndex(
    ({ action }) => action && culpritsOf('cold-start').includes(action),
  );
  if (cold >= 0)
    inside.splice(
      inside.findIndex(({ loop }, i) => i === cold || (loop && loop === inside[cold]!.loop)),
      0,
      plain({ kind: 'compile' }),
    );
  if (!onHost) {
    const event = plain({ kind: 'event', queue: 1 });
    inside = [
      event,
      ...inside.filter(({ step }) => step.kind !== 'event'),
      event,
      ...(culpritsOf('event-not-ready').length > 0 ? [] : [sync()]),
    ];
  }
  const earlier = entries(interval.before).filter(
    ({ step }) => step.kind === 'launch' || step.kind === 'sync' || step.kind === 'download',
  );
  const sinceFirst = joined(earlier).slice(-MOST_BEFORE);
  const before = sinceFirst.slice(
    Math.max(
      0,
      sinceFirst.findIndex(({ step }) => step.kind === 'launch'),
    ),
  );
  const launched = before.some(({ step }) => step.kind === 'launch') ? before : [];
  // Earlier work that an upload, or anything else not shown, has waited for must not be left running.
  const wasDrained = interval.before
    .filter(isWork)
    .every((work) => isDone(work, interval.start.finished));
  const lastStep = launched.at(-1)?.step;
  if (wasDrained && lastStep?.kind === 'launch') launched.push(sync(lastStep.queue));
  const unfinished = interval.unfinished.at(-1);
  const late = onHost && unfinished && interval.lateWaitFor(unfinished);
  const after = late ? [sync(numberOf(unfinished.queue))] : [];
  if (![...launched, ...inside].some(({ step }) => step.kind === 'launch') || stop.doubtful)
    return null;

  const text = ([first = [], middle = [], last = []]: Entry[][]) =>
    spelt([...first, plain({ kind: 'start' }), ...middle, plain({ kind: 'stop' }), ...last]);
  // A program too long for a link keeps only its ends, which are what the mistakes turn on.
  const parts = [launched, inside, after];
  if (!text(parts)) {
    const all = joined(inside);
    parts[1] = [
      ...all.slice(0, MOST_AT_AN_END),
      ...all.slice(MOST_AT_AN_END).slice(-MOST_AT_AN_END),
    ];
    parts[0] = launched.slice(-2);
  }
  const [written, fixed] = [text(parts), text(mended(interval, parts, findings))];
  if (!written) return null;
  const isGuessed = parts.some((part) => part.some((entry) => hasUnknownCount(interval, entry)));
  return {
    written,
    fixed: fixed && fixed !== written ? fixed : null,
    ...(isGuessed && { guessedTurns: SOME }),
  };
}
