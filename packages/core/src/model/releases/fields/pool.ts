import { atLeast, INTEGER, listOf, object, oneOf, REQUIRED, TEXT } from './build.ts';
import { JVM_OPTIONS, RESOURCES, resource } from './common.ts';
import { STORAGE } from './storage.ts';
import { NODE_TEMPLATES } from './templates.ts';

const ROLES = listOf(
  oneOf(
    { value: 'broker', doc: 'Holds partitions and serves clients. Only brokers get listener addresses.' },
    { value: 'controller', doc: 'Votes in the KRaft quorum. A ZooKeeper cluster may not have one.' },
  ),
);

const SPEC = object("a pool's `spec`", {
  replicas: [
    atLeast(0),
    'The number of nodes. New ones take their IDs from the annotation `strimzi.io/next-node-ids`, or else the lowest that are free in the whole cluster.',
    REQUIRED,
  ],
  roles: [
    ROLES,
    'What the nodes do: one role or both. A KRaft cluster needs each role in some pool that has replicas.',
    REQUIRED,
  ],
  storage: [STORAGE, 'Where each node keeps its data.', REQUIRED],
  resources: [RESOURCES, 'CPU and memory for each node.'],
  jvmOptions: [JVM_OPTIONS, "Heap size and other options for the JVM, in place of the Kafka's."],
  template: [
    object("a pool's `template`", NODE_TEMPLATES),
    "Changes to this pool's objects. Up to 0.48 it replaces the Kafka's whole `template`. From 0.49 each entry, such as `pod`, replaces only its namesake.",
  ],
});

export const KAFKA_NODE_POOL = resource(
  'KafkaNodePool',
  SPEC,
  'A group of like nodes, for the Kafka that the label `strimzi.io/cluster` names.',
  {
    nodeIds: [
      listOf(INTEGER),
      'The IDs that the nodes really have. With this in the file, the previews show them instead of a prediction.',
    ],
    clusterId: [TEXT, "Kafka's own ID for the cluster."],
    roles: [ROLES, 'The roles that the nodes have now.', { since: '0.39' }],
    replicas: [INTEGER, 'The number of nodes now.'],
    labelSelector: [TEXT, 'Selects the pods of the pool.'],
  },
);
