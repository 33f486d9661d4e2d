import { groupBy } from '../../base/collections.ts';
import { code, listOf, rangesOf } from '../../base/words.ts';
import type { Cluster } from '../../domains/kafka/cluster/types.ts';
import type { DesignedMode, ReleasedMode } from '../../domains/kafka/kraft/types.ts';
import type { ClusterNode } from '../../domains/kafka/nodes/types.ts';
import { buildSubject } from '../../model/subject.ts';
import { subjectOf } from '../subjects.ts';
import type { Change, Mark } from '../types.ts';
import { agree, change, mark, quoteName, wholeMark } from './change.ts';
import { compareListeners, listenerContent } from './listeners.ts';
import { pairReportItems } from './namesakes.ts';
import { canonical, type Paired, pairBy } from './pair.ts';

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
  return [change('kraft', 'changed', !held && before.kraft.released !== 'refused', summary, marks)];
}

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
      return change('nodes', kind, kind === 'removed', summary, [mark(subject, 'node IDs', oldIds, newIds)]);
    });
  const moved = both.filter(([was, now]) => was.pool !== now.pool || was.roles.join() !== now.roles.join());
  const moves = [...groupBy(moved, (pair) => pair.map(describeRoles).join()).values()].map((pairs) => {
    const [was, now] = pairs[0] as [ClusterNode, ClusterNode];
    const group = pairs.map(([, node]) => node);
    const disruptive = was.pool !== now.pool || was.roles.some((role) => !now.roles.includes(role));
    const summary = `${named(group)} ${agree(group, 'changes', 'change')} from ${describeRoles(was)} to ${describeRoles(now)}.`;
    const plain = (node: ClusterNode): string => `${node.pool} (${node.roles.join(', ')})`;
    const what = `${agree(group, 'node', 'nodes')} ${idsOf(group)}`;
    return change('nodes', 'changed', disruptive, summary, [mark(subject, what, plain(was), plain(now))]);
  });
  return [...comeOrGo(removed, 'removed'), ...moves, ...comeOrGo(added, 'added')];
}

function wholeCluster(cluster: Cluster, kind: 'added' | 'removed'): Change {
  const nodes = `node IDs ${idsOf(cluster.nodes)}`;
  const summary = `Cluster ${nameOf(cluster)} ${kind === 'added' ? 'appears' : 'is removed'}, with ${nodes}.`;
  return change('nodes', kind, kind === 'removed', summary, [
    wholeMark(clusterSubject(cluster), 'cluster', kind, nodes),
  ]);
}

const contentOf = ({ kraft, nodes, listeners }: Cluster): unknown => [
  nodes.map(({ id, pool, roles }) => [id, pool, roles]),
  listeners.map((listener) => canonical([listener.name, listenerContent(listener)])).sort(),
  [kraft.released, kraft.designed],
];

export const pairClusters = (before: readonly Cluster[], after: readonly Cluster[]): Paired<Cluster> =>
  pairReportItems(before, after, clusterSubject, contentOf);

export function compareClusters(before: readonly Cluster[], after: readonly Cluster[]): Change[] {
  const { both, removed, added } = pairClusters(before, after);
  return [
    ...removed.flatMap((was) => [wholeCluster(was, 'removed'), ...compareListeners(was, was.listeners, [])]),
    ...added.flatMap((now) => [wholeCluster(now, 'added'), ...compareListeners(now, [], now.listeners)]),
    ...both.flatMap(([was, now]) =>
      was === now
        ? []
        : [
            ...compareKraft(was, now),
            ...compareNodes(was, now),
            ...compareListeners(now, was.listeners, now.listeners),
          ],
    ),
  ];
}
