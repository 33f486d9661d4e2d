import { groupBy } from '../../base/collections.ts';
import { canonical } from '../../base/json.ts';
import { agree, code, listOf, rangesOf } from '../../base/words.ts';
import type { Cluster } from '../../domains/kafka/cluster/types.ts';
import type { DesignedMode, ReleasedMode } from '../../domains/kafka/kraft/types.ts';
import type { Listener } from '../../domains/kafka/listeners/types.ts';
import type { ClusterNode } from '../../domains/kafka/nodes/types.ts';
import type { Consequence } from '../../model/consequence.ts';
import { buildSubject } from '../../model/subject.ts';
import { subjectOf } from '../subjects.ts';
import type { Change, Mark } from '../types.ts';
import { change, mark, quoteName, wholeMark } from './change.ts';
import { compareListeners, listenerContent } from './listeners.ts';
import { pairReportItems } from './namesakes.ts';
import { type Paired, pairBy } from './pair.ts';
import { runningNodes } from './running-nodes.ts';

const MODES: Record<DesignedMode | ReleasedMode, string> = {
  kraft: 'KRaft',
  zookeeper: 'ZooKeeper',
  migration: 'migration',
  refused: 'refused',
  'ignore-annotation': 'annotation ignored',
};

const modeName = (mode: DesignedMode | ReleasedMode): string => MODES[mode] ?? mode;
const clusterSubject = (cluster: Cluster): string =>
  subjectOf(cluster, buildSubject('cluster', cluster.namespace, cluster.name));
const nameOf = (cluster: Cluster): string => quoteName(`${cluster.namespace}/${cluster.name}`, clusterSubject(cluster));
const idsOf = (nodes: readonly ClusterNode[]): string => rangesOf(nodes.map(({ id }) => id)) || 'none';
const describeRoles = ({ pool, roles }: ClusterNode): string => `${listOf(roles) || 'no role'} in pool ${code(pool)}`;

const KRAFT_REMEDY = 'Leave ZooKeeper only by the steps of a migration, which the upgrade plan lists.';

function kraftConsequence(was: ReleasedMode, now: ReleasedMode): Consequence {
  if (was === now || was === 'refused') return 'safe';
  // These are the steps of a migration.
  return (was === 'zookeeper' && now === 'migration') || (was === 'migration' && now === 'kraft')
    ? 'unjudged'
    : 'refused';
}

/** Each release has images of its own. A release that is only guessed tells nothing of the operator. */
function compareRelease(before: Cluster, after: Cluster): Change[] {
  if (before.strimzi === after.strimzi || [before, after].some(({ detail }) => detail?.release.assumed !== false))
    return [];
  const summary = `Cluster ${nameOf(after)} goes from Strimzi ${before.strimzi} to ${after.strimzi}, which restarts each of its pods that runs one of Strimzi’s default images.`;
  return [
    change('kraft', 'changed', 'restart', summary, [
      mark(clusterSubject(after), 'Strimzi', before.strimzi, after.strimzi),
    ]),
  ];
}

function compareKraft(before: Cluster, after: Cluster): Change[] {
  const marks: Mark[] = (['released', 'designed'] as const)
    .filter((view) => before.kraft[view] !== after.kraft[view])
    .map((view) =>
      mark(clusterSubject(after), `as ${view}`, modeName(before.kraft[view]), modeName(after.kraft[view])),
    );
  if (marks.length === 0) return [];
  const steps = marks.map(({ what, before, after }) => `from ${before} to ${after} ${what}`).join(', and ');
  const held = before.kraft.released === after.kraft.released;
  const rest = held ? `; as released it stays ${modeName(after.kraft.released)}` : '';
  const summary = `The KRaft outcome of ${nameOf(after)} changes ${steps}${rest}.`;
  return [
    change(
      'kraft',
      'changed',
      kraftConsequence(before.kraft.released, after.kraft.released),
      summary,
      marks,
      KRAFT_REMEDY,
    ),
  ];
}

const EMPTY_FIRST = 'Move all partitions off those nodes first.';

function compareNodes(before: Cluster, after: Cluster): Change[] {
  const { both, removed, added } = pairBy(before.nodes, after.nodes, ({ id }) => id);
  const subject = clusterSubject(after);
  const named = (nodes: ClusterNode[]): string =>
    `${agree(nodes, 'Node', 'Nodes')} ${idsOf(nodes)} of ${nameOf(after)}`;
  const [oldIds, newIds] = removed.length + added.length > 0 ? [idsOf(before.nodes), idsOf(after.nodes)] : ['', ''];
  const comeOrGo = (nodes: ClusterNode[], kind: 'added' | 'removed'): Change[] =>
    [...groupBy(nodes, describeRoles)].map(([roles, group]) => {
      const verb = kind === 'added' ? agree(group, 'appears', 'appear') : agree(group, 'is removed', 'are removed');
      const summary = `${named(group)} ${verb} (${roles}), so the node IDs go from ${oldIds} to ${newIds}.`;
      return change(
        'nodes',
        kind,
        kind === 'removed' ? 'cut-off' : 'safe',
        summary,
        [mark(subject, 'node IDs', oldIds, newIds)],
        EMPTY_FIRST,
      );
    });
  const moved = both.filter(([was, now]) => was.pool !== now.pool || was.roles.join() !== now.roles.join());
  const moves = [...groupBy(moved, (pair) => pair.map(describeRoles).join()).values()].map((pairs) => {
    const [was, now] = pairs[0] as [ClusterNode, ClusterNode];
    const group = pairs.map(([, node]) => node);
    const losesRole = was.roles.some((role) => !now.roles.includes(role));
    const consequence = was.pool !== now.pool ? 'data-loss' : losesRole ? 'cut-off' : 'unjudged';
    const summary = `${named(group)} ${agree(group, 'changes', 'change')} from ${describeRoles(was)} to ${describeRoles(now)}.`;
    const plain = (node: ClusterNode): string => `${node.pool} (${node.roles.join(', ')})`;
    const what = `${agree(group, 'node', 'nodes')} ${idsOf(group)}`;
    return change('nodes', 'changed', consequence, summary, [mark(subject, what, plain(was), plain(now))], EMPTY_FIRST);
  });
  return [...comeOrGo(removed, 'removed'), ...moves, ...comeOrGo(added, 'added')];
}

