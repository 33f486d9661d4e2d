import { type ClusterModel, clusterModels } from '../domains/kafka/cluster/resolve.ts';
import { type ItemRef, indexOfItem } from '../model/item.ts';
import { type Refusal, refuse } from '../model/output.ts';
import type { Edits } from '../source/edit.ts';
import type { Analysis } from './analysis.ts';
import { Refused, type Transaction } from './transaction.ts';

export function findCluster({ index }: Analysis, ref: ItemRef): ClusterModel | undefined {
  const models = clusterModels(index);
  const clusters = models.map(({ cluster }) => cluster);
  return models[indexOfItem(clusters, ref)];
}

export const NO_CLUSTER: Refusal = refuse('The Kafka cannot be read at the moment. Mend its YAML first.');

/** Makes each step's operations on the cluster as the step before left it, and gives the cluster after the last. */
export function editCluster(
  transaction: Transaction,
  ref: ItemRef,
  ...steps: ((model: ClusterModel) => Edits)[]
): ClusterModel {
  const present = (): ClusterModel => {
    const model = findCluster(transaction.analysis, ref);
    if (!model) throw new Refused(NO_CLUSTER.reason);
    return model;
  };
  for (const step of steps) transaction.edit(step(present()));
  return present();
}
