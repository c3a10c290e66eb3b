import type { Facts, Rule } from './facts';

/** Wall time always holds a launch and a wait more than GPU time does. */
const AGREE_ABOVE = 0.85;

export const wallMatchesGpu = (facts: Facts): boolean =>
  facts.waited && facts.gpuMs !== null && facts.share(facts.gpuMs) >= AGREE_ABOVE;

/** CPU time plays no part: with no sync, or a spinning wait, it matches wall time whatever happens. */
export const clocksAgree: Rule = (facts) => {
  const { run, scenario, words } = facts;
  if (!wallMatchesGpu(facts) || run.check.status !== 'passed') return null;
  const onlySync = scenario.sync !== 'none' && !scenario.include.includes('download');
  // A cold kernel, or one that shares its cores with a spinning thread, is slower than it need be.
  const slowed = scenario.warmup === 'off' || (scenario.wait === 'spin' && run.device.software);
  return {
    id: 'clocks-agree',
    tone: 'insight',
    weight: 47,
    title: 'Wall time and GPU time agree, so the timer is not the problem.',
    text: `Two separate clocks read ${words.wall} and ${words.gpu}, and the output is right. ${slowed ? 'The kernel really took that long in this run' : 'That is what this kernel really costs here'}.`,
    action: onlySync
      ? { label: 'Try it with no sync', change: { sync: 'none' } }
      : { label: 'Try it with no wait', change: { sync: 'none', include: [] } },
  };
};
