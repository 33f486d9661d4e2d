import { describe, expect, test } from 'vitest';
import { documents, kafka, pool, topic, ZOOKEEPER } from '../../model/samples.ts';
import { createEngine } from '../../report/engine.ts';
import { errorsOf, fixed, study } from '../../testing/index.ts';

const CONFIG = 'default.replication.factor: 3, min.insync.replicas: 2, num.partitions: 6';
const main = ({ config = CONFIG, operator = '{}', more = '' } = {}) =>
  `${kafka()}    config: { ${config} }\n${more}  entityOperator:\n    topicOperator: ${operator}\n`;
const POOLS = documents(pool({ roles: 'broker' }), pool({ name: 'quorum', roles: 'controller' }));
const CLUSTER = documents(main(), POOLS);
const OLD = `${kafka({ version: 'v1beta2' })}    replicas: 3\n    storage: { type: ephemeral }\n${ZOOKEEPER}  entityOperator:\n    topicOperator: {}\n`;
const inNamespace = (text: string, namespace: string) =>
  text.replace(/^metadata:\n/gm, `$&  namespace: ${namespace}\n`);
const config = (entries: string, version = 'v1') => topic({ version, spec: `config: { ${entries} }` });
const named = (name: string, topicName: string, more = {}) => topic({ name, spec: `topicName: ${topicName}`, ...more });
const UNMANAGED = { annotations: { 'strimzi.io/managed': 'false' } };

const found = (sample, settings = {}) =>
  study(sample, settings)
    .report.problems.filter(({ area, code }) => area === 'topic' || code === 'min-isr-above-replicas')
    .map(({ severity, code }) => `${severity} ${code}`);
const first = (sample, settings = {}) => study(sample, settings).report.topics[0];

const standalone = (env: Record<string, string>) => `apiVersion: apps/v1
kind: Deployment
metadata: { name: topics }
spec:
  template:
    spec:
      containers:
        - image: quay.io/strimzi/operator:1.2.0
          args: [/opt/strimzi/bin/topic_operator_run.sh]
          env: ${JSON.stringify(Object.entries(env).map(([name, value]) => ({ name: `STRIMZI_${name}`, value })))}
`;
const ENV = { NAMESPACE: 'default', KAFKA_BOOTSTRAP_SERVERS: 'main-kafka-bootstrap:9092' };

describe('figures', () => {
  test('each comes from the topic, else the Kafka, else Kafka’s default', () => {
    const { detail, ...item } = first(documents(CLUSTER, topic({ spec: 'topicName: Orders' })));
    expect(item).toMatchObject({ name: 'orders', topic: 'Orders', partitions: 6, replicas: 3 });
    expect(detail).toMatchObject({
      subject: 'topic:default/orders',
      cluster: { name: 'main' },
      state: { value: 'served' },
      replicas: { source: 'cluster' },
      tolerance: { value: 1 },
    });
    expect(first(documents(main({ config: '' }), topic())).detail).toMatchObject({
      partitions: { value: 3, source: 'topic' },
      replicas: { value: 1, source: 'default' },
      tolerance: { value: 0 },
    });
  });

  test.each([
    ['no Kafka', topic()],
    ['a fragment', documents('entityOperator:\n  topicOperator: {}\n', topic())],
    ['a placeholder', documents(CLUSTER, topic({ spec: 'replicas: ${N}' }))],
  ])('none is invented with %s', (_, text) =>
    expect(first(text)).toMatchObject({ replicas: null, detail: { tolerance: { value: null } } }),
  );

  test('brokers that are also controllers can be lost only while the quorum stands', () => {
    const loose = config('min.insync.replicas: 1');
    expect(first(documents(CLUSTER, loose)).detail.tolerance.value).toBe(2);
    expect(first(documents(main(), pool(), loose)).detail.tolerance.value).toBe(1);
  });

  test.each([
    ['refused', documents(CLUSTER, config('retention.ms: soon'))],
    ['refused', documents(CLUSTER, topic({ spec: 'partitions: 0' }))],
    ['refused', documents(main({ config: 'num.io.threads: 0' }), POOLS, topic())],
    ['unmanaged', documents(CLUSTER, topic(UNMANAGED))],
    ['paused', documents(CLUSTER, topic({ annotations: { 'strimzi.io/pause-reconciliation': 'true' } }))],
    ['unserved', documents(CLUSTER, topic({ cluster: 'mian' }))],
    ['unknown', topic()],
  ])('its state is %s', (state, text) => expect(first(text).detail.state.value).toBe(state));
});

