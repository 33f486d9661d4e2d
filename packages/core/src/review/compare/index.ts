import { byCodeUnit } from '../../base/collections.ts';
import { Memo, memoize } from '../../base/memo.ts';
import { code } from '../../base/words.ts';
import { SECTIONS, type Section } from '../../report/sections.ts';
import type { Report } from '../../report/types.ts';
import type { Change } from '../types.ts';
import { compareAccess } from './access.ts';
import { compareClusters } from './clusters.ts';
import { withRoutes } from './listeners.ts';
import { compareProblems } from './problems.ts';
import { compareSecrets } from './secrets.ts';
import { comparePods, compareSidecars } from './sidecars.ts';
import { compareTopics } from './topics.ts';
import { compareUnread } from './unread.ts';

const AREAS = ['listener', 'nodes', 'kraft', 'cluster', 'labels', 'sidecar', 'pod'];
const KINDS = ['removed', 'changed', 'added'];

/** The order does not depend on files or lines. */
const inOrder = (changes: Change[]): Change[] =>
  changes.sort(
    (a, b) =>
      AREAS.indexOf(a.area) - AREAS.indexOf(b.area) ||
      KINDS.indexOf(a.kind) - KINDS.indexOf(b.kind) ||
      byCodeUnit(a.summary, b.summary),
  );

const namingEnvironment = (change: Change): Change =>
  change.environment === null ? change : { ...change, summary: `In ${code(change.environment)}: ${change.summary}` };

/** A list whose items are the same objects as last time is not compared again. */
const [clusters, secrets, sidecars, pods] = [
  memoize(compareClusters),
  memoize(compareSecrets),
  memoize(compareSidecars),
  memoize(comparePods),
];

const topics = memoize(compareTopics);
/** A report that an earlier version wrote has no topics. */
const NO_TOPICS: Report['topics'] = [];

const COMPARERS: Readonly<Record<Section, (before: Report, after: Report) => Change[]>> = {
  clusters: (before, after) => withRoutes(clusters(before.clusters, after.clusters), after),
  secrets: (before, after) => secrets(before.secrets, after.secrets),
  sidecars: (before, after) => sidecars(before.sidecars, after.sidecars),
  pods: (before, after) => pods(before.pods, after.pods),
  topics: (before, after) => topics(before.topics ?? NO_TOPICS, after.topics ?? NO_TOPICS),
  users: compareAccess,
};

/** Compares many reports with one. */
export function comparerFor(before: Report): (after: Report) => Change[] {
  const memo = new Memo();
  return (after) =>
    [
      ...compareUnread(before, after),
      ...inOrder(memo.run(() => SECTIONS.flatMap((name) => COMPARERS[name](before, after)))),
      ...compareProblems(before, after).sort((a, b) => byCodeUnit(a.summary, b.summary)),
    ]
      .map(namingEnvironment)
      .sort((a, b) => Number(b.disruptive) - Number(a.disruptive));
}

/**
 * The differences in effect between two reports, disruptive ones first, then those of unknown effect. Items are matched by name, and only namesakes
 * by their files. The reports may have been through JSON, and may have lost their `detail`.
 */
export function compare(before: Report, after: Report): { changes: Change[] } {
  return { changes: comparerFor(before)(after) };
}
