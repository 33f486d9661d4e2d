import { flatMap, groupBy } from '../../base/collections.ts';
import { CLUSTER_LABEL } from '../../base/names.ts';
import type { Field } from '../../source/field.ts';
import { hasPlaceholder } from '../../source/placeholders.ts';
import type { Membership } from '../../workspace/membership.ts';
import type { Resource } from '../../workspace/resources.ts';
import type { EntityOperator } from './operators.ts';
import { Selectors } from './selectors.ts';

/** A KafkaUser or a KafkaTopic. */
export interface Member {
  readonly resource: Resource;
  readonly labels: readonly Field[];
  /** Its namespace and cluster, as `routingKey` writes them. */
  readonly routing: string;
}

/** The key under which a member finds its operator. Undefined matches any namespace or cluster. */
export const routingKey = (namespace?: string, cluster?: string): string => `${namespace ?? '*'}\n${cluster ?? '*'}`;

/** kubectl drops a label whose value is null. */
export const labelsIn = (metadata: Field): Field[] =>
  metadata.get('labels').fields.filter((label) => label.text !== undefined);

/** The operators that could serve the members of one cluster in one namespace. */
interface Candidates<Operator extends EntityOperator> {
  readonly kafkas: readonly Resource[];
  readonly deployments: readonly Selectors<Operator>[];
  readonly fragments: readonly Resource[];
}

/** Which operator serves which user, or which topic. */
export class Serving<Operator extends EntityOperator> {
  private readonly membership: Membership;
  private readonly byResource: ReadonlyMap<Resource, Operator>;
  private readonly byRoutingKey: ReadonlyMap<string, readonly Operator[]>;
  private readonly standalone: ReadonlyMap<string, Selectors<Operator>>;
  private readonly candidates = new Map<string, Candidates<Operator>>();

  constructor(operators: readonly Operator[], membership: Membership) {
    this.membership = membership;
    this.byResource = new Map(operators.map((operator) => [operator.resource, operator]));
    const routed = (inKafka: boolean): Map<string, Operator[]> =>
      groupBy(
        operators.filter(({ section }) => (section !== undefined) === inKafka),
        ({ watches, selector }) => routingKey(watches, selector.get(CLUSTER_LABEL)),
      );
    this.byRoutingKey = routed(true);
    this.standalone = new Map([...routed(false)].map(([key, group]) => [key, new Selectors(group)]));
  }

  private candidatesFor({ routing, resource: { namespace, cluster } }: Member): Candidates<Operator> {
    const known = this.candidates.get(routing);
    if (known) return known;
    const wanted = new Set([routing, routingKey(undefined, cluster), routingKey(namespace), routingKey()]);
    const keys = [...wanted].filter((one) => this.byRoutingKey.has(one) || this.standalone.has(one));
    // Namespaces that reach the same operators share one answer.
    const key = JSON.stringify([cluster, hasPlaceholder(namespace), keys]);
    const found = this.candidates.get(key) ?? this.candidatesIn(keys, namespace, cluster);
    this.candidates.set(key, found).set(routing, found);
    return found;
  }

  private candidatesIn(keys: readonly string[], namespace: string, cluster: string | undefined): Candidates<Operator> {
    const near = flatMap(keys, (one) => this.byRoutingKey.get(one));
    const resources = near.filter(({ resource, runs }) => runs || !resource.fragment);
    const all = hasPlaceholder(namespace) && resources.length === 0 ? this.membership.named(cluster) : undefined;
    const kafkas = all ?? resources.map(({ resource }) => resource);
    return {
      kafkas: kafkas.filter(({ fragment }) => !fragment),
      deployments: keys.flatMap((one) => this.standalone.get(one) ?? []),
      fragments: this.membership.named(cluster).some(({ fragment }) => !fragment) ? [] : kafkas,
    };
  }

  private nearest(kafkas: readonly Resource[], member: Member): Operator | undefined {
    const kafka = this.membership.pick(kafkas, member.resource);
    return kafka && this.byResource.get(kafka);
  }

  /** The operator that serves a member; failing that, its Kafka's empty place for one, whose `runs` is false. */
  operatorOf(member: Member): Operator | undefined {
    const { kafkas, deployments, fragments } = this.candidatesFor(member);
    const own = this.nearest(kafkas, member);
    if (own?.runs) return own;
    const [selecting] = deployments.flatMap((selectors) => selectors.first(member.labels) ?? []);
    return selecting ?? own ?? this.nearest(fragments, member);
  }
}