describe('its operator', () => {
  test('is found in a watched namespace, and nowhere else', () => {
    const watching = inNamespace(main({ operator: '{ watchedNamespace: shop }' }), 'kafka');
    expect(found(documents(watching, inNamespace(topic(), 'shop')))).toEqual([]);
    expect(found(documents(watching, inNamespace(topic(), 'kafka')))).toEqual(['warning topic-not-served']);
    expect(found(documents(watching, topic()))).toEqual(['info topic-not-served']);
    expect(found(documents(watching, inNamespace(topic({ cluster: 'legacy' }), 'shop')))).toEqual([
      'warning topic-not-served',
    ]);
    expect(found(documents(watching, inNamespace(topic({ cluster: 'legacy' }), 'other')))).toEqual([]);
  });

  test('does not read an annotation in place of the label', () => {
    const analysis = study(documents(CLUSTER, topic().replace('labels', 'annotations')));
    expect(first(fixed(analysis, 'topic-not-served')).detail.state.value).toBe('served');
  });

  test('may be standalone, with the cluster of its bootstrap address', () => {
    const operator = standalone({ ...ENV, RESOURCE_LABELS: 'strimzi.io/cluster=shop' });
    const files = (one: string) => documents(kafka(), POOLS, operator, one);
    expect(found(files(topic({ cluster: 'shop', spec: 'replicas: 4' })))).toEqual([
      'error topic-replicas-above-brokers',
    ]);
    expect(found(documents(operator, topic()))).toEqual(['warning topic-not-served']);
    expect(found(documents(standalone(ENV), topic().replace(/ {2}labels:\n.*\n/, '')))).toEqual([]);
  });

  test.each([
    [{ NAMESPACE: 'default' }, 1],
    [{ ...ENV, SASL_ENABLED: 'true', SASL_MECHANISM: 'SCRAM-SHA-512', SASL_USERNAME: 'a' }, 2],
    [{ ...ENV, SASL_ENABLED: 'true', SASL_CUSTOM_CONFIG_JSON: '{"sasl.mechanism":"X"}' }, 0],
    [{ ...ENV, MAX_QUEUE_SIZE: '${SIZE}' }, 0],
  ])('standalone with %j has %i faults', (env, count) =>
    expect(found(standalone(env))).toEqual(Array(count).fill('error invalid-topic-operator-variable')),
  );

  test('leaves an unmanaged topic alone, unless it is the bidirectional one', () => {
    const ignored = topic({ ...UNMANAGED, version: 'v1beta2', spec: 'replicas: 9' });
    expect(found(documents(OLD, ignored), { strimzi: '0.39' })).toEqual([]);
    expect(found(documents(OLD, ignored), { strimzi: '0.38' })).toContain('warning topic-still-managed');
  });
});

describe('names', () => {
  test('one that only Kubernetes refuses moves to `spec.topicName`', () => {
    const mended = study(fixed(study(topic({ name: 'Shop_Orders' })), 'invalid-name'));
    expect(errorsOf(mended)).toEqual([]);
    expect(mended.report.topics[0]).toMatchObject({ name: 'shop-orders', topic: 'Shop_Orders' });
  });

  test.each(['""', '..', 'a b', 'ünï', 'a'.repeat(250)])('Kafka refuses %s', (name) =>
    expect(found(named('one', name))).toEqual(['error invalid-topic-name']),
  );

  test('the longest resource names are too long for Kafka', () => {
    expect(found(topic({ name: 'a'.repeat(249) }))).toEqual([]);
    expect(found(topic({ name: 'a'.repeat(250) }))).toEqual(['error invalid-topic-name']);
  });

  test('two resources clash only where both manage a topic of one cluster', () => {
    expect(found(documents(topic(), named('b', 'orders', UNMANAGED)))).toEqual([]);
    expect(found(documents(topic(), named('b', 'orders', { cluster: 'other' })))).toEqual([]);
    expect(found(documents(named('a', '${T}'), named('b', '${T}')))).toEqual([]);
    expect(found({ 'dev/t.yaml': topic(), 'prod/t.yaml': topic() })).toEqual([]);
    expect(found({ 'dev/t.yaml': topic(), 'prod/t.yaml': named('b', 'orders') })).toEqual(['warning topic-conflict']);
    expect(found({ 'a.yaml': topic(), 'b.yaml': named('b', 'orders') })).toEqual(['error topic-conflict']);
  });
});

