import { groupBy } from '../base/collections.ts';
import { formatCount } from '../base/limits.ts';
import { CONSEQUENCES, type Consequence, GRAVEST_FIRST } from '../model/consequence.ts';
import type { Change } from './types.ts';

export interface ChangeGroup {
  consequence: Consequence;
  /** With the number of its changes. */
  title: string;
  disruptive: boolean;
  changes: Change[];
}

/** By consequence, the gravest first. */
export function groupChanges(changes: readonly Change[]): ChangeGroup[] {
  const groups = groupBy(changes, ({ consequence }) => consequence);
  return GRAVEST_FIRST.flatMap((consequence) => {
    const own = groups.get(consequence);
    const { title, disruptive } = CONSEQUENCES[consequence];
    return own ? { consequence, title: `${title} (${formatCount(own.length)})`, disruptive, changes: own } : [];
  });
}
