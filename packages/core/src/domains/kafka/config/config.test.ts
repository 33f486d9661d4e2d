import { describe, expect, test } from 'vitest';
import { documents, kafka, pool, ZOOKEEPER } from '../../../model/samples.ts';
import { fixed, problemOf, study } from '../../../testing/index.ts';

const lines = (entries: string[]) => entries.map((entry) => `      ${entry}\n`).join('');
const config = (...entries: string[]) => `${kafka()}    config:\n${lines(entries)}`;
const withVersion = (version: string, ...entries: string[]) => `${config(...entries)}    version: ${version}\n`;
const found = (text: string, strimzi = '1.2') =>
  study(text, { strimzi })
    .report.problems.filter(({ area }) => area === 'config')
    .map(({ severity, code }) => `${severity} ${code}`);

describe('values', () => {
  test.each([
    'log.retention.hours: "168"',
    'log.retention.ms: 6.048e+08',
    'log.retention.ms: 9223372036854775807',
    'log.retention.bytes: -1',
    'auto.create.topics.enable: no',
    'log.cleanup.policy: compact, delete',
    'log.cleaner.min.cleanable.ratio: .5',
    'compression.gzip.level: -1',
    'group.consumer.migration.policy: Upgrade',
    'num.partitions: ${PARTITIONS}',
    'num.partitions: $(PARTITIONS)',
    'num.partitions:',
    'com.example.plugin.mode: fast',
    'unstable.api.versions.enable: true',
    'constructor: 1',
  ])('%s passes', (entry) => expect(found(config(entry))).toEqual([]));

  test.each([
    ['log.retention.hours: 7d', 'log.retention.hours: 168'],
    ['log.retention.bytes: 1Gi', 'log.retention.bytes: 1073741824'],
    ['log.retention.ms: "6.048e+08"', '604800000'],
    ['num.partitions: " 3"', 'num.partitions: 3'],
    ['auto.create.topics.enable: "False"', 'auto.create.topics.enable: false'],
    ['compression.type: none', 'uncompressed'],
    ['log.cleanup.policy: Compact', 'policy: compact'],
    ['log.cleanup.policy: [compact, delete]', 'compact,delete'],
    ['log: { retention: { hours: 1 } }', 'log.retention.hours: 1'],
    ['log.segment.bytes: 2147483648', undefined],
    ['log.retention.ms: 9223372036854775808', undefined],
    ['num.io.threads: 0', undefined],
    ['num.io.threads: 1.5', undefined],
    ['log.cleaner.min.cleanable.ratio: 50', undefined],
    ['compression.gzip.level: 0', undefined],
  ])('%s is refused', (entry, mended) => {
    const analysis = study(config(entry), { strimzi: '1.2' });
    expect(found(config(entry))).toEqual(['error invalid-broker-config']);
    expect(analysis.report.clusters[0].detail.blockedBy.map(({ code }) => code)).toContain('invalid-broker-config');
    if (mended) expect(fixed(analysis, 'invalid-broker-config')).toContain(mended);
    else expect(problemOf(analysis, 'invalid-broker-config').fixes).toEqual([]);
  });

  test('ranges follow the Kafka version, and an open version raises no error that only some would', () => {
    expect(found(withVersion('3.9.0', 'log.segment.bytes: 1024'), '0.47')).toEqual([]);
    expect(found(withVersion('4.0.0', 'log.segment.bytes: 1024'), '0.47')).toEqual(['error invalid-broker-config']);
    expect(found(withVersion('${V}', 'log.segment.bytes: 1024'), '0.47')).toEqual(['info invalid-broker-config']);
  });

  test('an empty or repeated item is refused from 0.51', () => {
    expect(found(config('ssl.cipher.suites: a,a'), '0.50')).toEqual([]);
    expect(found(config('ssl.cipher.suites: a,a'), '0.51')).toEqual(['error invalid-broker-config']);
  });

  test('a protocol version loses its zero without quotes, and cannot be ahead of Kafka', () => {
    const onZooKeeper = (value: string) =>
      `${kafka({ version: 'v1beta2' })}    version: 3.8.0\n    config:\n      inter.broker.protocol.version: ${value}\n${ZOOKEEPER}`;
    expect(found(onZooKeeper('3.8'), '0.45')).toEqual([]);
    expect(found(onZooKeeper('"3.9"'), '0.45')).toEqual(['error invalid-broker-config']);
    expect(fixed(study(onZooKeeper('3.0')), 'invalid-broker-config')).toContain('version: "3.0"');
  });
});

