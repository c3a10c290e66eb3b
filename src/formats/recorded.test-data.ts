import { readdirSync, readFileSync } from 'node:fs';
import { readRecording } from './recording';

const folder = new URL('../recordings/', import.meta.url);

/** The shipped recordings, by name. */
export const RECORDINGS = Object.fromEntries(
  await Promise.all(
    readdirSync(folder).map(async (name) => [
      name.replace('.json.gz', ''),
      await readRecording(new Blob([readFileSync(new URL(name, folder))])),
    ]),
  ),
);

export const RECORDED_RUNS = Object.values(RECORDINGS).flatMap((takes) =>
  takes.flatMap(({ runs }) => runs),
);
