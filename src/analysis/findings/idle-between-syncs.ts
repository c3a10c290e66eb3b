import { formatCount, formatMs, formatPercent } from '../../model/units';
import { weightByShare, type Rule } from './facts';

export const idleBetweenSyncs: Rule = (facts) => {
  const { scenario, stamps } = facts;
  if (scenario.sync !== 'each' || !stamps || scenario.iterations < 2) return null;
  const share = facts.share(stamps.gapsMs);
  if (share < 0.15) return null;
  const gaps = scenario.iterations - 1;
  return {
    id: 'idle-between-syncs',
    tone: 'insight',
    weight: weightByShare(share) + 1,
    title: `Syncing after every launch left the GPU idle for ${formatPercent(share)} of wall time.`,
    text:
      'The next kernel is not queued until the thread has seen the last one finish. ' +
      `That made ${gaps === 1 ? 'one gap' : `${formatCount(gaps)} gaps`} of about ${formatMs(stamps.gapsMs / gaps)}.`,
    action: { label: 'Sync once, at the end', change: { sync: 'end' } },
  };
};
