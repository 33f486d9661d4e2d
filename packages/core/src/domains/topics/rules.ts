import { defineRule } from '../../model/rule.ts';
import { documents, kafka, pool, topic } from '../../model/samples.ts';

const withOperator = (more = ''): string => `${kafka()}  entityOperator:\n    topicOperator: {}\n${more}`;
const config = (...entries: string[]): string => topic({ spec: `config: { ${entries.join(', ')} }` });
const managed = (value: string): string => topic({ annotations: { 'strimzi.io/managed': value } });
const named = (name: string, topicName: string): string => topic({ name, spec: `topicName: ${topicName}` });
const withVariable = (name: string, value: string): string =>
  withOperator(`    template:\n      topicOperatorContainer:\n        env: [{ name: ${name}, value: "${value}" }]\n`);
const madeAs = (name: string): string => `${topic()}status:\n  topicName: ${name}\n`;

const area = 'topic';

export const notServed = defineRule({
  code: 'topic-not-served',
  area,
  severity: 'warning',
  fixable: true,
  title: 'No Topic Operator sees this topic',
  explanation:
    'A Topic Operator takes the topics of one namespace that have its Kafka’s name in the label `strimzi.io/cluster`. Any other is stored, gets no status, and is never made.',
  example: { bad: documents(withOperator(), topic({ cluster: 'mian' })), good: documents(withOperator(), topic()) },
});

export const noOperator = defineRule({
  code: 'no-topic-operator',
  area,
  severity: 'warning',
  fixable: true,
  title: 'The Kafka has topics and no Topic Operator',
  explanation: 'Nothing acts on a KafkaTopic without `entityOperator.topicOperator`, or a standalone Topic Operator.',
  example: { bad: documents(kafka(), topic()), good: documents(withOperator(), topic()) },
});

export const withoutSpec = defineRule({
  code: 'topic-without-spec',
  area,
  severity: 'warning',
  fixable: true,
  title: 'A topic has no `spec`',
  explanation: 'Before `v1` the API server takes it, and the operator skips it. `spec: {}` asks for the defaults.',
  example: { bad: topic({ version: 'v1beta2', spec: '' }), good: topic({ version: 'v1beta2' }) },
});

export const stillManaged = defineRule({
  code: 'topic-still-managed',
  area,
  severity: 'warning',
  fixable: true,
  title: '`strimzi.io/managed` has no effect',
  explanation:
    'Only an annotation of exactly `"false"` counts, and only for the unidirectional Topic Operator. Otherwise, deleting the resource deletes the topic and its records.',
  example: { bad: managed('False'), good: managed('false') },
});

export const invalidName = defineRule({
  code: 'invalid-topic-name',
  area,
  severity: 'error',
  fixable: true,
  title: 'Kafka refuses the topic’s name',
  explanation: 'A name has 1 to 249 ASCII letters, digits, `.`, `_` and `-`, and is not `.` or `..`.',
  example: { bad: named('orders', 'shop/orders'), good: named('orders', 'Shop_orders') },
});

export const renamed = defineRule({
  code: 'topic-renamed',
  area,
  severity: 'error',
  fixable: true,
  title: 'The topic was made under another name',
  explanation:
    'Kafka cannot rename a topic, so the operator refuses a resource whose name in Kafka differs from its `status.topicName`. Give the new topic a resource of its own.',
  example: { bad: madeAs('sales'), good: madeAs('orders') },
});

export const conflict = defineRule({
  code: 'topic-conflict',
  area,
  severity: 'error',
  title: 'Two resources manage one topic',
  explanation:
    'The operator follows the oldest and refuses the others, or all if they are equally old. Before you delete one, annotate it with `strimzi.io/managed: "false"`. Between folders, which may be alternatives, it is a warning.',
  example: { bad: documents(topic(), named('sales', 'orders')), good: documents(topic(), named('sales', 'sales')) },
});

export const collision = defineRule({
  code: 'topic-name-collision',
  area,
  severity: 'error',
  title: 'Two topics differ only in `.` and `_`',
  explanation: 'Their metrics would have one name, so Kafka refuses to make the second. Rename one.',
  example: {
    bad: documents(named('one', 'shop.orders'), named('two', 'shop_orders')),
    good: documents(named('one', 'shop.orders'), named('two', 'shop.sales')),
  },
});

