import { describe, expect, test } from 'vitest';
import { parseQuantity } from '../../../model/releases/fields/quantity.ts';
import { documents, kafka, operator, pool, ZOOKEEPER } from '../../../model/samples.ts';
import { fixed, study } from '../../../testing/index.ts';
import { CLAIM, inKafka, inPool, inSpec, withListener, withStorage } from './rules/samples.ts';

const QUIET = [
  'api-version-deprecated',
  'deprecated-field',
  'no-node-pools',
  'offsets-topic-needs-brokers',
  'ingress-deprecated',
  'duplicate-resource',
];

/** Each problem as its severity and code. */
const found = (text, strimzi = 'auto') =>
  study(text, { strimzi })
    .report.problems.filter(({ code }) => !QUIET.includes(code))
    .map(({ severity, code }) => `${severity} ${code}`);

const cases = (rows) =>
  test.each(rows.map(([name, text, expected, strimzi]) => ({ name, text, expected, strimzi })))(
    '$name',
    ({ text, expected, strimzi }) => expect(found(text, strimzi)).toEqual(expected),
  );

const OLD = { version: 'v1beta2' };
const POOLED = { ...OLD, annotations: { 'strimzi.io/node-pools': 'enabled', 'strimzi.io/kraft': 'enabled' } };
const HIDDEN = '${VALUE}';
const classic = (storage = CLAIM, zookeeper = ZOOKEEPER, name = 'main') =>
  `${kafka({ ...OLD, name })}    replicas: 3\n    storage: ${storage}\n${zookeeper}`;
const edge = (type, configuration, name = 'edge') =>
  withListener(`{ name: ${name}, port: 9094, type: ${type}, tls: true, configuration: { ${configuration} } }`);

test.each([
  ['1Gi', 2 ** 30],
  ['1100m', 1.1],
  ['1.5k', 1500],
  ['12e3', 12_000],
  ['2E', 2e18],
  ['1K', undefined],
  ['100GB', undefined],
  ['', undefined],
])('the quantity %j', (text, amount) => expect(parseQuantity(text)).toBe(amount));

describe('storage', () =>
  cases([
    ['a pool without its Kafka', pool().replace('ephemeral', 'persistent-claim'), ['error claim-without-size']],
    ['brokers without pools', classic('{ type: persistent-claim }'), ['error claim-without-size']],
    ['ZooKeeper', classic(CLAIM, ZOOKEEPER.replace('ephemeral', 'persistent-claim')), ['error claim-without-size']],
    [
      'a claim in a jbod',
      withStorage('{ type: jbod, volumes: [{ id: 0, type: persistent-claim }] }'),
      ['error claim-without-size'],
    ],
    ['a size of zero', withStorage(CLAIM.replace('100', '0')), ['error invalid-claim-size']],
    ['a hidden size', withStorage(CLAIM.replace('100Gi', `"${HIDDEN}"`)), []],
    ['an empty jbod', withStorage('{ type: jbod, volumes: [] }'), ['error invalid-jbod-volumes']],
    [
      'a volume with no id',
      withStorage('{ type: jbod, volumes: [{ type: ephemeral }] }'),
      ['error invalid-jbod-volumes'],
    ],
    ['a fragment that leaves the size out', 'kafka:\n  storage: { type: persistent-claim }\n', [], '0.45'],
    [
      'a fragment that holds a bad size',
      'kafka:\n  storage: { type: persistent-claim, size: 1GB }\n',
      ['error invalid-claim-size'],
      '0.45',
    ],
    [
      'storage that pools replace',
      documents(`${kafka(POOLED)}    storage: { type: persistent-claim }\n`, pool(OLD)),
      ['info ignored-with-node-pools'],
      '0.45',
    ],
    [
      'a pool that its cluster ignores',
      documents(classic(), pool(OLD).replace('ephemeral', 'persistent-claim')),
      ['warning stray-node-pool'],
    ],
    ['two ZooKeeper nodes', classic(CLAIM, ZOOKEEPER.replace('3', '2')), ['info even-quorum']],
    [
      'controllers of two pools that add up',
      documents(kafka(), pool({ replicas: 2 }), pool({ name: 'b', replicas: 1 })),
      [],
    ],
  ]));

