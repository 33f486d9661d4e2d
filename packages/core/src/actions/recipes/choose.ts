import { code, listOf } from '../../base/words.ts';
import { clusterModels } from '../../domains/kafka/cluster/resolve.ts';
import type { Cluster } from '../../domains/kafka/cluster/types.ts';
import { type Place, placesOf } from '../../domains/routes/listener-context.ts';
import { type Refusal, refuse } from '../../model/output.ts';
import type { Analysis } from '../../report/analysis.ts';
import { findCluster } from '../../report/find-cluster.ts';
import type { ListenerChoice } from './types.ts';

const idOf = ({ namespace, name }: Cluster): string => `${namespace}/${name}`;

function isChosen(cluster: Cluster, choice: ListenerChoice): boolean {
  return !choice.cluster || choice.cluster === cluster.name || choice.cluster === idOf(cluster);
}

function named(places: readonly Place[]): string {
  const oneCluster = places.every(({ cluster }) => cluster === places[0]?.cluster);
  const names = places.map(({ cluster, listener }) =>
    oneCluster ? code(listener.name) : `${code(listener.name)} of ${code(idOf(cluster))} in ${code(cluster.file)}`,
  );
  return listOf(names);
}

/** The listener that a choice names. Where it names several, each of `preferences` in turn narrows them down. */
export function chooseListener(
  analysis: Analysis,
  choice: ListenerChoice,
  preferences: readonly ((place: Place) => boolean)[] = [],
): Place | Refusal {
  const { index, report } = analysis;
  if (report.clusters.length === 0) return refuse('The files hold no Kafka. Add one, or paste its `listeners:`.');
  const candidates = choice.item ? [findCluster(analysis, choice.item) ?? []].flat() : clusterModels(index);
  const models = candidates.filter(({ cluster }) => isChosen(cluster, choice));
  if (models.length === 0) {
    const present = listOf([...new Set(report.clusters.map((cluster) => code(idOf(cluster))))]);
    return refuse(`There is no cluster ${code(choice.cluster ?? '')}. The files hold ${present}.`);
  }
  const all = models.flatMap((model) => placesOf(model));
  if (all.length === 0) return refuse('The Kafka has no listeners. Add one under `spec.kafka.listeners`.');

  let places = all.filter(({ listener }) => !choice.listener || listener.name === choice.listener);
  for (const prefer of preferences) {
    const preferred = places.length > 1 ? places.filter(prefer) : [];
    if (preferred.length > 0) places = preferred;
  }
  const [first] = places;
  if (!first) return refuse(`There is no listener ${code(choice.listener ?? '')}. The files hold ${named(all)}.`);
  const others = places.filter(
    ({ cluster, listener }) => cluster !== first.cluster || listener.name !== first.listener.name,
  );
  if (others.length === 0) return first;
  const what = others.every(({ cluster }) => cluster === first.cluster) ? 'the listener' : 'the cluster and listener';
  return refuse(`There is more than one listener to choose from: ${named(places)}. Name ${what}.`);
}
