import type { Calibration } from '../model/device';

/** The least that one sync costs. The two are measured apart, so either can come out the larger. */
export const syncCostMs = ({ waitFloorMs, roundTripMs }: Calibration): number =>
  Math.max(waitFloorMs, roundTripMs);
