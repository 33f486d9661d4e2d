import { defineRule } from '../../../model/rule.ts';
import { kafka, operator, pool, ZOOKEEPER } from '../../../model/samples.ts';

const OLD = { version: 'v1beta2' };
const POOLS_ON = { 'strimzi.io/node-pools': 'enabled' };
const KRAFT_ON = { ...POOLS_ON, 'strimzi.io/kraft': 'enabled' };
const brokers = pool({ ...OLD, roles: 'broker' });
const kraft = (annotations: Record<string, string>, rest = ''): string =>
  `${kafka({ ...OLD, annotations })}${rest}---\n${pool(OLD)}`;
const migrating = (version: string): string =>
  kraft({ ...POOLS_ON, 'strimzi.io/kraft': 'migration' }, `    version: ${version}\n${ZOOKEEPER}`);

export const malformedGates = defineRule({
  code: 'malformed-feature-gates',
  fixable: true,
  area: 'kraft',
  severity: 'error',
  blocks: 'cluster',
  title: 'The feature gates cannot be read',
  explanation:
    'Each gate is `+` or `-` and a name, with commas between them, and none may be named twice. Otherwise the operator does not start, so no cluster is operated.',
  example: { bad: operator('0.40.0', 'UseKRaft=true'), good: operator('0.40.0', '+UseKRaft') },
});

export const unknownGate = defineRule({
  code: 'unknown-feature-gate',
  fixable: true,
  area: 'kraft',
  severity: 'error',
  blocks: 'cluster',
  title: 'The release does not know a feature gate',
  explanation:
    'A gate is removed a few releases after its feature becomes the default. An operator that is given a name it does not know does not start, whatever the sign.',
  example: { bad: operator('0.42.0', '+UseKRaft'), good: operator('0.41.0', '+UseKRaft') },
});

export const gateNeedsPools = defineRule({
  code: 'gate-needs-node-pools',
  fixable: true,
  area: 'kraft',
  severity: 'error',
  blocks: 'cluster',
  title: '`UseKRaft` is on and `KafkaNodePools` is off',
  explanation: 'The operator refuses to start with this pair, defaults included. ZooKeeper clusters stop too.',
  example: { bad: operator('0.38.0', '+UseKRaft'), good: operator('0.38.0', '+UseKRaft,+KafkaNodePools') },
});

export const annotationWithoutGate = defineRule({
  code: 'annotation-without-gate',
  fixable: true,
  area: 'kraft',
  severity: 'warning',
  blocks: 'cluster',
  title: 'The cluster asks for KRaft, and the gate is off',
  explanation:
    'Up to 0.39 the operator ignores the annotation and runs ZooKeeper. On 0.40 and 0.41 it refuses the cluster. Turn `UseKRaft` on, or upgrade.',
  example: {
    bad: `${kraft(KRAFT_ON)}---\n${operator('0.41.0', '-UseKRaft')}`,
    good: `${kraft(KRAFT_ON)}---\n${operator('0.41.0', '+UseKRaft')}`,
  },
});

export const missingKraftAnnotation = defineRule({
  code: 'missing-kraft-annotation',
  fixable: true,
  area: 'kraft',
  severity: 'error',
  blocks: 'cluster',
  title: 'A KRaft cluster lacks `strimzi.io/kraft: enabled`',
  explanation:
    'Up to 0.47 a cluster without the annotation is taken for a ZooKeeper one, and fails. Add it before the cluster is created. A cluster that runs on ZooKeeper must migrate instead.',
  example: { bad: kraft(POOLS_ON), good: kraft(KRAFT_ON), settings: { strimzi: '0.45' } },
});

export const missingPoolsAnnotation = defineRule({
  code: 'missing-node-pools-annotation',
  fixable: true,
  area: 'kraft',
  severity: 'error',
  blocks: 'cluster',
  title: 'A KRaft cluster lacks `strimzi.io/node-pools: enabled`',
  explanation: 'KRaft needs node pools, and up to 0.47 the operator reads them only where this annotation says so.',
  example: { bad: kraft({ 'strimzi.io/kraft': 'enabled' }), good: kraft(KRAFT_ON), settings: { strimzi: '0.45' } },
});