describe('replicas', () => {
  const [small, three] = [documents(main({ config: '' }), pool({ replicas: 1 })), topic({ spec: 'replicas: 3' })];

  test('are held against the nearest Kafka, and against none of several equally near', () => {
    expect(found({ 'dev/k.yaml': small, 'prod/k.yaml': CLUSTER, 'prod/t.yaml': three })).toEqual([]);
    expect(found({ 'dev/k.yaml': small, 'prod/k.yaml': CLUSTER, 'dev/t.yaml': three })).toEqual([
      'error topic-replicas-above-brokers',
    ]);
    expect(found({ 'a.yaml': CLUSTER, 'b.yaml': small, 't.yaml': three })).toEqual([]);
    expect(found(documents(main(), topic({ spec: 'replicas: 9' })))).toEqual([]);
  });

  test('below `min.insync.replicas` are a warning only while that stops writes', () => {
    const text = documents(
      OLD,
      topic({ version: 'v1beta2', spec: 'replicas: 1\n  config: { min.insync.replicas: 2 }' }),
    );
    expect(found(text, { strimzi: '0.39' })).toEqual(['warning min-isr-above-replicas']);
    expect(found(text, { strimzi: '0.45' })).toEqual(['info min-isr-above-replicas']);
  });
});

describe('config', () => {
  test.each([
    'retention.ms: " 1000 "',
    'preallocate: "TRUE"',
    'cleanup.policy: [compact, delete]',
    'cleanup.policy: ""',
    'retention.ms: "${MS}"',
    'retention.ms: null',
    'local.retention.ms: 9, retention.ms: 1',
  ])('%s passes', (entries) => expect(found(documents(CLUSTER, config(entries)))).toEqual([]));

  test.each([
    ['log.retention.ms: 5', '{ retention.ms: 5 }'],
    ['log.retention.hours: 1', 'retention.ms: 3600000'],
    ['retention.days: -1', 'retention.ms: -1'],
    ['message.max.bytes: 5', 'max.message.bytes: 5'],
    ['retension.ms: 5', 'retention.ms: 5'],
    ['replication.factor: 3', 'replicas: 3'],
    ['num.io.threads: 3, retention.ms: 5', '{ retention.ms: 5 }'],
  ])('%s is refused, and mended', (entries, mended) => {
    expect(found(config(entries))).toEqual(['error unknown-topic-config']);
    const text = fixed(study(config(entries)), 'unknown-topic-config');
    expect(text).toContain(mended);
    expect(errorsOf(study(text))).toEqual([]);
  });

  test.each([
    'segment.bytes: 10737418240',
    'retention.ms: -2',
    'retention: { ms: 1 }',
    'cleanup.policy: "[compact,delete]"',
    'min.compaction.lag.ms: 2, max.compaction.lag.ms: 1',
    'remote.storage.enable: true, cleanup.policy: compact',
    'remote.storage.enable: true, local.retention.ms: -1, retention.ms: 1',
  ])('%s is refused', (entries) => expect(found(config(entries))).toEqual(['error invalid-topic-config']));

  test('remote storage needs a Kafka with `tieredStorage`', () => {
    const tiered = config('remote.storage.enable: true');
    expect(found(documents(CLUSTER, tiered))).toEqual(['error invalid-topic-config']);
    expect(found(documents(main({ more: '    tieredStorage: { type: custom }\n' }), tiered))).toEqual([]);
  });

  test('only what every possible Kafka refuses is an error', () => {
    const old = config('message.format.version: "2.8"', 'v1beta2');
    expect(found(old)).toEqual(['info unknown-topic-config']);
    expect(found(old, { strimzi: '0.45' })).toEqual([]);
    expect(found(old, { strimzi: '0.51' })).toEqual(['error unknown-topic-config']);
    expect(found(config('brand.new.key: 1'), { strimzi: '1.0' })).toEqual(['error unknown-topic-config']);
    expect(found(config('brand.new.key: 1'), { strimzi: '1.2' })).toEqual(['warning unknown-topic-config']);
  });
});

test('an edit to one of many topics leaves the others as they are', () => {
  const many = Array.from({ length: 50 }, (_, at) => topic({ name: `t${at}` }));
  const engine = createEngine();
  const analyze = (last: string) =>
    engine.analyze({ files: { 'kafka.yaml': CLUSTER, 'topics.yaml': documents(...many, last) } }).report.topics;
  const [before, after] = [analyze(topic()), analyze(config('retention.ms: soon'))];
  expect(after.filter((item, at) => item !== before[at]).map(({ name }) => name)).toEqual(['orders']);
});
