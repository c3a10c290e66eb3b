import { readRecording } from '../formats/recording';
import type { Take } from '../model/take';

const ADDRESSES = import.meta.glob<string>('../recordings/*.json.gz', {
  query: '?url',
  import: 'default',
  eager: true,
});

/** `name` is a lesson's id, or `lab-` and a workload. */
export async function fetchRecording(name: string): Promise<Take[]> {
  const address = ADDRESSES[`../recordings/${name}.json.gz`];
  if (!address) throw new Error('There is no recording of this.');
  const response = await fetch(address).catch(() => null);
  if (!response?.ok) {
    throw new Error('The recording could not be loaded. Check the connection, and try again.');
  }
  return readRecording(await response.blob());
}

/** Puts every recording in the service worker's cache, one at a time to spare a crowded network. */
export async function cacheRecordings(): Promise<void> {
  for (const address of Object.values(ADDRESSES)) {
    const response = await fetch(address, { priority: 'low' });
    if (!response.ok) throw new Error(`The server answered ${response.status}.`);
    await response.blob();
  }
}
