import { groupBy } from '../../base/collections.ts';
import type { Cluster } from '../../domains/kafka/cluster/types.ts';
import type { ClusterNode } from '../../domains/kafka/nodes/types.ts';

/**
 * The nodes that the cluster of `before` has once `after` is applied to it. A report predicts the IDs of a cluster that
 * is made afresh, while one that runs keeps those that it has, and gives new nodes the lowest that are free.
 */
export function runningNodes(before: Cluster, after: Cluster): ClusterNode[] {
  const predicted = after.nodes.filter(({ idSource }) => idSource === 'predicted');
  if (predicted.length === 0 || before.nodes.some(({ idSource }) => idSource === 'assumed')) return after.nodes;
  const nodes = after.nodes.filter(({ idSource }) => idSource !== 'predicted');
  const taken = new Set(nodes.map(({ id }) => id));
  const place = (node: ClusterNode, id: number): void => {
    taken.add(id);
    nodes.push({ ...node, id });
  };
  const earlier = groupBy(before.nodes.filter(({ id }) => !taken.has(id)).reverse(), ({ pool }) => pool);
  const added = predicted.filter((node) => {
    const kept = earlier.get(node.pool)?.pop();
    if (kept) place(node, kept.id);
    return !kept;
  });
  let free = 0;
  for (const node of added) {
    while (taken.has(free)) free++;
    place(node, free);
  }
  return nodes.sort((a, b) => a.id - b.id);
}