describe('resources', () => {
  const zero = (version) =>
    documents(`${kafka({ version })}  kafkaExporter:\n    resources: { limits: { cpu: 0 } }\n`, pool({ version }));
  const shared = `${kafka(OLD)}    resources: { requests: { cpu: 2 }, limits: { cpu: 1500m } }\n`;
  cases([
    ['equal amounts in two units', inPool('resources: { requests: { cpu: 1100m }, limits: { cpu: "1.1" } }'), []],
    ['a hidden limit', inPool(`resources: { requests: { cpu: 2 }, limits: { cpu: "${HIDDEN}" } }`), []],
    ['zero for a component, from 1.0', zero('v1'), ['error invalid-resources']],
    ['zero for a component, before', zero('v1beta2'), []],
    [
      'a fault that two pools inherit',
      documents(shared, pool(OLD), pool({ ...OLD, name: 'b', roles: 'broker' })),
      ['error invalid-resources'],
    ],
  ]);

  test.each([
    ['kafkaExporter', '1.2', 0, 0],
    ['cruiseControl', '1.0', 0, 0],
    ['cruiseControl', '1.2', 0, 1],
  ])('an error in %s on %s leaves the brokers running', (key, strimzi, cluster, users) => {
    const { report } = study(inSpec(`${key}:\n    resources: { limits: { cpu: 0 } }`), { strimzi });
    const { blockedBy, entityOperatorBlockedBy } = report.clusters[0].detail;
    expect(report.problems.map(({ code }) => code)).toEqual(['invalid-resources']);
    expect([blockedBy.length, entityOperatorBlockedBy.length]).toEqual([cluster, users]);
  });
});

describe('templates', () => {
  const split = documents(
    `${kafka(OLD)}    template:\n      pod:\n        volumes: [{ name: keys, emptyDir: {} }]\n`,
    `${pool(OLD)}  template:\n    kafkaContainer:\n      volumeMounts: [{ name: keys, mountPath: /mnt/keys }]\n`,
  );
  const metadata = (key, entry) => inKafka(`template:\n      ${key}:\n        metadata: { ${entry} }`);
  const heap = (more) =>
    inPool(`template:\n    kafkaContainer:\n      env: [{ name: KAFKA_HEAP_OPTS, value: -Xmx1g }]${more}`);
  cases([
    ['a pool’s template replaces the Kafka’s', split, ['warning template-mount-without-volume'], '0.48'],
    ['later it is merged with it', split, [], '0.49'],
    [
      'a mount of the operator’s own volume',
      inPool('template:\n    kafkaContainer:\n      volumeMounts: [{ name: data, mountPath: /mnt/d }]'),
      [],
    ],
    [
      'a volume name with capitals',
      inPool('template:\n    pod:\n      volumes: [{ name: Keys, emptyDir: {} }]'),
      ['error invalid-extra-volume'],
    ],
    [
      'an init container that is not made',
      inPool('template:\n    initContainer:\n      volumeMounts: [{ name: a, mountPath: /a }]'),
      [],
    ],
    ['a pod annotation', metadata('pod', 'annotations: { strimzi.io/a: b }'), ['error reserved-strimzi-key']],
    [
      'the cluster label on a pod',
      metadata('pod', 'labels: { strimzi.io/cluster: main }'),
      ['error reserved-strimzi-key'],
    ],
    ['the cluster label on a ServiceAccount', metadata('serviceAccount', 'labels: { strimzi.io/cluster: main }'), []],
    ['a template of Routes that are not made', metadata('perPodRoute', 'labels: { strimzi.io/a: b }'), []],
    ['a heap variable where the operator sets none', heap('\n  resources: { limits: { memory: 2Gi } }'), []],
  ]);
});

