import type { Cluster } from '../domains/kafka/cluster/types.ts';
import type { UserSecret } from '../domains/secrets/types.ts';
import { problemSubject, type ReportItem } from '../model/item.ts';
import { parentOf, parseSubject, rowSubject } from '../model/subject.ts';
import type { Section } from '../report/sections.ts';
import type { Report } from '../report/types.ts';
import { pairUsers } from './compare/access.ts';
import { pairClusters } from './compare/clusters.ts';
import { type Paired, pairBy } from './compare/pair.ts';
import { pairProblems } from './compare/pair-problems.ts';
import { pairSecrets } from './compare/secrets.ts';
import { pairPods, pairSidecars } from './compare/sidecars.ts';
import { pairTopics } from './compare/topics.ts';
import { environmentOf, locate, subjectOf, subjectWithin } from './subjects.ts';

type Renames = Map<string, string>;

/** An item that is left over was renamed if a new one is named in the same document. */
function withRenamed<Item extends ReportItem>(
  { both, removed, added }: Paired<Item>,
  renames: Renames,
): [Item, Item][] {
  const documentOf = (item: Item): string =>
    JSON.stringify([environmentOf(item), item.detail.span.file, item.detail.span.doc]);
  const pairs = [...both, ...pairBy(removed, added, documentOf).both].filter(
    ([was, now]) => environmentOf(was) === environmentOf(now),
  );
  for (const [was, now] of pairs) renames.set(subjectOf(was), subjectOf(now));
  return pairs;
}

function renameListeners(was: Cluster, now: Cluster, renames: Renames): void {
  const { both } = pairBy(
    was.listeners,
    now.listeners,
    ({ name }) => name,
    ({ type, detail }) => `${type} ${detail.port}`,
  );
  for (const [old, present] of both)
    renames.set(subjectWithin(was, old.detail.subject), subjectWithin(now, present.detail.subject));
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
      renames.set(rowSubject(subjectOf(was), old.key), rowSubject(subjectOf(now), present.key));
  }
}

const RENAME: Record<Section, (before: Report, after: Report, renames: Renames) => unknown> = {
  clusters(before, after, renames) {
    for (const [was, now] of withRenamed(pairClusters(before.clusters, after.clusters), renames))
      renameListeners(was, now, renames);
  },
  secrets(before, after, renames) {
    for (const [was, now] of withRenamed(pairSecrets(before.secrets, after.secrets), renames))
      if (was !== now) renameLabels(was, now, renames);
  },
  sidecars: (before, after, renames) => withRenamed(pairSidecars(before.sidecars, after.sidecars), renames),
  pods: (before, after, renames) => withRenamed(pairPods(before.pods, after.pods), renames),
  topics: (before, after, renames) => withRenamed(pairTopics(before.topics, after.topics), renames),
  users: (before, after, renames) => withRenamed(pairUsers(before.users, after.users), renames),
};

function listRenames(before: Report, after: Report): Renames {
  const renames: Renames = new Map();
  for (const rename of Object.values(RENAME)) rename(before, after, renames);
  const { both, removed, added } = pairProblems(before, after);
  const inPlace = pairBy(removed, added, ({ code, file, line }) => `${code} ${line} ${file}`).both;
  for (const [was, now] of [...both, ...inPlace])
    if (environmentOf(was) === environmentOf(now)) renames.set(problemSubject(was), problemSubject(now));
  return renames;
}

/** Gives, for a subject of `before`, the subject of the same row in `after`. Undefined if that is gone. */
export function renamesBetween(before: Report, after: Report): (subject: string) => string | undefined {
  let renames: Renames | undefined;
  return (subject) => {
    renames ??= listRenames(before, after);
    const { row } = parseSubject(subject);
    const parent = renames.get(parentOf(subject) ?? '');
    const renamed = renames.get(subject) ?? (parent && row !== null ? rowSubject(parent, row) : undefined);
    return renamed && locate(after, renamed) ? renamed : undefined;
  };
}
