import { describe, expect, test } from 'vitest';
import { documents, kafka, operator, pool, topic, ZOOKEEPER } from '../../model/samples.ts';
import { fixed, problemOf, study } from '../../testing/index.ts';
import {
  bridge,
  client,
  connect,
  connector,
  MOUNT,
  mirror,
  rebalance,
  SCRAM,
  TRUST,
  WITH_CONNECTORS,
} from './samples.ts';

const SERVERS = 'main-kafka-bootstrap:9092';

/** All but the note that the sample Kafka has no pools. */
const found = (sample, settings = {}) =>
  study(sample, settings)
    .report.problems.filter(({ area }) => ['client', 'schema', 'internal'].includes(area))
    .map(({ severity, code }) => `${severity} ${code}`);

const listening = (rest: string) => kafka({ listener: `{ name: apps, port: 9092, ${rest} }` });
const placed = (text: string, namespace: string) =>
  text.replace('metadata:\n', `metadata:\n  namespace: ${namespace}\n`);

describe('versions and names', () => {
  const old = (kind: string, version = 'v1beta2') => client(kind, 'replicas: 1', { version });

  test.each([
    [old('KafkaBridge'), '0.45', []],
    [old('KafkaBridge'), '0.51', ['info api-version-deprecated']],
    [old('KafkaBridge'), '1.0', ['error api-version-not-served']],
    [old('KafkaBridge'), 'auto', []],
    [old('KafkaBridge', 'v1'), '0.48', ['error api-version-not-served']],
    [old('KafkaBridge', 'v1alpha1'), 'auto', ['error api-version-not-served']],
    [old('KafkaBridge', '${VERSION}'), '1.2', []],
    [old('KafkaMirrorMaker'), '0.45', []],
    [old('KafkaMirrorMaker'), 'auto', []],
    [old('KafkaMirrorMaker'), '0.46', ['error kind-removed']],
    [old('KafkaConnectS2I'), 'auto', ['error kind-removed']],
    [old('KafkaConnect').replace('kafka.strimzi.io', 'aiven.io'), '1.2', []],
    [old('KafkaConnect', 'v1').replace('strimzi', 'strimzy'), '1.2', ['error api-version-not-served']],
    [documents(kafka(), old('KafkaBridge')), 'auto', ['info api-version-deprecated']],
  ])('case %#', (text, strimzi, expected) => expect(found(text, { strimzi })).toEqual(expected));

  test('a name must suit Kubernetes, and leave room for its Service', () => {
    expect(found(connect('', { name: 'My_Pipes' }))).toEqual(['error invalid-name']);
    expect(found(connect('', { name: 'a'.repeat(51) }))).toEqual([]);
    expect(found(connect('', { name: 'a'.repeat(52) }))).toEqual(['error client-service-name']);
  });

  test('an annotation that lacks its quotes is one mistake', () => {
    const text = documents(connect('', WITH_CONNECTORS).replace('"true"', 'true'), connector());
    expect(found(text)).toEqual([expect.stringMatching(/^error (?!connector)/)]);
  });

  test('they count as partly checked', () => {
    const { detail } = study(documents(connect(), connect().replace('kafka.strimzi.io', 'aiven.io'))).report;
    expect(detail).toMatchObject({ checked: {}, partlyChecked: { KafkaConnect: 1 }, unchecked: { KafkaConnect: 1 } });
  });
});

