import { refuseUnsafe, refuseUnsupported } from '../analysis/safety';
import type { Plan } from '../model/experiment';
import type { Scenario } from '../model/scenario';
import { isDimensions, type Dimensions } from '../model/size';
import type { Session } from './session';
import type { CostCurves } from './sizing';
import { pickVariant } from './trial';

/**
 * Sizes each scenario, predicts its cost, and refuses what is unsafe. A duration is resolved once,
 * for the first scenario that asks for it, so that the rest are compared on the same work.
 */
export async function planExperiment(
  session: Session,
  curves: CostCurves,
  scenarios: readonly Scenario[],
): Promise<Plan[]> {
  const device = session.bench.gpu.info;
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
    const scenario = { ...asked, size };
    const costed = {
      scenario,
      launchMs: unsupported ? 0 : await pickVariant(session, scenario, await curve.launchMs(size)),
    };
    plans.push({ ...costed, refusal: unsupported ?? refuseUnsafe(costed, device) });
  }
  return plans;
}
