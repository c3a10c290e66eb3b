import * as v from 'valibot';
import { parseAs, readJson } from '../model/json-file';
import { runSchema, type Run } from '../model/run';
import { SETTING_KEYS } from '../model/settings';

const FORMAT = 'three-clocks-runs';
const VERSION = 1;

/** A file says how a run was made. It is whoever opens it that sees a live one as imported. */
const filedRunSchema = v.pipe(
  runSchema,
  v.transform((run): Run => (run.source === 'live' ? { ...run, source: 'imported' } : run)),
);

const runFileSchema = v.pipe(
  v.object({
    format: v.literal(FORMAT),
    version: v.literal(VERSION),
    /** Oldest first. */
    runs: v.array(v.object({ label: v.optional(v.string(), ''), run: filedRunSchema })),
    /** The points of one sweep, in order, and the setting that they vary. */
    sweep: v.nullish(
      v.object({
        key: v.picklist(SETTING_KEYS),
        runs: v.pipe(v.array(filedRunSchema), v.minLength(1)),
      }),
      null,
    ),
    /** The two sides of one race. */
    race: v.nullish(v.strictTuple([filedRunSchema, filedRunSchema]), null),
  }),
  v.check(({ runs, sweep, race }) => Boolean(runs.length > 0 || sweep || race), 'it holds no runs'),
);

export type Results = Omit<v.InferOutput<typeof runFileSchema>, 'format' | 'version'>;
export type LabelledRun = Results['runs'][number];

export const RUN_FILE = {
  format: FORMAT,
  version: VERSION,
  name: 'run file',
  schema: runFileSchema,
};

export const readRunFile = async (file: Blob): Promise<Results> =>
  parseAs(RUN_FILE, await readJson(file));

export function writeRunFile({ runs, sweep, race }: Results): string {
  return JSON.stringify(
    { format: FORMAT, version: VERSION, runs, sweep, race },
    (key, value: unknown) => (key === 'source' && value === 'imported' ? 'live' : value),
  );
}

/** Every run of a file, with the part of the file that it is in. */
export const allRuns = ({ runs, sweep, race }: Results): (LabelledRun & { part: string })[] => [
  ...runs.map((one) => ({ ...one, part: 'run' })),
  ...(sweep?.runs.map((run) => ({ label: '', run, part: `sweep over ${sweep.key}` })) ?? []),
  ...(race?.map((run, side) => ({ label: '', run, part: `race ${'AB'[side]}` })) ?? []),
];
