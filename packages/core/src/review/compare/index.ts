import { byCodeUnit } from '../../base/collections.ts';
import { Memo, memoize } from '../../base/memo.ts';
import { GRAVEST_FIRST } from '../../model/consequence.ts';
import { SECTIONS, type Section } from '../../report/sections.ts';
import type { Report } from '../../report/types.ts';
import type { Change } from '../types.ts';
import { compareAccess } from './access.ts';
import { untold, withCauses } from './causes.ts';
import { compareClusters } from './clusters.ts';
import { foldEnvironments } from './environments.ts';
import { withRoutes } from './listeners.ts';
import { withNamespaceDoubts } from './namespaces.ts';
import { compareProblems } from './problems.ts';
import { compareResources, hasResources, type ResourceComparison, tellResources } from './resources.ts';
import { compareSecrets } from './secrets.ts';
import { comparePods, compareSidecars } from './sidecars.ts';
import { compareTopics } from './topics.ts';
import { compareUnread, mayBeUnread } from './unread.ts';

const AREAS = ['resource', 'access', 'listener', 'nodes', 'kraft', 'labels', 'sidecar', 'pod'];
const KINDS = ['removed', 'changed', 'added'];

const rankOf = ({ area, detail }: Change): number =>
  detail.subject.includes('problem:') ? AREAS.length : AREAS.indexOf(area);

/** The order does not depend on files or lines. */
const byGravity = (a: Change, b: Change): number =>
  GRAVEST_FIRST.indexOf(a.consequence) - GRAVEST_FIRST.indexOf(b.consequence) ||
  rankOf(a) - rankOf(b) ||
  KINDS.indexOf(a.kind) - KINDS.indexOf(b.kind) ||
  byCodeUnit(a.summary, b.summary);

/** A list whose items are the same objects as last time is not compared again. */
const [clusters, secrets, sidecars, pods] = [
  memoize(compareClusters),
  memoize(compareSecrets),
  memoize(compareSidecars),
  memoize(comparePods),
];

const COMPARERS: Readonly<
  Record<Section, (before: Report, after: Report, moves: ResourceComparison['moves']) => Change[]>
> = {
  clusters: (before, after) => withRoutes(clusters(before.clusters, after.clusters), after),
  secrets: (before, after) => secrets(before.secrets, after.secrets),
  sidecars: (before, after) => sidecars(before.sidecars, after.sidecars),
  pods: (before, after) => pods(before.pods, after.pods),
  users: compareAccess,
  // A report that an earlier version wrote has no topics.
  topics: (before, after) =>
    hasResources(before, after) ? [] : compareTopics(before.topics ?? [], after.topics ?? []),
};

function changesBetween(before: Report, after: Report): Change[] {
  const { edits, moves } = compareResources(before, after);
  const previewed = withCauses(
    SECTIONS.flatMap((name) => COMPARERS[name](before, after, moves)),
    edits,
    before,
    after,
  );
  const isInDoubt = mayBeUnread(before, after);
  const fields = untold(edits, previewed).filter(
    ({ edit }) => edit.after || !isInDoubt(edit.resource.environment, edit.resource.file),
  );
  const effects = [...previewed, ...compareProblems(before, after)].filter(
    ({ kind, environment, source }) =>
      kind !== 'removed' || !isInDoubt(environment, source?.side === 'before' ? source.file : null),
  );
  return [
    ...compareUnread(before, after),
    ...foldEnvironments(withNamespaceDoubts([...tellResources(fields), ...effects], before, after), before, after),
  ].sort(byGravity);
}

/** Compares many reports with one baseline, reusing work between them. */
export function comparerFor(before: Report): (after: Report) => Change[] {
  const memo = new Memo();
  return (after) => memo.run(() => changesBetween(before, after));
}

/**
 * The differences in effect between two reports, the gravest first. Items are matched by name, and only namesakes by
 * their files. The reports may have been through JSON. Without their `detail`, only the previews are compared.
 */
export function compare(before: Report, after: Report): { changes: Change[] } {
  return { changes: comparerFor(before)(after) };
}
