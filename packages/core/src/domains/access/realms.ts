/** Sorts a report's users and topics by the cluster that they are meant for. */
import { byCodeUnit, groupBy } from '../../base/collections.ts';
import type { ReportItem } from '../../model/item.ts';
import { ASSUMED_AUTHORIZATION } from '../kafka/cluster/authorization.ts';
import type { Cluster } from '../kafka/cluster/types.ts';
import type { Topic } from '../topics/types.ts';
import { Authorizer } from './authorizer.ts';
import type { KafkaUser } from './types.ts';

/** The sections of a report that access is worked out from. */
export interface AccessSections {
  readonly clusters: readonly Cluster[];
  readonly users: readonly KafkaUser[];
  readonly topics: readonly Topic[];
}

/** One cluster with its users and topics. The Kafka itself need not be in the files. */
export interface Realm {
  /** Unique in a report. */
  readonly key: string;
  readonly environment: string | null;
  readonly namespace: string;
  /** Empty for the users and topics that name no cluster. */
  readonly name: string;
  readonly cluster: Cluster | null;
  readonly users: readonly KafkaUser[];
  readonly topics: readonly Topic[];
  /** The same topics by their names in Kafka, sorted. */
  readonly declared: readonly { readonly name: string; readonly topic: Topic }[];
  readonly authorizer: Authorizer;
}

type Member = KafkaUser | Topic;

const keyOf = (item: ReportItem, { namespace, name }: { namespace: string; name: string }): string =>
  `${item.environment ?? ''}\n${namespace}\n${name}`;

const labelled = ({ namespace, detail }: Member) => ({ namespace, name: detail.clusterLabel ?? '' });

function areNeighbours(one: Member, other: Member): boolean {
  const [a, b] = [one.detail.cluster, other.detail.cluster];
  if (!a || !b || one.environment !== other.environment) return false;
  return a.file === b.file && a.namespace === b.namespace && a.name === b.name;
}

/** A realm for each cluster, then one for each cluster that only labels name. */
export function realmsOf({ clusters, users, topics }: AccessSections): Realm[] {
  const byName = new Map(clusters.map((cluster) => [keyOf(cluster, cluster), cluster]));
  const byFile = new Map(clusters.map((cluster) => [`${keyOf(cluster, cluster)}\n${cluster.file}`, cluster]));
  function findHome(member: Member): Cluster | string {
    const { cluster } = member.detail;
    const key = keyOf(member, cluster ?? labelled(member));
    return (cluster && (byFile.get(`${key}\n${cluster.file}`) ?? byName.get(key))) ?? key;
  }
  // A cluster's members mostly come in a row.
  let last: { member: Member; home: Cluster | string } | undefined;
  function homeOf(member: Member): Cluster | string {
    if (!last || !areNeighbours(last.member, member)) last = { member, home: findHome(member) };
    return last.home;
  }
  const [usersAt, topicsAt] = [groupBy(users, homeOf), groupBy(topics, homeOf)];
  return [...new Set([...clusters, ...usersAt.keys(), ...topicsAt.keys()])].map((home) => {
    const [own, held] = [usersAt.get(home) ?? [], topicsAt.get(home) ?? []];
    const cluster = typeof home === 'string' ? null : home;
    const member = (own[0] ?? held[0]) as Member;
    const { namespace, name } = cluster ?? labelled(member);
    let declared: Realm['declared'] | undefined;
    return {
      key: typeof home === 'string' ? home : home.detail.subject,
      environment: (cluster ?? member).environment,
      namespace,
      name,
      cluster,
      users: own,
      topics: held,
      get declared() {
        declared ??= held.map((topic) => ({ name: topic.topic, topic })).sort((a, b) => byCodeUnit(a.name, b.name));
        return declared;
      },
      authorizer: new Authorizer(cluster?.detail.authorization ?? ASSUMED_AUTHORIZATION, own),
    };
  });
}