describe('keys', () => {
  test.each([
    ['SSL.keystore.location: x', '1.2', true],
    ['log.dir.failure.timeout.ms: soon', '1.2', true],
    ['ssl.protocol: TLSv1.3', '0.49', false],
    ['SSL.protocol: TLSv1.3', '1.2', true],
    ['broker.session.timeout.ms: 1', '0.47', true],
    ['broker.session.timeout.ms: 1', '0.48', false],
    ['cordoned.log.dirs: x', '1.1', false],
    ['cordoned.log.dirs: x', '1.2', true],
    ['listener.name.plain-9092.max.connections: 1', '0.50', true],
    ['listener.name.plain-9092.max.connections: 1', '0.51', false],
    ['listener.name.plain.max.connections: 1', '0.51', true],
    ['cruise.control.metrics.topic.auto.create.retries: 1', '1.2', false],
  ])('%s on %s: dropped is %s', (entry, strimzi, dropped) =>
    expect(found(config(entry), strimzi)).toEqual(dropped ? ['warning dropped-broker-config'] : []),
  );

  test.each([
    ['min.in.sync.replicas', 'min.insync.replicas'],
    ['LOG_RETENTION_HOURS', 'log.retention.hours'],
    ['max.message.bytes', 'message.max.bytes'],
  ])('%s is taken for %s', (key, meant) =>
    expect(fixed(study(config(`${key}: 1`)), 'unknown-broker-config')).toContain(`${meant}: 1`),
  );

  test('a provider’s name is reserved from the release that adds it', () => {
    const text = config('config.providers: env,strimzisecrets');
    expect(found(text, '0.48')).toEqual([]);
    expect(found(text, '0.49')).toEqual(['error reserved-config-provider']);
  });
});

describe('replication', () => {
  const factors = ['default.replication.factor: 3', 'min.insync.replicas: 2', 'offsets.topic.replication.factor: 2'];

  test('only brokers count', () => {
    const pools = [pool({ roles: 'broker', replicas: 2 }), pool({ name: 'quorum', roles: 'controller' })];
    expect(found(documents(config(...factors), ...pools))).toEqual(['error replication-above-brokers']);
  });

  test('brokers that the files do not show are not counted', () => {
    const small = pool({ replicas: 1 });
    expect(found(config('default.replication.factor: 5'))).toEqual([]);
    expect(found(documents(config(...factors), pool({ roles: 'controller' })))).toEqual([]);
    expect(found(documents(config(...factors), small.replace('replicas: 1', 'replicas: ${N}')))).toEqual([]);
    expect(found(documents(config(...factors), small, pool({ name: 'more', cluster: '${CLUSTER}' })))).toEqual([]);
  });

  test('a fragment is judged only on what it holds', () => {
    const fragment = (entry: string) => `kafka:\n  replicas: 2\n  config:\n    ${entry}\n`;
    expect(found(fragment('min.insync.replicas: 2'))).toEqual([]);
    expect(found(fragment('default.replication.factor: 3'))).toEqual(['error replication-above-brokers']);
  });

  test('a minimum above a factor is a warning only while it stops writes', () => {
    expect(found(withVersion('3.6.1', 'min.insync.replicas: 2'), '0.40')).toEqual(['warning min-isr-above-replicas']);
    expect(found(withVersion('3.7.0', 'min.insync.replicas: 2'), '0.40')).toEqual(['info min-isr-above-replicas']);
  });
});

test('a lone broker with no `config` hears that no consumer group will work, and gets no other advice', () => {
  expect(found(documents(kafka(), pool({ replicas: 1 })))).toEqual(['info offsets-topic-needs-brokers']);
  expect(found(documents(kafka(), pool({ replicas: 3 })))).toEqual([]);
});
