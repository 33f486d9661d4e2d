import { flatMap, groupBy } from '../../base/collections.ts';
import { CLUSTER_LABEL } from '../../base/names.ts';
import type { Field } from '../../source/field.ts';
import { hasPlaceholder } from '../../source/placeholders.ts';
import type { Membership } from '../../workspace/membership.ts';
import type { Resource } from '../../workspace/resources.ts';
import type { UserOperator } from './operators.ts';
import { routingKey, type User } from './user.ts';

/** The operators that could serve the users of one cluster in one namespace. */
interface Candidates {
  readonly kafkas: readonly Resource[];
  readonly deployments: readonly UserOperator[];
  readonly fragments: readonly Resource[];
}

function selects({ selector }: UserOperator, labels: ReadonlyMap<string, Field>): boolean {
  for (const [key, value] of selector) {
    const label = labels.get(key);
    if (!label || !(value === undefined || label.unknown || label.text === value)) return false;
  }
  return true;
}

/** Which User Operator serves which KafkaUser. */
export class Serving {
  private readonly membership: Membership;
  private readonly byResource: ReadonlyMap<Resource, UserOperator>;
  private readonly byRoutingKey: ReadonlyMap<string, readonly UserOperator[]>;
  private readonly candidates = new Map<string, Candidates>();

  constructor(operators: readonly UserOperator[], membership: Membership) {
    this.membership = membership;
    this.byResource = new Map(operators.map((operator) => [operator.resource, operator]));
    this.byRoutingKey = groupBy(operators, ({ watches, selector }) => routingKey(watches, selector.get(CLUSTER_LABEL)));
  }

  private candidatesFor({ routing, resource: { namespace, cluster } }: User): Candidates {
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

  private candidatesIn(keys: readonly string[], namespace: string, cluster: string | undefined): Candidates {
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

  private nearest(kafkas: readonly Resource[], user: User): UserOperator | undefined {
    const kafka = this.membership.pick(kafkas, user.resource);
    return kafka && this.byResource.get(kafka);
  }

  /** The operator that serves a user; failing that, its Kafka's empty place for one, whose `runs` is false. */
  operatorOf(user: User): UserOperator | undefined {
    const { kafkas, deployments, fragments } = this.candidatesFor(user);
    const own = this.nearest(kafkas, user);
    if (own?.runs) return own;
    const labels = new Map(deployments.length > 0 ? user.labels.map((label) => [label.name, label]) : []);
    return deployments.find((operator) => selects(operator, labels)) ?? own ?? this.nearest(fragments, user);
  }
}
