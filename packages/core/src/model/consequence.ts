/** What a change costs, gravest first. */
export const CONSEQUENCES = {
  'data-loss': { title: 'Loses data', disruptive: true },
  'cut-off': { title: 'Cuts clients off', disruptive: true },
  refused: { title: 'Will not be carried out', disruptive: true },
  unread: { title: 'Not understood', disruptive: false },
  weakens: { title: 'Widens access or weakens a guarantee', disruptive: false },
  restart: { title: 'Restarts pods', disruptive: false },
  unjudged: { title: 'Not judged', disruptive: false },
  safe: { title: 'Safe', disruptive: false },
} as const;

export type Consequence = keyof typeof CONSEQUENCES;

export const GRAVEST_FIRST = Object.keys(CONSEQUENCES) as readonly Consequence[];

export type ChangeKind = 'added' | 'removed' | 'changed';