describe('a connection', () => {
  const [TLS, AUTH, PORT] = ['client-tls-mismatch', 'client-authentication-mismatch', 'bootstrap-no-listener'];
  const CERTIFICATE = 'authentication: { type: tls, certificateAndKey: { secretName: a, certificate: b, key: c } }';
  const INGRESS = 'type: ingress, tls: true, configuration: { bootstrap: { host: k.example.com } }';
  const OWN = 'configuration: { brokerCertChainAndKey: { secretName: a, certificate: b, key: c } }';
  const internal = (rest: string) => `type: internal, ${rest}`;

  test.each([
    [internal('tls: false'), SERVERS, '', []],
    [internal('tls: false'), 'PLAINTEXT://main-kafka-brokers.kafka.svc.cluster.local:9092', '', []],
    [internal('tls: false'), 'main-kafka-bootstrap', '', [PORT]],
    [internal('tls: false'), `${SERVERS}, main-kafka-bootstrap:9093`, '', [PORT]],
    [internal('tls: false'), 'main-kafka-bootstrap.example.com:9093', '', []],
    [internal('tls: false'), 'other-kafka-bootstrap:9093', '', []],
    [internal('tls: false'), 'main-kafka-bootstrap:${PORT}', '', []],
    [internal('tls: false'), SERVERS, TRUST, [TLS]],
    [internal('tls: false'), SERVERS, SCRAM, [AUTH]],
    [internal('tls: "${TLS}"'), SERVERS, TRUST, []],
    [internal('tls: true'), SERVERS, 'tls: {}', [TLS]],
    [internal('tls: true'), SERVERS, TRUST.replace('cluster-ca', 'clients-ca'), [TLS]],
    [internal('tls: true'), SERVERS, TRUST + CERTIFICATE, []],
    [internal(`tls: true, ${OWN}`), SERVERS, 'tls: {}', []],
    [internal('tls: true, authentication: { type: tls }'), SERVERS, TRUST + SCRAM, [AUTH]],
    [internal('tls: true, authentication: { type: tls }'), SERVERS, '', [TLS, AUTH]],
    [internal('tls: false, authentication: { type: scram-sha-512 }'), SERVERS, SCRAM.replace('512', '256'), [AUTH]],
    [internal('tls: false, authentication: { type: scram-sha-512 }'), SERVERS, 'authentication: { type: custom }', []],
    [internal('tls: false, authentication: { type: custom, sasl: true }'), SERVERS, SCRAM, []],
    ['type: cluster-ip, tls: false', SERVERS, '', [PORT]],
    ['type: cluster-ip, tls: false', 'main-kafka-apps-bootstrap:9092', '', []],
    ['type: "${TYPE}", tls: false', SERVERS, '', []],
    [INGRESS, 'k.example.com:443', '', [TLS]],
    [INGRESS, 'k.example.com:8443', '', []],
  ])('to { %s } at %s, case %#', (listener, servers, rest, codes) => {
    expect(found(documents(listening(listener), bridge(servers, rest)))).toEqual(
      codes.map((code) => `warning ${code}`),
    );
  });

  test('the fix names the Service that has the port', () => {
    const analysis = study(documents(listening('type: nodeport, tls: false'), bridge('main-kafka-bootstrap.a:9092')));
    expect(fixed(analysis, PORT)).toContain('bootstrapServers: main-kafka-apps-bootstrap.a.svc:9092');
  });

  test('a Kafka of another namespace is not judged, and a Service may lead to it', () => {
    const secure = placed(listening(internal('tls: true')), 'streams');
    expect(found(documents(secure, bridge('main-kafka-bootstrap.other:9092')))).toEqual([]);
    const alias = 'apiVersion: v1\nkind: Service\nmetadata: { name: main-kafka-bootstrap, namespace: web }\n';
    expect(found(documents(secure, placed(bridge(), 'web'), alias))).toEqual([]);
  });

  test('of namesakes the nearest count, and one that fits is enough', () => {
    const kafkas = { 'a/kafka.yaml': kafka(), 'b/kafka.yaml': listening(internal('tls: true')) };
    expect(found({ ...kafkas, 'c/bridge.yaml': bridge() })).toEqual([]);
    const apart = { 'a.yaml': kafka(), 'c/b/kafka.yaml': kafkas['b/kafka.yaml'], 'c/d/bridge.yaml': bridge() };
    expect(found(apart)).not.toContain(`warning ${TLS}`);
    expect(found({ ...kafkas, 'b/bridge.yaml': bridge() })).toEqual([`warning ${TLS}`]);
  });

  test('each end of a mirror is judged, in either API version', () => {
    const secure = listening(internal('tls: true'));
    const ends = (source: string) =>
      client(
        'KafkaMirrorMaker2',
        `target: { alias: a, bootstrapServers: "main-kafka-bootstrap.b:9092" }\nmirrors:\n  - source: { alias: b, bootstrapServers: "${source}" }`,
      );
    expect(found(documents(secure, mirror({ east: SERVERS })))).toContain(`warning ${TLS}`);
    expect(found(documents(secure, ends('x.example.com:9092')))).toEqual([`warning ${TLS}`]);
    expect(found(documents(secure, ends('main-kafka-bootstrap.a:9092')))).toEqual([]);
  });
});

