import type { Rule } from './facts';

export const weakCheck: Rule = ({ run }) =>
  run.check.status === 'weak'
    ? {
        id: 'weak-check',
        tone: 'problem',
        weight: 64,
        title: 'This pass proves little.',
        text: 'Every element of an input is the same, so a kernel that reads the wrong elements still gets the right answer.',
        action: { label: 'Use varied inputs', change: { inputs: 'random' } },
      }
    : null;
