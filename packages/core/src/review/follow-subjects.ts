import type { Cluster } from '../domains/kafka/cluster/types.ts';
import type { UserSecret } from '../domains/secrets/types.ts';
import type { Report } from '../report/types.ts';
import type { Span } from '../source/span.ts';
import { pairBy } from './compare/pair.ts';
import { pairProblems } from './compare/pair-problems.ts';
import { locate } from './locate.ts';
import {
  clusterSubject,
  listenerSubject,
  parentOf,
  podSubject,
  problemSubject,
  secretSubject,
  sidecarSubject,
} from './subjects.ts';

type Renames = Map<string, string>;

/** Pairs items by subject. One that is left over was renamed if a new one is named in the same document. */
function pairRenamed<Item extends { detail: { span: Span } }>(
  before: readonly Item[],
  after: readonly Item[],
  subjectOf: (item: Item) => string,
  renames: Renames,
): [Item, Item][] {
  const documentOf = ({ detail: { span } }: Item): string => `${span.doc}:${span.file}`;
  const { both } = pairBy(before, after, subjectOf, documentOf);
  for (const [was, now] of both) renames.set(subjectOf(was), subjectOf(now));
  return both;
}

function renameListeners(was: Cluster, now: Cluster, renames: Renames): void {
  const { both } = pairBy(
    was.listeners,
    now.listeners,
    ({ name }) => name,
    ({ type, detail }) => `${type} ${detail.port}`,
  );
  for (const [old, present] of both) renames.set(listenerSubject(was, old), listenerSubject(now, present));
}

function renameLabels(was: UserSecret, now: UserSecret, renames: Renames): void {
  const { both } = pairBy(
    was.detail.labels,
    now.detail.labels,
    ({ key }) => key,
    ({ origin, value }) => `${origin} ${value}`,
  );
  for (const [old, present] of both) {
    if (old.key !== present.key)
      renames.set(`${secretSubject(was)}/${old.key}`, `${secretSubject(now)}/${present.key}`);
  }
}

function listRenames(before: Report, after: Report): Renames {
  const renames: Renames = new Map();
  for (const [was, now] of pairRenamed(before.clusters, after.clusters, clusterSubject, renames))
    renameListeners(was, now, renames);
  for (const [was, now] of pairRenamed(before.secrets, after.secrets, secretSubject, renames))
    if (was !== now) renameLabels(was, now, renames);
  pairRenamed(before.sidecars, after.sidecars, sidecarSubject, renames);
  pairRenamed(before.pods, after.pods, podSubject, renames);
  const { both, removed, added } = pairProblems(before, after);
  const inPlace = pairBy(removed, added, ({ code, file, line }) => `${code} ${line} ${file}`).both;
  for (const [was, now] of [...both, ...inPlace]) renames.set(problemSubject(was), problemSubject(now));
  return renames;
}

/** Gives, for a subject of `before` that `after` lacks, the name that it has now. Undefined if it is really gone. */
export function renamesBetween(before: Report, after: Report): (subject: string) => string | undefined {
  let renames: Renames | undefined;
  return (subject) => {
    renames ??= listRenames(before, after);
    const parent = parentOf(subject);
    const owner = renames.get(parent);
    const renamed = renames.get(subject) ?? (owner && owner + subject.slice(parent.length));
    return renamed && locate(after, renamed) ? renamed : undefined;
  };
}