describe('names and hosts', () => {
  const sized = (length) => documents(kafka({ name: 'a'.repeat(length) }), pool({ cluster: 'a'.repeat(length) }));
  const ingress = (host, template = 'k{nodeId}.test') =>
    edge('ingress', `bootstrap: { host: "${host}" }, hostTemplate: "${template}"`);
  const long = (replicas) => documents(kafka(), pool({ name: 'p'.repeat(56), replicas }));
  cases([
    ['the longest cluster name', sized(47), []],
    ['one more', sized(48), ['error invalid-generated-name']],
    ['the same with ZooKeeper', classic(CLAIM, ZOOKEEPER, 'a'.repeat(47)), ['error invalid-generated-name']],
    ['a leading digit', documents(kafka({ name: '1a' }), pool({ cluster: '1a' })), ['error invalid-generated-name']],
    ['a hidden name', documents(kafka({ name: `a.${HIDDEN}` }), pool({ cluster: `a.${HIDDEN}` })), []],
    ['pods up to node 8', long(9), []],
    ['pods up to node 10', long(11), ['error invalid-generated-name']],
    ['a dot in a pool without its Kafka', pool({ name: 'a.b' }), ['error invalid-generated-name']],
    ['`prometheus` without metrics', edge('internal', '', 'prometheus'), []],
    ['`ctrlplane` on nodes with both roles', edge('nodeport', '', 'ctrlplane'), ['error port-name-taken']],
    [
      '`clients` beside `plain`',
      `${kafka()}      - { name: clients, port: 9094, type: internal, tls: false }\n`,
      ['error port-name-taken'],
    ],
    ['an IP address for an Ingress', ingress('10.0.0.1'), ['error invalid-exposed-host']],
    ['capitals in a template, once', ingress('k.test', 'K{nodeId}.test'), ['error invalid-exposed-host']],
    ['a port in a template, once', ingress('k.test', 'k{nodeId}.test:443'), ['error invalid-host']],
    ['a hidden host', ingress(`K.${HIDDEN}`), []],
    [
      'addresses and wildcards as alternative names',
      edge('loadbalancer', 'bootstrap: { alternativeNames: [10.0.0.1, "::1", "*.A.test"] }'),
      [],
    ],
  ]);

  test('the fix of a host keeps its variable', () => {
    expect(fixed(study(ingress('k.test', 'K{nodeId}.Test')), 'invalid-exposed-host')).toContain('"k{nodeId}.test"');
  });
});

describe('OAuth', () => {
  const listener = (entries) =>
    `{ name: a, port: 9094, type: internal, tls: true, authentication: { type: oauth, ${entries} } }`;
  const JWKS = 'validIssuerUri: i, jwksEndpointUri: j';
  const INTROSPECTION =
    'validIssuerUri: i, introspectionEndpointUri: j, clientId: c, clientSecret: { secretName: s, key: k }';
  test.each([
    [JWKS, 0],
    [INTROSPECTION, 0],
    ['checkIssuer: false, jwksEndpointUri: j', 0],
    [`checkIssuer: "${HIDDEN}", jwksEndpointUri: j`, 0],
    ['validIssuerUri: i', 1],
    [`${JWKS}, enableOauthBearer: false`, 1],
    [`${JWKS}, enableOauthBearer: false, enablePlain: true`, 0],
    [`${JWKS}, checkAudience: true`, 1],
    [`${JWKS}, userInfoEndpointUri: u, validTokenType: t`, 2],
    [`${JWKS}, jwksRefreshSeconds: 300`, 0],
    [`${JWKS}, jwksRefreshSeconds: 301`, 1],
    [`${JWKS}, jwksExpirySeconds: 359`, 1],
    [`${JWKS}, jwksRefreshSeconds: 900, jwksExpirySeconds: "${HIDDEN}"`, 0],
    [`${JWKS}, accessTokenIsJwt: false`, 1],
    [`${JWKS}, readTimeoutSeconds: 0`, 1],
    [`${INTROSPECTION}, checkAccessTokenType: false`, 1],
    [`${INTROSPECTION}, jwksMinRefreshPauseSeconds: 0`, 1],
    ['validIssuerUri: i, introspectionEndpointUri: j', 2],
  ])('%s', (entries, errors) => {
    expect(found(withListener(listener(entries), 'v1beta2'))).toEqual(
      Array(errors).fill('error invalid-oauth-listener'),
    );
  });

  test('a fragment is not asked for what it leaves out', () => {
    expect(found(`- ${listener('clientId: c')}\n`, '0.45')).toEqual([]);
  });
});