describe('connectors', () => {
  const switched = (value: string) => connect('', WITH_CONNECTORS).replace('"true"', value);
  const ASTRAY = ['warning connector-without-connect'];

  test.each([
    [[switched('"TRUE"'), connector()], []],
    [[switched('"${ON}"'), connector()], []],
    [[switched('enabled'), connector(), connector().replace('archive', 'b')], ['error connector-resources-off']],
    [[connect()], []],
    [[connector()], []],
    [[connector('"${CONNECT}"'), switched('"true"')], []],
    [[connector('other'), switched('"true"')], ASTRAY],
    [[connector('other'), switched('"true"'), 'kind: KafkaConnect\nspec: [\n'], []],
    [[connector('main'), kafka()], ASTRAY],
    [[connector().replace(/ {2}labels:\n.*\n/, '')], ASTRAY],
    [[placed(connector(), 'a'), placed(switched('"true"'), 'b')], ASTRAY],
    [[connector(), placed(switched('"true"'), 'b')], []],
    [[rebalance()], []],
  ])('case %#', (texts, expected) => expect(found(documents(...texts))).toEqual(expected));
});

describe('Connect clusters', () => {
  const SHARED = 'connect-identity-shared';
  const old = (name: string, rest = '', servers = SERVERS) =>
    client('KafkaConnect', `bootstrapServers: ${servers}\n${rest}`, { name, version: 'v1beta2' });

  test('only what is shared is named', () => {
    const { message } = problemOf(study(documents(old('a'), old('b', 'config: { group.id: b }'))), SHARED);
    expect(message).toContain('`connect-cluster-configs`');
    expect(message).not.toContain('group');
  });

  test('two listeners of one Kafka are one Kafka', () => {
    expect(found(documents(old('a'), old('b', '', 'main-kafka-edge-bootstrap:9094')))).toEqual([`warning ${SHARED}`]);
  });

  test('other Kafkas, alternatives and stopped clusters share nothing', () => {
    expect(found(documents(old('a'), old('b', '', 'other-kafka-bootstrap:9092')))).toEqual([]);
    expect(found(documents(placed(old('a'), 'x'), placed(old('b'), 'z')))).toEqual([]);
    expect(found(documents(old('a'), old('a')))).toEqual([]);
    expect(found({ 'one/a.yaml': old('a'), 'two/b.yaml': old('b') })).toEqual([]);
    expect(found(documents(old('a'), old('b', 'replicas: 0')))).toEqual([]);
  });
});

describe('a mirror whose target is not the Connect cluster', () => {
  const severityOf = (text: string, strimzi: string) =>
    study(text, { strimzi }).report.problems.find(({ area }) => area === 'client')?.severity;

  test.each([
    ['0.40', 'warning', undefined],
    ['0.41', 'error', 'error'],
    ['0.43', 'error', 'error'],
    ['0.44', 'error', undefined],
    ['0.48', 'error', undefined],
    ['0.49', 'error', 'error'],
    ['auto', 'warning', undefined],
  ])('on %s: %s, and with the same servers: %s', (strimzi, apart, same) => {
    expect(severityOf(mirror({ home: 'east' }), strimzi)).toBe(apart);
    expect(severityOf(mirror({ home: 'east', east: 'west.example.com:9092' }), strimzi)).toBe(same);
  });

  test('only 0.49 to 0.51 refuse a repeated alias', () => {
    const text = mirror({ source: 'west' });
    expect(['0.48', '0.49', 'auto'].map((strimzi) => severityOf(text, strimzi))).toEqual([
      undefined,
      'error',
      undefined,
    ]);
  });
});

