/** The resources of one report, and which cluster each belongs to. */
import { groupBy } from '../../base/collections.ts';
import { valueAt } from '../../base/json.ts';
import { CLUSTER_LABEL } from '../../base/names.ts';
import { type DeployedResource, isStrimziGroup } from '../../model/deployed.ts';
import type { Cluster } from '../kafka/cluster/types.ts';
import { normalize } from './normalize.ts';

/** A resource in its surroundings. Every content is normalized. */
export interface Side {
  readonly resource: DeployedResource;
  readonly content: unknown;
  /** Its own Kafka, or that which its label names. Undefined where the files hold none. */
  readonly kafka: unknown;
  readonly cluster: Cluster | undefined;
  /** The pools of that Kafka, by name. */
  readonly pools: ReadonlyMap<string, unknown>;
}

type Placed = Pick<DeployedResource, 'environment' | 'namespace' | 'file'>;

function sharedSteps(a: string, b: string): number {
  const [one, other] = [a.split('/'), b.split('/')];
  const at = one.findIndex((step, index) => step !== other[index]);
  return at < 0 ? one.length : at;
}

/** The one that lies nearest in the same environment. Topics are often deployed apart, so a sole other one serves too. */
function nearest<Item extends Placed>(candidates: readonly Item[], to: Placed): Item | undefined {
  const together = candidates.filter(({ environment }) => environment === to.environment);
  const beside = together.filter(({ namespace }) => namespace === to.namespace);
  if (beside.length > 0)
    return beside.reduce((best, one) =>
      sharedSteps(one.file, to.file) >= sharedSteps(best.file, to.file) ? one : best,
    );
  const others = together.length > 0 ? together : candidates.filter(({ namespace }) => namespace === to.namespace);
  return others.length === 1 ? others[0] : undefined;
}

export const clusterNameOf = ({ kind, name, body }: DeployedResource): string =>
  kind === 'Kafka' ? name : String(valueAt(body.content, 'metadata', 'labels', CLUSTER_LABEL) ?? '');

const familyOf = (resource: DeployedResource): string =>
  JSON.stringify([resource.environment, resource.namespace, clusterNameOf(resource)]);

export class Inventory {
  private readonly kafkas: ReadonlyMap<string, DeployedResource[]>;
  private readonly clusters: ReadonlyMap<string, Cluster[]>;
  private readonly pools: ReadonlyMap<string, DeployedResource[]>;

  constructor(resources: readonly DeployedResource[], clusters: readonly Cluster[]) {
    const ofKind = (wanted: string): DeployedResource[] =>
      resources.filter(({ kind, group }) => kind === wanted && isStrimziGroup(group));
    this.kafkas = groupBy(ofKind('Kafka'), ({ name }) => name);
    this.clusters = groupBy(clusters, ({ name }) => name);
    this.pools = groupBy(ofKind('KafkaNodePool'), familyOf);
  }

  private kafkaOf(resource: DeployedResource): DeployedResource | undefined {
    return nearest(this.kafkas.get(clusterNameOf(resource)) ?? [], resource);
  }

  has({ environment, namespace, name }: Cluster): boolean {
    return (this.clusters.get(name) ?? []).some(
      (one) => one.environment === environment && one.namespace === namespace,
    );
  }

  /** The resource need not be one of this report's, so that a removed one can be seen among what is left. */
  sideOf(resource: DeployedResource): Side {
    const kafka = resource.kind === 'Kafka' ? resource : this.kafkaOf(resource);
    const pools = (): DeployedResource[] =>
      (this.pools.get(familyOf(kafka ?? resource)) ?? []).filter((pool) => this.kafkaOf(pool) === kafka);
    return {
      resource,
      content: normalize(resource.body),
      kafka: kafka && normalize(kafka.body),
      cluster: kafka && nearest(this.clusters.get(kafka.name) ?? [], kafka),
      get pools() {
        return new Map(pools().map(({ name, body }) => [name, normalize(body)]));
      },
    };
  }
}
