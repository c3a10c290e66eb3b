import { isReplaying, useDevice } from '../../state/device';
import { recorded, useRecordings } from '../../state/recordings';
import { useLoaded } from './useLoaded';

export const useIsReplaying = (): boolean => useDevice(isReplaying);

/** A recording, fetched when `key` is first given. */
export function useRecorded(key: string | null) {
  const { error } = useLoaded(key, () => recorded(key!));
  return { recording: useRecordings((all) => (key === null ? undefined : all[key])), error };
}

/** The recording that stands in for the device, or undefined while runs are live. */
export const useStandIn = (key: string) => useRecorded(useIsReplaying() ? key : null).recording;
