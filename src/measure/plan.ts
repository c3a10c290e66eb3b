import { refuseUnsafe, refuseUnsupported } from '../analysis/safety';
import type { DeviceInfo } from '../model/device';
import type { Plan } from '../model/experiment';
import type { Scenario } from '../model/scenario';
import { isDimensions, type Dimensions } from '../model/size';
import type { CostCurves } from './sizing';

/**
 * Sizes each scenario, predicts its cost, and refuses what is unsafe. A duration is resolved once,
 * for the first scenario that asks for it, so that the rest are compared on the same work.
 */
export async function planExperiment(
  curves: CostCurves,
  device: DeviceInfo,
  scenarios: readonly Scenario[],
): Promise<Plan[]> {
  const fitted = new Map<string, Dimensions>();
  const plans: Plan[] = [];
  for (const asked of scenarios) {
    const unsupported = refuseUnsupported(asked, device);
    const curve = curves.of({ ...asked, ...unsupported?.offer });
    let size = asked.size;
    if (!isDimensions(size)) {
      const key = `${asked.workload}/${size.targetMs}`;
      size = fitted.get(key) ?? (await curve.sizeFor(size.targetMs));
      fitted.set(key, size);
    }
    const costed = {
      scenario: { ...asked, size },
      launchMs: unsupported ? 0 : await curve.launchMs(size),
    };
    plans.push({ ...costed, refusal: unsupported ?? refuseUnsafe(costed, device) });
  }
  return plans;
}
