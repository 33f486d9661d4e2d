/** The keys of `spec.kafka.config` that the operator keeps for itself. */
import { holds } from '../../../model/releases/fields/shape.ts';
import type { Release } from '../../../model/releases/table.ts';

/** The first release, then keys. `a.{b,c}` stands for `a.b` and `a.c`. */
type Rows = Readonly<Record<string, string>>;

const expand = (rows: Rows): { key: string; since: string }[] =>
  Object.entries(rows).flatMap(([since, keys]) =>
    keys.split(/\s+/).flatMap((key) => {
      const [stem = '', endings = ''] = key.split(/[{}]/);
      return endings.split(',').map((ending) => ({ key: stem + ending, since }));
    }),
  );

const PREFIXES = expand({
  '0.38': `listeners advertised. broker. listener. host.name port inter.broker.listener.name sasl. ssl. security.
    password. log.dir zookeeper.{connect,set.acl,ssl} authorizer. super.user node.id process.roles controller.
    cruise.control.metrics.{topic,reporter.bootstrap.servers} metadata.log.dir`,
  '0.40': 'zookeeper.metadata.migration.enable',
  '0.42': `client.quota.callback.static.{kafka.admin.,produce,fetch,excluded.principal.name.list}
    client.quota.callback.static.storage.per.volume.limit.min.available.`,
  '0.47': 'prometheus.metrics.reporter.',
  '1.2': 'cordoned.log.dirs',
});

const KEPT = expand({
  '0.38': `zookeeper.connection.timeout.ms sasl.server.max.receive.size
    ssl.{cipher.suites,protocol,enabled.protocols,secure.random.implementation}
    cruise.control.metrics.topic.{num.partitions,replication.factor,retention.ms,min.insync.replicas}
    cruise.control.metrics.topic.auto.create.{retries,timeout.ms}
    controller.quorum.{election.backoff.max.ms,election.timeout.ms,fetch.timeout.ms}`,
  '0.48': 'broker.{session.timeout.ms,heartbeat.interval.ms} controller.socket.timeout.ms',
});

export const PER_LISTENER =
  /^listener\.name\.([^.]+)\.(?:connections\.max\.reauth\.ms|max\.connections|max\.connection\.creation\.rate)$/;
const PER_LISTENER_SINCE = '0.51';

export const isFrom = (since: string, release: Release): boolean => holds({ since }, { release, version: 'v1' });

/** The first release that keeps a key in spite of its prefix. */
export const keptSince = (key: string): string | undefined =>
  PER_LISTENER.test(key) ? PER_LISTENER_SINCE : KEPT.find((kept) => kept.key === key)?.since;

/** The prefix for which a release drops a key. `hasListener` is asked about a `NAME-PORT`. */
export function droppedPrefix(
  key: string,
  release: Release,
  hasListener: (id: string) => boolean = () => true,
): string | undefined {
  const lower = key.toLowerCase();
  const prefix = PREFIXES.find((row) => lower.startsWith(row.key) && isFrom(row.since, release))?.key;
  const since = prefix && keptSince(key);
  const listener = since && PER_LISTENER.exec(key)?.[1];
  return since && isFrom(since, release) && (!listener || hasListener(listener)) ? undefined : prefix;
}

const INSTEAD: readonly (readonly [RegExp, string])[] = [
  [/^(?:authorizer|super)\./, 'spec.kafka.authorization'],
  [/^broker\.rack/, 'spec.kafka.rack'],
  [/^(?:listener|advertised|host|port|sasl|ssl|security)/, 'spec.kafka.listeners'],
  [/^(?:metadata\.)?log\.dirs?$/, 'storage'],
  [/^process\./, 'roles'],
  [/^client\.quota/, 'spec.kafka.quotas'],
  [/^prometheus/, 'spec.kafka.metricsConfig'],
];

/** The field from which the operator makes a key that it drops. */
export const fieldInstead = (key: string): string | undefined =>
  INSTEAD.find(([pattern]) => pattern.test(key.toLowerCase()))?.[1];
