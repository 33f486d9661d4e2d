import { code, listOf } from '../../base/words.ts';
import { clusterModels } from '../../domains/kafka/cluster/resolve.ts';
import type { Cluster } from '../../domains/kafka/cluster/types.ts';
import { type ListenerContext, listenersOf } from '../../domains/routes/listener-context.ts';
import { type Refusal, refuse } from '../../model/output.ts';
import type { Analysis } from '../../report/analysis.ts';
import { findCluster } from '../../report/find-cluster.ts';
import type { ListenerChoice } from './types.ts';

const idOf = ({ namespace, name }: Cluster): string => `${namespace}/${name}`;

function isChosen(cluster: Cluster, choice: ListenerChoice): boolean {
  return !choice.cluster || choice.cluster === cluster.name || choice.cluster === idOf(cluster);
}

function named(candidates: readonly ListenerContext[]): string {
  const oneCluster = candidates.every(({ cluster }) => cluster === candidates[0]?.cluster);
  const names = candidates.map(({ cluster, listener }) =>
    oneCluster ? code(listener.name) : `${code(listener.name)} of ${code(idOf(cluster))} in ${code(cluster.file)}`,
  );
  return listOf(names);
}

/** The listener that a choice names. Where it names several, each of `preferences` in turn narrows them down. */
export function chooseListener(
  analysis: Analysis,
  choice: ListenerChoice,
  preferences: readonly ((context: ListenerContext) => boolean)[] = [],
): ListenerContext | Refusal {
  const { index, report } = analysis;
  if (report.clusters.length === 0) return refuse('The files hold no Kafka. Add one, or paste its `listeners:`.');
  const clusters = choice.item ? [findCluster(analysis, choice.item) ?? []].flat() : clusterModels(index);
  const models = clusters.filter(({ cluster }) => isChosen(cluster, choice));
  if (models.length === 0) {
    const present = listOf([...new Set(report.clusters.map((cluster) => code(idOf(cluster))))]);
    return refuse(`There is no cluster ${code(choice.cluster ?? '')}. The files hold ${present}.`);
  }
  const all = models.flatMap((model) => listenersOf(model));
  if (all.length === 0) return refuse('The Kafka has no listeners. Add one under `spec.kafka.listeners`.');

  let candidates = all.filter(({ listener }) => !choice.listener || listener.name === choice.listener);
  for (const prefer of preferences) {
    const preferred = candidates.length > 1 ? candidates.filter(prefer) : [];
    if (preferred.length > 0) candidates = preferred;
  }
  const [first] = candidates;
  if (!first) return refuse(`There is no listener ${code(choice.listener ?? '')}. The files hold ${named(all)}.`);
  const others = candidates.filter(
    ({ cluster, listener }) => cluster !== first.cluster || listener.name !== first.listener.name,
  );
  if (others.length === 0) return first;
  const what = others.every(({ cluster }) => cluster === first.cluster) ? 'the listener' : 'the cluster and listener';
  return refuse(`There is more than one listener to choose from: ${named(candidates)}. Name ${what}.`);
}
