import { timedStages } from '../../model/scenario';
import { formatMs, formatRoughMs } from '../../model/units';
import { moreWork, weightByShare, type Facts, type Rule } from './facts';
import { launchingMs } from './launch-cost';

const waitsOf = ({ scenario }: Facts) => (scenario.sync === 'each' ? scenario.iterations : 1);

/** The time spent getting work to the GPU and hearing back, which does not grow with the kernel. */
function roundTripsMs(facts: Facts): number {
  const { run, scenario, stamps, idleMs } = facts;
  const waits = waitsOf(facts);
  if (!stamps || waits > 1) return waits * run.calibration.waitFloorMs;
  // After an upload or on new buffers the wait also covers copying and clearing.
  const plain = scenario.warmup === 'on' && !timedStages(scenario).includes('upload');
  return plain && idleMs !== null ? idleMs - launchingMs(facts) : 0;
}

export const waitFloor: Rule = (facts) => {
  const { run, scenario, words } = facts;
  if (!facts.onGpu || scenario.sync === 'none') return null;
  const ms = Math.min(roundTripsMs(facts), facts.sample.wallMs);
  if (facts.share(ms) < 0.4) return null;
  const { waitFloorMs } = run.calibration;
  const polling =
    ms > 3 * waitsOf(facts) * waitFloorMs
      ? ' One on real work takes longer, as a browser checks on unfinished work only now and then.'
      : '';
  return {
    id: 'wait-floor',
    tone: 'insight',
    weight: weightByShare(facts.share(ms)),
    title: 'Much of wall time is the cost of waiting itself.',
    text:
      `About ${formatMs(ms)} of the ${words.wall} went on reaching the GPU and hearing back. ` +
      `Even a wait on an empty queue typically took ${formatRoughMs(waitFloorMs)}.${polling}`,
    action:
      scenario.sync === 'each' && scenario.iterations > 1
        ? { label: 'Sync once, at the end', change: { sync: 'end' } }
        : moreWork(facts, ms),
  };
};
