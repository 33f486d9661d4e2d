/** The same change in several environments is told once, with their names. */
import { groupBy } from '../../base/collections.ts';
import { code, listOf } from '../../base/words.ts';
import { allItems } from '../../report/sections.ts';
import type { Report } from '../../report/types.ts';
import type { Change } from '../types.ts';

const MAX_NAMES = 15;

/** Overlays mostly differ in their namespace, which does not make a change another one. */
function withoutNamespaces(reports: readonly Report[]): (summary: string) => string {
  const named = reports.flatMap((report) => [...allItems(report), ...(report.detail?.deployed?.resources ?? [])]);
  const namespaces = new Set(named.map((item) => ('namespace' in item ? item.namespace : '')));
  const inName = (all: string, kind = '', namespace = ''): string => (namespaces.has(namespace) ? `\`${kind}` : all);
  const inHost = (all: string, namespace: string): string => (namespaces.has(namespace) ? '.<namespace>.svc' : all);
  return (summary) =>
    summary.replace(/`[^`]*`/g, (quoted) =>
      quoted.replace(/^`([A-Z]\w*\/)?([^/`]+)\/(?=[^/`]+`$)/, inName).replace(/\.([\w-]+)\.svc\b/, inHost),
    );
}

const isOnceEach = (group: readonly Change[]): boolean =>
  new Set(group.map(({ environment }) => environment)).size === group.length;

/** Past this many characters of names, a sentence has the short labels of the picker. */
const MAX_SPELLED = 100;

export function namerFor(before: Report, after: Report): (names: readonly string[]) => string {
  const labels = new Map(
    [before, after].flatMap(({ detail }) => (detail?.environments ?? []).map((one) => [one.name, one.label])),
  );
  const areDistinct = new Set(labels.values()).size === labels.size;
  return (names) => {
    const isShort = areDistinct && names.join().length > MAX_SPELLED;
    return listOf(
      names.map((name) => code((isShort && labels.get(name)) || name)),
      'and',
      MAX_NAMES,
    );
  };
}

function folded(group: readonly Change[], shared: string, named: (names: readonly string[]) => string): Change {
  const first = group[0] as Change;
  const environments = [...new Set(group.flatMap((one) => one.environments))].sort();
  const summary = group.every((one) => one.summary === first.summary) ? first.summary : shared;
  return {
    ...first,
    environment: environments.length === 1 ? first.environment : null,
    environments,
    summary: `In ${named(environments)}: ${summary}`,
    detail: {
      subject: first.detail.subject,
      // A shared problem has one row for all its environments.
      marks: [
        ...new Map(group.flatMap(({ detail }) => detail.marks).map((one) => [JSON.stringify(one), one])).values(),
      ],
      resources: group.flatMap(({ detail }) => detail.resources),
    },
  };
}

export function foldEnvironments(changes: readonly Change[], before: Report, after: Report): Change[] {
  const placed = changes.filter(({ environments }) => environments.length > 0);
  if (placed.length === 0) return [...changes];
  const plainly = withoutNamespaces([before, after]);
  const named = namerFor(before, after);
  const keyOf = ({ area, kind, consequence }: Change, summary: string): string =>
    `${area} ${kind} ${consequence} ${summary}`;
  const groups = [...groupBy(placed, (one) => keyOf(one, plainly(one.summary))).values()].flatMap((group) =>
    isOnceEach(group) ? [group] : [...groupBy(group, ({ summary }) => summary).values()],
  );
  return [
    ...changes.filter(({ environments }) => environments.length === 0),
    ...groups.map((group) => folded(group, plainly(group[0]?.summary ?? ''), named)),
  ];
}
