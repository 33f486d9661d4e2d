/** The same change in several environments is told once, with their names. */
import { groupBy } from '../../base/collections.ts';
import { code, listOf } from '../../base/words.ts';
import { allItems } from '../../report/sections.ts';
import type { Report } from '../../report/types.ts';
import type { Change } from '../types.ts';

const MAX_NAMES = 10;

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

function folded(group: readonly Change[], shared: string): Change {
  const first = group[0] as Change;
  const environments = [...new Set(group.flatMap((one) => one.environments))].sort();
  const summary = group.every((one) => one.summary === first.summary) ? first.summary : shared;
  return {
    ...first,
    environment: environments.length === 1 ? first.environment : null,
    environments,
    summary: `In ${listOf(environments.map(code), 'and', MAX_NAMES)}: ${summary}`,
    detail: {
      subject: first.detail.subject,
      marks: group.flatMap(({ detail }) => detail.marks),
      resources: group.flatMap(({ detail }) => detail.resources),
    },
  };
}

export function foldEnvironments(changes: readonly Change[], before: Report, after: Report): Change[] {
  const placed = changes.filter(({ environments }) => environments.length > 0);
  if (placed.length === 0) return [...changes];
  const plainly = withoutNamespaces([before, after]);
  const keyOf = ({ area, kind, consequence }: Change, summary: string): string =>
    `${area} ${kind} ${consequence} ${summary}`;
  const groups = [...groupBy(placed, (one) => keyOf(one, plainly(one.summary))).values()].flatMap((group) =>
    isOnceEach(group) ? [group] : [...groupBy(group, ({ summary }) => summary).values()],
  );
  return [
    ...changes.filter(({ environments }) => environments.length === 0),
    ...groups.map((group) => folded(group, plainly(group[0]?.summary ?? ''))),
  ];
}
