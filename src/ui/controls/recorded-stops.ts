import { createContext } from 'react';
import type { Replay } from '../../analysis/replay';

/** While a recording stands in for the device, sliders stop only at the values that it has. */
export const StandIn = createContext<Replay | undefined>(undefined);
