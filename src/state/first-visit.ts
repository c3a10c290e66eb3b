import { create } from 'zustand';

const KEY = 'three-clocks/primer-offered';

function wasOffered(): boolean {
  try {
    return localStorage.getItem(KEY) !== null;
  } catch {
    return false;
  }
}

/** Whether the Lab should still point to the primer. */
export const useIsNewcomer = create(() => !wasOffered());

export function stopOfferingPrimer(): void {
  useIsNewcomer.setState(false, true);
  try {
    localStorage.setItem(KEY, '1');
  } catch {
    // With storage blocked, the offer simply comes back on the next visit.
  }
}