test('an old resource is judged by the release of the Kafka beside it', () => {
  const old = client('KafkaBridge', 'replicas: 1', { version: 'v1alpha1' });
  const zookeeper = kafka({ version: 'v1beta2' }) + ZOOKEEPER;
  const message = (...texts) => problemOf(study(documents(...texts, old)), 'api-version-not-served').message;
  expect(message(zookeeper)).toMatch(/^Strimzi 0\.45 .* Use `kafka.strimzi.io\/v1beta2`\.$/);
  expect(message(zookeeper, kafka({ name: 'new' }))).toMatch(/^Strimzi 0\.51 /);
});

describe('the topics of Connect workers', () => {
  const CODE = 'connect-storage-above-brokers';
  const small = documents(kafka(), pool({ replicas: 2 }));
  const factors = (value) =>
    `config:\n${['config', 'offset', 'status'].map((store) => `  ${store}.storage.replication.factor: ${value}\n`).join('')}`;
  const declared = ['configs', 'offsets', 'status'].map((name) => topic({ name: `pipes-${name}` }));
  const home = mirror().replace('west.example.com:9092', SERVERS);

  test.each([
    ['the default', documents(small, connect()), true],
    ['a written factor', documents(kafka(), pool(), connect(factors(4))), true],
    ['a mirror’s own cluster', documents(small, home), true],
    ['a mirror’s source', documents(small, mirror({ east: SERVERS })), false],
    ['a factor that fits', documents(small, connect(factors(2))), false],
    ['the brokers’ default', documents(small, connect(factors(-1))), false],
    ['a placeholder', documents(small, connect(factors('${FACTOR}'))), false],
    ['declared topics', documents(small, connect(), ...declared), false],
    ['brokers that the files do not show', documents(kafka(), connect()), false],
    ['a larger namesake', { 'a/k.yaml': small, 'b/k.yaml': documents(kafka(), pool()), 'c/c.yaml': connect() }, false],
  ])('%s', (_, sample, isRaised) => expect(found(sample).includes(`warning ${CODE}`)).toBe(isRaised));

  test('the fix changes only the factors that are too high', () => {
    const text = documents(small, connect('config:\n  offset.storage.replication.factor: 2'));
    expect(fixed(study(text), CODE)).toBe(
      `${text}    config.storage.replication.factor: -1\n    status.storage.replication.factor: -1\n`,
    );
  });
});

test.each([
  ['bootstrap.servers', 'auto', true],
  ['SASL.mechanism', '0.51', true],
  ['ssl.cipher.suites', '1.2', false],
  ['producer.sasl.mechanism', '1.2', false],
  ['group.id', '1.0', true],
  ['group.id', '0.51', false],
  ['group.id', 'auto', false],
])('a worker’s %s on %s is dropped: %s', (key, strimzi, isDropped) => {
  expect(found(connect(`config:\n  ${key}: x`), { strimzi })).toEqual(
    isDropped ? ['warning dropped-connect-config'] : [],
  );
});

test.each([
  ['0.43.0', true],
  ['0.45.0', true],
  ['0.45.1', false],
  ['0.46.0', false],
])('a mirror’s mounts are doubled by %s: %s', (tag, isDoubled) => {
  expect(found(documents(operator(tag, ''), mirror() + MOUNT)).includes('error mirror-mounts-twice')).toBe(isDoubled);
});
