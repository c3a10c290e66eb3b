import { scaleSizeDown, whyKernelCannotRun } from '../model/catalogue';
import type { DeviceInfo } from '../model/device';
import type { Refusal } from '../model/experiment';
import { runsOnCpu, type Scenario } from '../model/scenario';
import { SETTINGS } from '../model/settings';
import { formatRoughMs } from '../model/units';
import { queuedMs, type Costed } from './cost';

/** Windows resets a GPU that is busy with one submission for 2 s, and predictions can be low. */
export const MAX_SUBMISSION_MS = 500;
/** Submitted work cannot be cancelled, and the screen may freeze until it is done. */
export const MAX_QUEUED_MS = 10_000;

/** Offers stay this far inside a limit, so that a fresh prediction does not refuse them too. */
const MARGIN = 0.8;

function roundDown(count: number): number {
  const step = 10 ** Math.max(0, Math.floor(Math.log10(Math.max(1, count))) - 1);
  return Math.max(1, Math.floor(count / step) * step);
}

/** The most launches of `launchMs` each that are safe, as changes to the scenario. */
function fewerLaunches(scenario: Scenario, launchMs: number): Partial<Scenario> {
  const offer: Partial<Scenario> = {};
  const room = roundDown((MARGIN * MAX_QUEUED_MS) / launchMs);
  const most =
    scenario.submit === 'one' ? roundDown((MARGIN * MAX_SUBMISSION_MS) / launchMs) : room;
  if (scenario.sync !== 'each' && scenario.iterations > most) offer.iterations = most;
  const timed = scenario.sync === 'each' ? 1 : (offer.iterations ?? scenario.iterations);
  if (scenario.backlog > room - timed) offer.backlog = Math.max(0, room - timed);
  return offer;
}

/** Refuses a kernel that exceeds the device's limits, and offers the largest tile that does not. */
export function refuseUnsupported(scenario: Scenario, { limits }: DeviceInfo): Refusal | null {
  const message = whyKernelCannotRun(scenario, limits);
  if (!message) return null;
  const tile = SETTINGS.tile.options
    .map(({ value }) => value)
    .findLast((value) => !whyKernelCannotRun({ ...scenario, tile: value }, limits));
  return { message, offer: tile ? { tile } : { kernel: 'naive' } };
}

/** Refuses work that could freeze the screen. A software GPU drives no screen, so it is exempt. */
export function refuseUnsafe(plan: Costed, device: DeviceInfo): Refusal | null {
  const { scenario, launchMs } = plan;
  if (device.software || runsOnCpu(scenario)) return null;
  const watchdog =
    `The limit is ${formatRoughMs(MAX_SUBMISSION_MS)}, ` +
    'because a system resets a GPU that stays busy with one job for too long.';

  if (launchMs > MAX_SUBMISSION_MS) {
    const safeMs = MARGIN * MAX_SUBMISSION_MS;
    return {
      message: `One launch would take about ${formatRoughMs(launchMs)} here. ${watchdog}`,
      offer: {
        size: scaleSizeDown(scenario, safeMs / launchMs),
        ...fewerLaunches(scenario, safeMs),
      },
    };
  }
  const offer = fewerLaunches(scenario, launchMs);
  const batchMs = scenario.iterations * launchMs;
  if (scenario.submit === 'one' && batchMs > MAX_SUBMISSION_MS) {
    const message = `All launches in one batch would take about ${formatRoughMs(batchMs)} here. ${watchdog}`;
    return { message, offer };
  }
  if (queuedMs(plan) > MAX_QUEUED_MS) {
    const message =
      `One sample would queue about ${formatRoughMs(queuedMs(plan))} of GPU work here. ` +
      `The limit is ${formatRoughMs(MAX_QUEUED_MS)}, because queued work cannot be cancelled.`;
    return { message, offer };
  }
  return null;
}
