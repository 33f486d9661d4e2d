import { pinEdits } from '../../domains/kafka/nodes/pin.ts';
import type { ItemRef } from '../../model/item.ts';
import { type Refusal, type Rewrite, refuse } from '../../model/output.ts';
import type { Analysis } from '../../report/analysis.ts';
import { findCluster, NO_CLUSTER } from '../../report/find-cluster.ts';
import { rewriteOf } from '../../report/transaction.ts';

export function pinNodeIds(analysis: Analysis, { item }: { item: ItemRef }): Rewrite | Refusal {
  const model = findCluster(analysis, item);
  if (!model) return NO_CLUSTER;
  if (model.pools.length === 0)
    return refuse('IDs are pinned on node pools, and this cluster has none among the open files.');
  const edits = pinEdits(model.pools, model.cluster.nodes);
  if (edits?.length === 0) return refuse('No node ID is merely predicted, so there is nothing to pin.');
  return rewriteOf(analysis, edits, {
    title: 'Pin the node IDs',
    notes: [
      'A new cluster then gets these IDs in whatever order its pools are created. Widen a list before you scale its pool up.',
      'Nodes that already run keep the IDs that they have. To see those, paste the pools from `kubectl get kafkanodepools -o yaml`.',
    ],
  });
}
