// Finds a run's stand-in among the recordings that the page can fetch.
import { findStandIn } from '../../lessons/file/stand-in';
import type { RunBlock } from '../../lessons/file/types';
import type { LabSetup } from '../../model/link/link';
import { labKey, recorded } from '../instrument/recordings';

/** What a student with no WebGPU gets from a run: the author's runs, the Lab's recording, or no result. */
export type OfflineFate = 'attached' | 'recording' | 'none';

export const NO_STAND_IN =
  'These settings need WebGPU. There is no recording of them, and the lab does not guess at times that it has not measured.';

export const standInFor = (
  block: Pick<RunBlock, 'attached'>,
  setup: LabSetup,
  signal?: AbortSignal,
) =>
  findStandIn(
    block,
    setup,
    async (scenario) => (await recorded(labKey(scenario), signal)).recordedRuns,
  );

/** Rejects if the attached runs are damaged, or the Lab's recording cannot be fetched. */
export const offlineFateOf = async (
  block: Pick<RunBlock, 'setup' | 'attached'>,
): Promise<OfflineFate> => (await standInFor(block, block.setup))?.fate ?? 'none';
