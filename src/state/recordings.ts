import { create } from 'zustand';
import type { Replay } from '../analysis/replay';
import type { Scenario } from '../model/scenario';
import type { Take } from '../model/take';

/** What was recorded of one lesson step, or of one workload in the Lab. */
export interface Recorded {
  takes: Take[];
  replay: Replay;
}

/** By a step's key, or by `labKey`. */
export const useRecordings = create<Record<string, Recorded>>(() => ({}));

export const labKey = ({ workload }: Pick<Scenario, 'workload'>): string => `lab-${workload}/lab`;

async function loadFile(name: string): Promise<void> {
  const [{ fetchRecording }, { Replay }] = await Promise.all([
    import('./recording-files'),
    import('../analysis/replay'),
  ]);
  const all = await fetchRecording(name);
  const parts = [...new Set(all.map(({ of }) => of))].map((part) => {
    const takes = all.filter(({ of }) => of === part);
    return [`${name}/${part}`, { takes, replay: new Replay(takes) }] as const;
  });
  useRecordings.setState(Object.fromEntries(parts));
}

const files = new Map<string, Promise<void>>();

/** Fetches a recording the first time that it is needed. A failed fetch is tried again next time. */
export async function recorded(key: string): Promise<Recorded> {
  const name = key.split('/')[0]!;
  if (!files.has(name)) files.set(name, loadFile(name));
  await files.get(name)!.catch((error: unknown) => {
    files.delete(name);
    throw error;
  });
  const found = useRecordings.getState()[key];
  if (!found) throw new Error('There is no recording of this step.');
  return found;
}
