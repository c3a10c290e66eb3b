import { shapeOf } from '../model/catalogue';
import type { DeviceLimits } from '../model/device';
import { ownShapeOf, ownSourceOf } from '../model/own-kernel';
import type { Shaped } from '../model/scenario';
import { programOf } from '../workloads';

/** A kernel as the editor opens it: right at any size, and saying how many outputs a workgroup covers. */
export function editableText(scenario: Shaped, limits: DeviceLimits): string {
  const own = ownSourceOf(scenario.kernel);
  if (own !== undefined) return own;
  const { code } = programOf(scenario, limits, true);
  if (ownShapeOf(code)) return code;
  const side = /@workgroup_size\((\w+)/.exec(code)![1]!;
  const covered = shapeOf(scenario, limits)!.perThread[0] > 1 ? `${side} * BLOCK` : side;
  return code.replace(
    '\n@group(0)',
    `// The outputs that one workgroup covers.\nconst GROUP_WIDTH = ${covered};\nconst GROUP_HEIGHT = ${covered};\n$&`,
  );
}
