import type { Calibration } from '../model/device';
import type { Bench } from './bench';
import type { Warmer } from './keep-warm';

/** What measuring needs: a calibrated bench, and a line to the page. */
export interface Session {
  bench: Bench;
  warmer: Warmer;
  calibration: Calibration;
  /** Throws `Stopped` if the learner has pressed Stop. It never yields. */
  throwIfStopped: () => void;
  /** Changes whenever the tab is hidden or shown, and is odd while it is hidden. */
  visibilityCount(): number;
}
