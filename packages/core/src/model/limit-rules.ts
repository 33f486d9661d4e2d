import { defineRule } from './rule.ts';

export const limitReached = defineRule({
  code: 'limit-reached',
  area: 'limit',
  severity: 'error',
  title: 'Part of the input is past a limit',
  explanation:
    'Slipway bounds the work that any text can cause. The part named is left out and the report is marked incomplete. All else is analysed, and your text is untouched.',
  example: { bad: `deep: ${'['.repeat(101)}\n`, good: 'deep: [[]]\n' },
});

export const internalFault = defineRule({
  code: 'internal-fault',
  area: 'internal',
  severity: 'error',
  title: 'Slipway failed on this input',
  explanation:
    'The fault is in Slipway, not in your files. The previews that it names are missing and the report is marked incomplete. Please report it, with the smallest input that shows it.',
  example: null,
});