export const replicasAboveBrokers = defineRule({
  code: 'topic-replicas-above-brokers',
  area,
  severity: 'error',
  fixable: true,
  title: 'A topic has more replicas than there are brokers',
  explanation:
    'Each replica needs a broker of its own, so Kafka refuses it. Nodes that are only controllers do not count.',
  example: {
    bad: documents(withOperator(), pool(), topic({ spec: 'replicas: 5' })),
    good: documents(withOperator(), pool(), topic({ spec: 'replicas: 3' })),
  },
});

export const tooManyPartitions = defineRule({
  code: 'topic-too-many-partitions',
  area,
  severity: 'warning',
  title: 'A topic is too large to make in one step',
  explanation:
    'A KRaft controller writes at most 10,000 records for one request. Make the topic smaller, then grow it.',
  example: {
    bad: documents(withOperator(), topic({ spec: 'partitions: 20000' })),
    good: documents(withOperator(), topic({ spec: 'partitions: 200' })),
  },
});

export const unknownKey = defineRule({
  code: 'unknown-topic-config',
  area,
  severity: 'error',
  fixable: true,
  title: 'A topic’s `config` has a key that topics do not take',
  explanation:
    'Kafka refuses the whole topic for one unknown key. The usual one is a broker’s, such as `log.retention.ms` for `retention.ms`.',
  example: { bad: config('log.retention.hours: 24'), good: config('retention.ms: 86400000') },
});

export const invalidValue = defineRule({
  code: 'invalid-topic-config',
  area,
  severity: 'error',
  fixable: true,
  title: 'A topic setting has a value that Kafka refuses',
  explanation: 'Each key has a type and a range, and some must agree with others. Numbers have no units.',
  example: { bad: config('retention.ms: 7d'), good: config('retention.ms: 604800000') },
});

export const notAltered = defineRule({
  code: 'topic-config-not-altered',
  area,
  severity: 'warning',
  title: 'The operator may not change this setting',
  explanation:
    'With `STRIMZI_ALTERABLE_TOPIC_CONFIG`, other keys are set when a topic is made and never again. The operator says so in the status.',
  example: {
    bad: documents(withVariable('STRIMZI_ALTERABLE_TOPIC_CONFIG', 'NONE'), config('retention.ms: 60000')),
    good: documents(withVariable('STRIMZI_ALTERABLE_TOPIC_CONFIG', 'retention.ms'), config('retention.ms: 60000')),
  },
});

export const throttled = defineRule({
  code: 'topic-throttle-set',
  area,
  severity: 'info',
  title: 'A topic sets a replication throttle',
  explanation: 'Cruise Control sets the same keys during a rebalance, so the operator warns that the two may clash.',
  example: { bad: config('leader.replication.throttled.replicas: "*"'), good: config('retention.ms: 60000') },
});

export const invalidVariable = defineRule({
  code: 'invalid-topic-operator-variable',
  area,
  severity: 'error',
  title: 'The Topic Operator does not start with this environment',
  explanation:
    'Its sizes and intervals are whole numbers above zero. A standalone one also needs a namespace and a bootstrap address, and with SASL a mechanism and credentials.',
  example: { bad: withVariable('STRIMZI_MAX_BATCH_SIZE', '0'), good: withVariable('STRIMZI_MAX_BATCH_SIZE', '100') },
});

export const queueTooShort = defineRule({
  code: 'topic-queue-too-short',
  area,
  severity: 'info',
  title: 'The Topic Operator has more topics than its queue holds',
  explanation:
    'It queues an event for each topic when it starts, and stops if the queue fills. Set `STRIMZI_MAX_QUEUE_SIZE`, 1,024 by default, above the number of topics.',
  example: {
    bad: documents(withVariable('STRIMZI_MAX_QUEUE_SIZE', '1'), topic(), topic({ name: 'sales' })),
    good: documents(withVariable('STRIMZI_MAX_QUEUE_SIZE', '10'), topic(), topic({ name: 'sales' })),
  },
});
