import { flatMap, groupBy } from '../../base/collections.ts';
import { CLUSTER_LABEL } from '../../base/names.ts';
import type { Field } from '../../source/field.ts';
import { hasPlaceholder } from '../../source/placeholders.ts';
import type { Membership } from '../../workspace/membership.ts';
import type { Resource } from '../../workspace/resources.ts';
import type { EntityOperator } from './operators.ts';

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
interface Candidates<Operator> {
  readonly kafkas: readonly Resource[];
  readonly deployments: readonly Operator[];
  readonly fragments: readonly Resource[];
}

function selects({ selector }: EntityOperator, labels: ReadonlyMap<string, Field>): boolean {
  for (const [key, value] of selector) {
    const label = labels.get(key);
    if (!label || !(value === undefined || label.unknown || label.text === value)) return false;
  }
  return true;
}

/** Which operator serves which user, or which topic. */
export class Serving<Operator extends EntityOperator> {
  private readonly membership: Membership;
  private readonly byResource: ReadonlyMap<Resource, Operator>;
  private readonly byRoutingKey: ReadonlyMap<string, readonly Operator[]>;
  private readonly candidates = new Map<string, Candidates<Operator>>();

  constructor(operators: readonly Operator[], membership: Membership) {
    this.membership = membership;
    this.byResource = new Map(operators.map((operator) => [operator.resource, operator]));
    this.byRoutingKey = groupBy(operators, ({ watches, selector }) => routingKey(watches, selector.get(CLUSTER_LABEL)));
  }

  private candidatesFor({ routing, resource: { namespace, cluster } }: Member): Candidates<Operator> {
    const known = this.candidates.get(routing);
    if (known) return known;
    const wanted = new Set([routing, routingKey(undefined, cluster), routingKey(namespace), routingKey()]);
    const keys = [...wanted].filter((one) => this.byRoutingKey.has(one));
    // Namespaces that reach the same operators share one answer.
    const key = JSON.stringify([cluster, hasPlaceholder(namespace), keys]);
    const found = this.candidates.get(key) ?? this.candidatesIn(keys, namespace, cluster);
    this.candidates.set(key, found).set(routing, found);
    return found;
  }

  private candidatesIn(keys: readonly string[], namespace: string, cluster: string | undefined): Candidates<Operator> {
    const near = flatMap(keys, (one) => this.byRoutingKey.get(one));
    const resources = near.filter(({ section, resource, runs }) => section && (runs || !resource.fragment));
    const all = hasPlaceholder(namespace) && resources.length === 0 ? this.membership.named(cluster) : undefined;
    const kafkas = all ?? resources.map(({ resource }) => resource);
    return {
      kafkas: kafkas.filter(({ fragment }) => !fragment),
      deployments: near.filter(({ section }) => !section),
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
    const labels = new Map(deployments.length > 0 ? member.labels.map((label) => [label.name, label]) : []);
    return deployments.find((operator) => selects(operator, labels)) ?? own ?? this.nearest(fragments, member);
  }
}
