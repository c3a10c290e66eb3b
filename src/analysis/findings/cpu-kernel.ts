import type { Rule } from './facts';

export const cpuKernel: Rule = ({ onGpu, words }) =>
  onGpu
    ? null
    : {
        id: 'cpu-kernel',
        tone: 'insight',
        weight: 55,
        title: 'One JavaScript thread did all the work.',
        text: `It never waited, so CPU time and wall time are the same ${words.wall}. A tuned library on every core would be many times faster.`,
        action: { label: 'Run it on the GPU', change: { kernel: 'naive' } },
      };
