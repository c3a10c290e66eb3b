import { readdirSync, readFileSync } from 'node:fs';
import { gunzipSync } from 'node:zlib';
import * as v from 'valibot';
import { LESSONS, STEPS as REGISTERED } from '.';
import { runSchema } from '../model/run/run';
import { isLive } from './lab-setup';
import { runsOf } from './trials';
import { trialsOfList } from './version-1-trials';

export const STEPS = Object.fromEntries([...REGISTERED].map(([key, { step }]) => [key, step]));
export const keysOf = (kind) => Object.keys(STEPS).filter((key) => STEPS[key].kind === kind);

const readPacked = (url) => JSON.parse(gunzipSync(readFileSync(url)));
const byKey = (records) =>
  Object.fromEntries(
    records.map(({ key, trials: stored, ...list }) => {
      const trials = (stored ?? trialsOfList(key, list)).map((trial) => ({
        ...trial,
        run: v.parse(runSchema, trial.run),
      }));
      return [key, { trials, runs: runsOf(trials) }];
    }),
  );

/** The same trials, with other runs in their places. */
export const withRuns = (trials, runs) => trials.map((trial, i) => ({ ...trial, run: runs[i] }));

const recordingOf = (id) => new URL(`../recordings/${id}.json.gz`, import.meta.url);

const takesWith = (roles) =>
  byKey(
    LESSONS.filter(({ steps }) => steps.some(isLive)).flatMap(({ id }) =>
      readPacked(recordingOf(id))
        .filter(({ role }) => roles.includes(role))
        .map((take) => ({ ...take, key: `${id}/${take.of}` })),
    ),
  );

const SOFTWARE = new URL('fixtures/software/', import.meta.url);
/** Each live step's runs: from the shipped recordings, and from a software adapter. */
export const RECORDED = {
  h100: takesWith(['trials', 'start']),
  software: byKey(readdirSync(SOFTWARE).flatMap((name) => readPacked(new URL(name, SOFTWARE)))),
};

/** A step's runs from each device that has recorded it. */
export const recordedOf = (key) => Object.values(RECORDED).flatMap((steps) => steps[key] ?? []);

/** The recorded solution of each challenge. */
export const SOLUTIONS = takesWith(['solution']);
