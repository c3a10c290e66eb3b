// Picks a tuned kernel's shape, by timing each one that this device allows.
import { scaleSizeDown, variantsOf } from '../model/catalogue';
import type { SizedScenario } from '../model/scenario';
import { probeLaunchMs } from './probe';
import type { Session } from './session';

/** A shape that suits the device badly can be many times slower, so a long launch is tried smaller. */
const LONGEST_TRIAL_MS = 20;
/** A software GPU takes seconds to compile each large shape, and has no registers to gain from. */
const SOFTWARE_SHAPES = 2;

/** `launchMs` is that of the first shape. Returns the same for the shape that was picked. */
export async function pickVariant(
  session: Session,
  scenario: SizedScenario,
  launchMs: number,
): Promise<number> {
  const { bench } = session;
  const { limits, software } = bench.gpu.info;
  const variants = variantsOf(scenario, limits).slice(0, software ? SOFTWARE_SHAPES : undefined);
  if (variants.length < 2) return launchMs;
  const known = bench.picked(scenario);
  if (known) return launchMs * known.share;

  const size =
    launchMs > LONGEST_TRIAL_MS
      ? scaleSizeDown(scenario, LONGEST_TRIAL_MS / launchMs)
      : scenario.size;
  const timesMs: number[] = [];
  for (const variant of variants) {
    session.throwIfStopped();
    timesMs.push(
      await probeLaunchMs(
        session,
        { ...scenario, size, variant },
        Math.min(launchMs, LONGEST_TRIAL_MS),
        'trial',
      ),
    );
  }
  const bestMs = Math.min(...timesMs);
  const share = bestMs / timesMs[0]!;
  bench.pick(scenario, { variant: variants[timesMs.indexOf(bestMs)]!, share });
  return launchMs * share;
}
