import { atLeast, FREE_MAP, INTEGER, object, oneOf, TEXT } from './build.ts';
import { resource } from './common.ts';

const SPEC = object("a topic's `spec`", {
  topicName: [
    TEXT,
    'Its name in Kafka, where that cannot be `metadata.name`, as with capitals or `_`. It cannot be changed later.',
  ],
  partitions: [
    atLeast(1),
    "How many parts it is split into. It can grow, and never shrink. The default is the cluster's `num.partitions`.",
  ],
  replicas: [
    { type: 'integer', min: 1, max: 32_767 },
    "How many brokers keep a copy of each partition. The default is the cluster's `default.replication.factor`.",
  ],
  config: [FREE_MAP, "Kafka's settings for this topic, such as `retention.ms`. They win over the brokers' own."],
});

const REPLICAS_CHANGE = object('`replicasChange`', {
  targetReplicas: [INTEGER, 'The number that it is moving to.'],
  state: [oneOf('pending', 'ongoing'), 'Whether Cruise Control has taken it up.'],
  message: [TEXT, 'Why the last attempt failed.'],
  sessionId: [TEXT, "Cruise Control's ID of the task."],
});

export const KAFKA_TOPIC = resource(
  'KafkaTopic',
  SPEC,
  'A topic of the Kafka that the label `strimzi.io/cluster` names.',
  {
    topicName: [TEXT, 'The name under which it was made in Kafka.'],
    topicId: [TEXT, "Kafka's ID of the topic.", { since: '0.40' }],
    replicasChange: [REPLICAS_CHANGE, 'A change of `replicas` that is under way.', { since: '0.41' }],
  },
);
