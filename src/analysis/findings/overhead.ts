import { formatMs, formatPercent } from '../../model/units';
import { wallMatchesGpu } from './clocks-agree';
import { moreWork, type Rule } from './facts';

/** The plain account, which leads when no single cause stands out. */
export const overhead: Rule = (facts) => {
  const { gpuMs, sample, words } = facts;
  if (!facts.waited || gpuMs === null || wallMatchesGpu(facts) || facts.share(gpuMs) === 0)
    return null;
  return {
    id: 'overhead',
    tone: 'insight',
    weight: 40,
    title: `The timed kernels are ${formatPercent(facts.share(gpuMs))} of wall time.`,
    text: `They ran for ${words.gpu}. The other ${formatMs(sample.wallMs - gpuMs)} is everything else inside the stopwatch, which the timeline lays out.`,
    action: moreWork(facts, sample.wallMs - gpuMs),
  };
};