function wholeCluster(cluster: Cluster, kind: 'added' | 'removed'): Change {
  const nodes = `node IDs ${idsOf(cluster.nodes)}`;
  const summary = `Cluster ${nameOf(cluster)} ${kind === 'added' ? 'appears' : 'is removed'}, with ${nodes}.`;
  return change(
    'nodes',
    kind,
    kind === 'removed' ? 'data-loss' : 'safe',
    summary,
    [wholeMark(clusterSubject(cluster), 'cluster', kind, nodes)],
    'A cluster cannot be renamed or moved. Make the new one beside it, mirror the topics, and move the clients.',
  );
}

const contentOf = ({ kraft, nodes, listeners }: Cluster): unknown => [
  nodes.map(({ id, pool, roles }) => [id, pool, roles]),
  listeners.map((listener) => canonical([listener.name, listenerContent(listener)])).sort(),
  [kraft.released, kraft.designed],
];

export const pairClusters = (before: readonly Cluster[], after: readonly Cluster[]): Paired<Cluster> =>
  pairReportItems(before, after, clusterSubject, contentOf);

const isAssumed = ({ nodes }: Cluster): boolean => nodes.some(({ idSource }) => idSource === 'assumed');

/** Where a fresh cluster would be numbered otherwise, only the brokers that both numberings share have known addresses. */
function compareRunning(before: Cluster, after: Cluster): Change[] {
  if (isAssumed(before) !== isAssumed(after)) {
    // Stand-in nodes say nothing of those that run, and a default host holds the name of its pool.
    const written = ({ listeners }: Cluster, other: Cluster): Listener[] =>
      listeners.map((listener) => {
        const rows = other.listeners.find(({ name }) => name === listener.name)?.brokers ?? [];
        const theirs = new Map(rows.map(({ id, hostSource }) => [id, hostSource]));
        const brokers = listener.brokers.filter(
          ({ id, hostSource }) => theirs.has(id) && (hostSource !== 'default' || theirs.get(id) !== 'default'),
        );
        return { ...listener, brokers };
      });
    return compareListeners(after, written(before, after), written(after, before));
  }
  const nodes = runningNodes(before, after);
  const placesOf = (all: readonly ClusterNode[]): string => all.map(({ id, pool }) => `${id} ${pool}`).join();
  if (placesOf(nodes) === placesOf(after.nodes))
    return [...compareNodes(before, after), ...compareListeners(after, before.listeners, after.listeners)];
  const brokers = new Set(nodes.flatMap(({ id, roles }) => (roles.includes('broker') ? id : [])));
  const shown = new Set(
    after.nodes.flatMap(({ id, roles }) => (roles.includes('broker') && brokers.has(id) ? id : [])),
  );
  const only = (listeners: readonly Listener[], test: (id: number) => boolean): Listener[] =>
    listeners.map((listener) => ({ ...listener, brokers: listener.brokers.filter(({ id }) => test(id)) }));
  const summary = `The running nodes of ${nameOf(after)} keep their IDs, while a cluster made afresh from these files would number them otherwise, as the previews do, unless \`strimzi.io/next-node-ids\` pins them.`;
  return [
    ...compareNodes(before, { ...after, nodes }),
    ...compareListeners(
      after,
      only(before.listeners, (id) => shown.has(id) || !brokers.has(id)),
      only(after.listeners, (id) => shown.has(id)),
    ),
    change('nodes', 'changed', 'unjudged', summary, [mark(clusterSubject(after), 'numbering', 'as it runs', 'afresh')]),
  ];
}

export function compareClusters(before: readonly Cluster[], after: readonly Cluster[]): Change[] {
  const { both, removed, added } = pairClusters(before, after);
  return [
    ...removed.flatMap((was) => [wholeCluster(was, 'removed'), ...compareListeners(was, was.listeners, [])]),
    ...added.flatMap((now) => [wholeCluster(now, 'added'), ...compareListeners(now, [], now.listeners)]),
    ...both.flatMap(([was, now]) =>
      was === now ? [] : [...compareKraft(was, now), ...compareRelease(was, now), ...compareRunning(was, now)],
    ),
  ];
}
