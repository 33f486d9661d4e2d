import { defineRule } from '../../../model/rule.ts';
import { documents, kafka, pool, ZOOKEEPER } from '../../../model/samples.ts';

const lines = (entries: readonly string[]): string => entries.map((entry) => `      ${entry}\n`).join('');
const config = (...entries: string[]): string => `${kafka()}    config:\n${lines(entries)}`;
const withBrokers = (replicas: number, ...entries: string[]): string =>
  documents(config(...entries), pool({ replicas }));
const onZooKeeper = (version: string, ...entries: string[]): string =>
  `${kafka({ version: 'v1beta2' })}    version: ${version}\n    replicas: 3\n    storage: { type: ephemeral }\n    config:\n${lines(entries)}${ZOOKEEPER}`;

const area = 'config';

export const invalidValue = defineRule({
  code: 'invalid-broker-config',
  area,
  severity: 'error',
  blocks: 'cluster',
  fixable: true,
  title: 'A broker setting has a value that its key does not take',
  explanation:
    'The operator holds each of Kafka’s own keys to its type and range, and refuses the cluster otherwise. Numbers have no units, flags are `true` or `false`, and no value is a map or a list.',
  example: { bad: config('log.retention.hours: 7d'), good: config('log.retention.hours: 168') },
});

export const droppedKey = defineRule({
  code: 'dropped-broker-config',
  area,
  severity: 'warning',
  fixable: true,
  title: 'Strimzi drops this broker setting',
  explanation:
    'The operator writes listeners, security, storage paths and node identity itself. It drops such keys from `config`, and says so only in its log.',
  example: { bad: config('num.partitions: 3', 'super.users: User:ops'), good: config('num.partitions: 3') },
});

export const unknownKey = defineRule({
  code: 'unknown-broker-config',
  area,
  severity: 'warning',
  fixable: true,
  title: 'A broker setting is misspelt, or is a topic’s',
  explanation:
    'Brokers ignore keys that they do not know, since plugins have their own. Only a key that is very near one of Kafka’s, or that belongs in a topic, is reported.',
  example: { bad: config('auto.create.topic.enable: false'), good: config('auto.create.topics.enable: false') },
});

export const unusedKey = defineRule({
  code: 'unused-broker-config',
  area,
  severity: 'info',
  fixable: true,
  title: 'This Kafka does not use a broker setting',
  explanation: 'The key belongs to other Kafka versions, or to ZooKeeper clusters. It does no harm.',
  example: {
    bad: config('num.partitions: 3', 'inter.broker.protocol.version: "3.9"'),
    good: config('num.partitions: 3'),
  },
});

export const reservedProvider = defineRule({
  code: 'reserved-config-provider',
  area,
  severity: 'error',
  blocks: 'cluster',
  title: 'A config provider has a name of Strimzi’s',
  explanation: 'From 0.47 the operator refuses a provider named like one that it adds itself. Choose another name.',
  example: { bad: config('config.providers: strimzienv'), good: config('config.providers: env') },
});

export const factorAboveBrokers = defineRule({
  code: 'replication-above-brokers',
  area,
  severity: 'error',
  blocks: 'cluster',
  fixable: true,
  title: 'A replication factor is above the number of brokers',
  explanation:
    'The operator refuses a cluster whose default or internal topics would need more brokers than it has. Nodes that are only controllers do not count.',
  example: {
    bad: withBrokers(1, 'offsets.topic.replication.factor: 3'),
    good: withBrokers(1, 'offsets.topic.replication.factor: 1'),
  },
});

export const offsetsNeedBrokers = defineRule({
  code: 'offsets-topic-needs-brokers',
  area,
  severity: 'info',
  fixable: true,
  title: 'Too few brokers for Kafka’s default offsets topic',
  explanation:
    'Unless told otherwise, Kafka wants three replicas of the topic that holds consumer offsets. With fewer brokers the cluster starts, but that topic is never made and no consumer group works.',
  example: { bad: withBrokers(1, 'num.partitions: 3'), good: withBrokers(1, 'offsets.topic.replication.factor: 1') },
});

export const replicationUnset = defineRule({
  code: 'replication-defaults-unset',
  area,
  severity: 'info',
  fixable: true,
  title: 'Replication is left at Kafka’s default of 1',
  explanation:
    'With several brokers, the operator puts a warning in the status unless `default.replication.factor` and `min.insync.replicas` are both set.',
  example: {
    bad: withBrokers(3, 'default.replication.factor: 3'),
    good: withBrokers(3, 'default.replication.factor: 3', 'min.insync.replicas: 2'),
  },
});

export const minIsrAboveReplicas = defineRule({
  code: 'min-isr-above-replicas',
  area,
  severity: 'warning',
  title: 'More in-sync replicas are asked for than there are replicas',
  explanation:
    'Up to Kafka 3.6, every write with `acks=all` then fails. Later versions settle for the replicas that there are, so it is only a note. The brokers’ value also holds for internal topics, and for topics that set none.',
  example: {
    bad: onZooKeeper('3.6.0', 'default.replication.factor: 1', 'min.insync.replicas: 2'),
    good: onZooKeeper('3.6.0', 'default.replication.factor: 3', 'min.insync.replicas: 2'),
    settings: { strimzi: '0.38' },
  },
});

export const protocolBehind = defineRule({
  code: 'protocol-version-behind',
  area,
  severity: 'info',
  title: 'The protocol version is behind the Kafka version',
  explanation:
    'On ZooKeeper, the operator takes this for an unfinished upgrade and says so in the status. Raise it once you are sure that you will not go back.',
  example: {
    bad: onZooKeeper('3.9.0', 'inter.broker.protocol.version: "3.8"'),
    good: onZooKeeper('3.9.0', 'inter.broker.protocol.version: "3.9"'),
  },
});
