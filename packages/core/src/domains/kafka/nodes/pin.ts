import { groupBy } from '../../../base/collections.ts';
import { brokersNamed } from '../../../base/words.ts';
import type { Finding } from '../../../model/problem.ts';
import { suggestion } from '../../../model/rule.ts';
import { combine, type Edits, setValue } from '../../../source/edit.ts';
import type { Field } from '../../../source/field.ts';
import { annotationOf } from '../../../workspace/resources.ts';
import { formatIdList } from './id-list.ts';
import { NEXT_IDS, type Pool } from './pools.ts';
import { unpinnedIds } from './rules.ts';
import type { ClusterNode } from './types.ts';

/** Writes the IDs that are only predicted into their pools, so that they hold in any order of creation. */
export function pinEdits(pools: readonly Pool[], nodes: readonly ClusterNode[]): Edits {
  const byPool = groupBy(nodes, (node) => node.pool);
  return combine(
    ...pools.map(({ name, resource }) => {
      const own = byPool.get(name) ?? [];
      if (!own.some((node) => node.idSource === 'predicted')) return [];
      return setValue(annotationOf(resource, NEXT_IDS), formatIdList(own.map((node) => node.id)));
    }),
  );
}

/** `entries` is the first `brokers[]` of the cluster. */
export function checkPinning(
  pools: readonly Pool[],
  nodes: readonly ClusterNode[],
  entries: Field | undefined,
): Finding[] {
  const loose = nodes.filter((node) => node.idSource === 'predicted' && node.roles.includes('broker'));
  if (!entries || pools.length < 2 || loose.length === 0) return [];
  const message = `\`brokers[]\` relies on node IDs, and those of ${brokersNamed(loose.map((node) => node.id))} are only predicted: they depend on the order in which the pools are created. Pin them, or paste the running cluster’s pools with their \`status\`.`;
  return [unpinnedIds.at(entries, message, { fixes: [suggestion('Pin the predicted IDs', pinEdits(pools, nodes))] })];
}
