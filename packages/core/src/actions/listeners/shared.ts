import type { ClusterModel } from '../../domains/kafka/cluster/resolve.ts';
import type { Table } from '../../domains/kafka/listeners/table.ts';
import type { ItemRef } from '../../model/item.ts';
import { type Refusal, type Rewrite, refuse } from '../../model/output.ts';
import type { Analysis } from '../../report/analysis.ts';
import { editCluster, findCluster, NO_CLUSTER } from '../../report/find-cluster.ts';
import { NOT_EDITABLE, refusing, Transaction } from '../../report/transaction.ts';
import type { Edits } from '../../source/edit.ts';

export interface ListenerRef {
  readonly item: ItemRef;
  /** Its place among the cluster's listeners, from 0. */
  readonly listener: number;
}

export function findTable(
  analysis: Analysis,
  ref: ListenerRef,
): { ok: true; model: ClusterModel; table: Table } | Refusal {
  const model = findCluster(analysis, ref.item);
  const table = model?.tables[ref.listener];
  if (!model || !table) return NO_CLUSTER;
  if (table.rows.length === 0) return refuse('The cluster has no brokers, so there are no addresses to work from.');
  return table.spec.hiddenEntries ? NOT_EDITABLE : { ok: true, model, table };
}

const addressesOf = ({ rows, defaults }: Table): string =>
  JSON.stringify(
    rows.map(({ node, host, port }) => [
      node.id,
      host.value ?? host.detail.unfilled,
      port.value,
      defaults.host(node).value,
    ]),
  );

type Step = (table: Table) => Edits;

/** Makes the steps, and gives them as a rewrite only if every address is what it was. */
export function keepingAddresses(
  analysis: Analysis,
  ref: ListenerRef,
  before: Table,
  steps: readonly Step[],
  text: Pick<Rewrite, 'title' | 'notes'>,
): Rewrite | Refusal {
  const onTable =
    (step: Step) =>
    (model: ClusterModel): Edits => {
      const table = model.tables[ref.listener];
      return table && step(table);
    };
  return refusing(() => {
    const transaction = new Transaction(analysis);
    const after = editCluster(transaction, ref.item, ...steps.map(onTable)).tables[ref.listener];
    if (!after) return NOT_EDITABLE;
    if (addressesOf(after) !== addressesOf(before)) {
      const assumed = before.rows.some(({ node }) => node.idSource === 'assumed');
      return assumed
        ? refuse(
            'The node IDs come from `brokers[]` alone, and would be lost with it. Open the cluster’s pools, or set the preview IDs beside the table.',
          )
        : NOT_EDITABLE;
    }
    transaction.notes.unshift(...text.notes);
    return transaction.toRewrite(text.title);
  });
}
