import { byCodeUnit, groupBy } from '../../base/collections.ts';
import { code, listOf } from '../../base/words.ts';
import { CONSEQUENCES, type Consequence } from '../../model/consequence.ts';
import { describeScope, scopeOf } from '../../model/subject.ts';
import type { Change, ChangeKind, Mark } from '../types.ts';

export function change(
  area: Change['area'],
  kind: ChangeKind,
  consequence: Consequence,
  summary: string,
  marks: Mark[],
  remedy: string | null = null,
): Change {
  const subject = marks[0]?.subject ?? '';
  const { environment } = scopeOf(subject);
  const { disruptive } = CONSEQUENCES[consequence];
  return {
    area,
    environment,
    environments: environment === null ? [] : [environment],
    kind,
    consequence,
    disruptive,
    summary,
    remedy: disruptive || consequence === 'weakens' ? remedy : null,
    source: null,
    detail: { subject, marks, resources: [] },
  };
}

export const kindOf = (before: unknown, after: unknown): ChangeKind =>
  before === null ? 'added' : after === null ? 'removed' : 'changed';

/** A row that appears, goes, or has a value replaced. */
export function mark(subject: string, what: string, before: string | null, after: string | null): Mark {
  return { subject, kind: kindOf(before, after), what, before, after };
}

export const wholeMark = (subject: string, what: string, kind: 'added' | 'removed', value: string): Mark =>
  kind === 'added' ? mark(subject, what, null, value) : mark(subject, what, value, null);

/** A name as a summary quotes it, with its file where it has namesakes. */
export const quoteName = (name: string, subject: string): string =>
  code(name) + describeScope({ ...scopeOf(subject), environment: null });

export const codes = (values: readonly string[]): string => listOf([...new Set(values)].map(code));

/** Items that share an environment and a key, with the first of each group beside them. Each group is in order of name. */
export function groupsOf<Item extends { name: string; subject: string }>(
  items: readonly Item[],
  keyOf: (item: Item) => unknown,
): [first: Item, group: Item[]][] {
  const sorted = items.toSorted((a, b) => byCodeUnit(a.name, b.name));
  return [...groupBy(sorted, (item) => JSON.stringify([scopeOf(item.subject).environment, keyOf(item)])).values()].map(
    (group) => [group[0] as Item, group],
  );
}