export const kraftValue = defineRule({
  code: 'ineffective-kraft-value',
  fixable: true,
  area: 'kraft',
  severity: 'warning',
  blocks: 'cluster',
  title: '`strimzi.io/kraft` does not do what it says',
  explanation:
    'The operator knows `enabled`, `disabled` and, from 0.40, `migration` and `rollback`. Up to 0.45 any other value means ZooKeeper. 0.46 and 0.47 refuse all but `enabled`. From 0.48 the annotation is not read, and every cluster runs KRaft. Where `status.kafkaMetadataState` is given, only the values that lead on from that state have an effect.',
  example: {
    bad: kraft({ ...POOLS_ON, 'strimzi.io/kraft': 'enable' }),
    good: kraft(KRAFT_ON),
    settings: { strimzi: '0.47' },
  },
});

export const controllerWithZooKeeper = defineRule({
  code: 'controller-pool-with-zookeeper',
  fixable: true,
  area: 'kraft',
  severity: 'error',
  blocks: 'cluster',
  title: 'A ZooKeeper cluster has a controller pool',
  explanation:
    'The operator refuses a pool with the controller role, even an empty one, unless the cluster runs KRaft or is migrating. Add the pool and `strimzi.io/kraft: migration` in one change.',
  example: { bad: kraft(POOLS_ON, ZOOKEEPER), good: migrating('3.9.0') },
});

export const incompleteZooKeeper = defineRule({
  code: 'incomplete-zookeeper-cluster',
  area: 'kraft',
  severity: 'error',
  blocks: 'cluster',
  title: 'A ZooKeeper cluster lacks what it needs',
  explanation:
    'A cluster that runs on ZooKeeper, or migrates from it, needs `spec.zookeeper`. Without node pools it also needs `spec.kafka.replicas` and `spec.kafka.storage`.',
  example: {
    bad: kafka(OLD) + ZOOKEEPER,
    good: `${kafka({ ...OLD, annotations: POOLS_ON })}${ZOOKEEPER}---\n${brokers}`,
  },
});

export const zooKeeperRemoved = defineRule({
  code: 'zookeeper-removed',
  area: 'kraft',
  severity: 'error',
  blocks: 'cluster',
  title: 'This release cannot run ZooKeeper',
  explanation:
    'From 0.46 every cluster runs KRaft. Migrate while the operator is on 0.45, and upgrade afterwards. Setting `enabled` on a cluster that runs on ZooKeeper does not migrate it.',
  example: { bad: kafka(OLD) + ZOOKEEPER, good: kraft(KRAFT_ON), settings: { strimzi: '0.46' } },
});

export const unfinishedMigration = defineRule({
  code: 'unfinished-migration',
  area: 'kraft',
  severity: 'error',
  blocks: 'cluster',
  title: 'The cluster has not finished its migration',
  explanation:
    '0.46 to 0.51 refuse a cluster whose `status.kafkaMetadataState` is not `KRaft`, whatever its annotation says. Later releases no longer check, so there it is a warning. Finish the migration while the operator is on 0.45.',
  example: {
    bad: kraft(KRAFT_ON, 'status:\n  kafkaMetadataState: KRaftPostMigration\n'),
    good: kraft(KRAFT_ON, 'status:\n  kafkaMetadataState: KRaft\n'),
    settings: { strimzi: '0.46' },
  },
});

export const leftoverZooKeeper = defineRule({
  code: 'leftover-zookeeper',
  fixable: true,
  area: 'kraft',
  severity: 'warning',
  title: 'A KRaft cluster still has `spec.zookeeper`',
  explanation:
    'The operator ignores the block and warns about it, and the `v1` API refuses it. Delete it once `status.kafkaMetadataState` is `KRaft`. The fix is offered only where the files show that the cluster runs KRaft.',
  example: { bad: kraft(KRAFT_ON, ZOOKEEPER), good: kraft(KRAFT_ON) },
});

export const kraftUnsupported = defineRule({
  code: 'unsupported-in-kraft',
  area: 'kraft',
  severity: 'error',
  blocks: 'cluster',
  title: 'KRaft cannot do this on this release',
  explanation:
    'Several `jbod` volumes need Strimzi 0.41 and Kafka 3.7. The Topic Operator needs the `UnidirectionalTopicOperator` gate while that exists. A migration needs Kafka 3.7, with metadata, protocol and message format versions that agree.',
  example: { bad: migrating('3.6.1'), good: migrating('3.7.0'), settings: { strimzi: '0.41' } },
});