describe('components', () => {
  const topic = (entries) => documents(`${kafka()}    config: { ${entries} }\n  cruiseControl: {}\n`, pool());
  const KEY = 'cruise.control.metrics.topic';
  const logging = inKafka('logging: { type: external, valueFrom: { configMapKeyRef: { name: logs, key: a } } }');
  const map = (data, more = '') =>
    `apiVersion: v1\nkind: ConfigMap\nmetadata: { name: logs${more} }\ndata: { ${data} }\n`;
  const during = (cron) => inSpec(`maintenanceTimeWindows: ["${cron}"]`);
  cases([
    ['Cruise Control, with the pools elsewhere', `${kafka()}  cruiseControl: {}\n`, []],
    [
      'controllers do not count',
      documents(
        `${kafka()}  cruiseControl: {}\n`,
        pool({ roles: 'controller' }),
        pool({ name: 'b', roles: 'broker', replicas: 1 }).replace('{ type: ephemeral }', CLAIM),
      ),
      ['error cruise-control-needs-brokers'],
    ],
    ['external logging with no source', inKafka('logging: { type: external }'), ['error incomplete-reference']],
    ['a hidden source', inKafka(`logging: { type: external, valueFrom: "${HIDDEN}" }`), []],
    ['a ConfigMap in another namespace', documents(logging, map('b: c', ', namespace: other')), []],
    ['a namesake that has the key', { 'a.yaml': documents(logging, map('b: c')), 'b.yaml': map('a: c') }, []],
    ['a ConfigMap that is a stub', documents(logging, map('')), []],
    ['both days', during('* * 2 * * *'), ['warning unusable-maintenance-window']],
    ['Sunday as 0', during('* * 2 ? * 0'), ['warning unusable-maintenance-window']],
    ['one second', during('0 0 2 ? * SUN'), ['info unusable-maintenance-window']],
    ['lists, steps and a year', during('* */5 22-2 ? * MON,6L 2030'), []],
  ]);

  test.each([
    [`${KEY}.replication.factor: 3, ${KEY}.min.insync.replicas: 3`, false],
    [`${KEY}.replication.factor: "4"`, true],
    [`${KEY}.min.insync.replicas: 2`, true],
    [`${KEY}.min.insync.replicas: 2, default.replication.factor: 3`, false],
    [`${KEY}.min.insync.replicas: 2, default.replication.factor: "${HIDDEN}"`, false],
    [`${KEY}.num.partitions: many`, true],
  ])('the metrics topic with %s', (entries, refused) => {
    expect(found(topic(entries)).includes('error cruise-control-needs-brokers')).toBe(refused);
  });
});

describe('between resources', () => {
  const tracked = withStorage(CLAIM).replace('  labels:\n', '  labels:\n    argocd.argoproj.io/instance: kafka\n');
  const excluding = (pattern) =>
    `${operator('1.2.0', '')}            - { name: STRIMZI_LABELS_EXCLUSION_PATTERN, value: "${pattern}" }\n`;
  const protection =
    '  template:\n    persistentVolumeClaim:\n      metadata:\n        annotations: { argocd.argoproj.io/sync-options: Prune=false }\n';
  const cluster = (name) => documents(kafka({ name }), pool({ cluster: name }));
  const labelFindings = (text) => found(text).filter((one) => /argo|reserved/.test(one));

  test.each([
    ['no operator in the files', tracked, ['info claims-tracked-by-argo']],
    ['a pattern that misses the label', documents(tracked, excluding('argocd')), ['warning claims-tracked-by-argo']],
    ['a pattern that drops it', documents(tracked, excluding('argocd.*')), []],
    ['a hidden pattern', documents(tracked, excluding(HIDDEN)), []],
    ['claims that are not pruned', documents(tracked + protection, excluding('')), []],
    [
      'a reserved label that is dropped first',
      documents(tracked.replace('argocd.argoproj', 'strimzi'), excluding('strimzi.io/i.*')),
      [],
    ],
  ])('%s', (_, text, expected) => expect(labelFindings(text)).toEqual(expected));

  cases([
    ['one pool name in one folder', { 'a.yaml': cluster('a'), 'b.yaml': cluster('b') }, ['warning pool-name-shared']],
    ['in folders with no namespace', { 'a/k.yaml': cluster('a'), 'b/k.yaml': cluster('b') }, ['info pool-name-shared']],
    ['alternatives of one cluster', { 'a.yaml': cluster('a'), 'b.yaml': cluster('a') }, []],
  ]);
});
