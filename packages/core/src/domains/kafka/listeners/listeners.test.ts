import { describe, expect, test } from 'vitest';
import { documents, kafka, pool } from '../../../model/samples.ts';
import { addressesOf, clusterWith, listenerWith } from '../../../testing/clusters.ts';
import { codesOf, fixed, problemOf, study, textAt } from '../../../testing/index.ts';
import { listenerCsv, listenerMarkdown } from '../cluster/listener-summary.ts';
import { portLanes } from '../cluster/port-lanes.ts';
import { isHost } from './hosts.ts';

const listenerOf = ({ report }) => report.clusters[0].listeners[0];

test.each([
  ['internal', '', 'main-kafka-bootstrap.default.svc:9094', 'main-nodes-1.main-kafka-brokers.default.svc:9094'],
  [
    'cluster-ip',
    'useServiceDnsDomain: true',
    'main-kafka-edge-bootstrap.default.svc.cluster.local:9094',
    'main-nodes-edge-1.default.svc.cluster.local:9094',
  ],
  ['loadbalancer', '', 'null:9094', 'null:9094'],
  ['nodeport', 'bootstrap: { nodePort: 32000 }', 'null:32000', 'null:null'],
  ['route', '', 'null:443', 'null:443'],
  ['ingress', 'bootstrap: { host: k.test }\nhostTemplate: "{nodePodName}.test"', 'k.test:443', 'main-nodes-1.test:443'],
  [
    'tlsroute',
    'bootstrap: { host: k.test }\nhostTemplate: k{nodeId}.test\nparentRefs: [{ name: g }]',
    'k.test:443',
    'k1.test:443',
  ],
])('%s has its default addresses', (type, configuration, start, broker) => {
  const analysis = study(clusterWith(type, configuration));
  const { bootstrap } = listenerOf(analysis);
  expect([`${bootstrap.host}:${bootstrap.port}`, addressesOf(analysis)[1]]).toEqual([start, `1 ${broker}`]);
  expect(analysis.report.problems.filter(({ severity }) => severity !== 'info')).toEqual([]);
});

test('each value points at the text that decided it', () => {
  const analysis = study(
    clusterWith(
      'loadbalancer',
      'advertisedPortTemplate: 9000 + {nodeId}\nbrokers: [{ broker: 1, advertisedPort: 7777 }]',
    ),
  );
  const [first, second] = listenerOf(analysis).brokers;
  expect([first.portSource, textAt(analysis, first.detail.port.span)]).toEqual(['template', '9000 + {nodeId}']);
  expect([second.portSource, textAt(analysis, second.detail.port.span)]).toEqual(['override', '7777']);
  expect([first.hostSource, first.detail.host.assignedBy]).toEqual(['runtime', 'the load balancer provider']);
});

test('the listener `external` on 9094 keeps the old Service names', () => {
  const analysis = study(clusterWith('cluster-ip').replace('name: edge', 'name: external'));
  expect(listenerOf(analysis).brokers[0].detail.service).toBe('main-nodes-0');
  expect(listenerOf(analysis).detail.bootstrapService).toBe('main-kafka-external-bootstrap');
});

test('a placeholder is unknown until it is filled in, and is never wrong', () => {
  const text = clusterWith(
    'loadbalancer',
    'advertisedHostTemplate: b{nodeId}.${DOMAIN}\nadvertisedPortTemplate: ${BASE} + {nodeId}',
  );
  expect(addressesOf(study(text))[2]).toBe('2 null:null');
  expect(codesOf(study(text))).toEqual([]);
  expect(addressesOf(study(text, { variables: { DOMAIN: 'a.test', BASE: '7000' } }))[2]).toBe('2 b2.a.test:7002');
});

test('one cause is reported once, however many brokers it reaches', () => {
  const text = clusterWith(
    'loadbalancer',
    'advertisedHostTemplate: b_{nodeId}.test\nadvertisedPortTemplate: "900{nodeId}"',
    41,
  );
  expect(codesOf(study(text))).toEqual(['invalid-host', 'port-out-of-range']);
});

test('hosts that are missing only for assumed IDs are a note', () => {
  const text = listenerWith('ingress', 'bootstrap: { host: k.test }\nbrokers: [{ broker: 0, host: a.test }]');
  expect(problemOf(study(text, { previewNodeIds: [0, 1] }), 'broker-without-host').severity).toBe('info');
});

describe('fixes', () => {
  test.each([
    ['invalid-host', 'advertisedHostTemplate: b-${nodeId}.test', '2 b-2.test:9094'],
    ['invalid-host', 'advertisedHostTemplate: b.test:900{nodeId}', '2 b.test:9002'],
    ['invalid-host', 'brokers: [{ broker: 2, advertisedHost: "b{nodeId}.test" }]', '2 b2.test:9094'],
    ['bad-port-formula', 'advertisedPortTemplate: "9000 + {{ nodeId }}"', '2 null:9002'],
    ['address-clash', 'advertisedHostTemplate: b.test', '2 b.test:9097'],
    ['field-on-wrong-listener-type', 'brokers: [{ broker: 2, host: b.test }]', '2 b.test:9094'],
  ])('%s: %s', (code, configuration, address) => {
    expect(addressesOf(study(fixed(study(clusterWith('loadbalancer', configuration)), code)))[2]).toBe(address);
  });

  test.each(['1.2', '0.51'])('on %s one fix gives new brokers both their host and their port', (strimzi) => {
    const entry = (id) => `  - broker: ${id}\n    advertisedHost: b${id}.test\n    advertisedPort: ${7000 + id}\n`;
    const before = study(clusterWith('loadbalancer', `brokers:\n${entry(0)}${entry(1)}`), { strimzi });
    expect(codesOf(before)).toEqual(['broker-without-override']);
    const after = study(fixed(before, 'broker-without-override'), { strimzi });
    expect([addressesOf(after)[2], codesOf(after)]).toEqual(['2 b2.test:7002', []]);
  });

  test('a release without templates gets more entries', () => {
    const entries = 'brokers:\n  - { broker: 0, advertisedHost: b0.test }\n  - { broker: 1, advertisedHost: b1.test }';
    const annotations = { 'strimzi.io/kraft': 'enabled', 'strimzi.io/node-pools': 'enabled' };
    const text = documents(
      kafka({ listener: listenerWith('loadbalancer', entries), version: 'v1beta2', annotations }),
      pool({ version: 'v1beta2' }),
    );
    const after = study(fixed(study(text, { strimzi: '0.43' }), 'broker-without-override'), { strimzi: '0.43' });
    expect([addressesOf(after)[2], codesOf(after)]).toEqual(['2 b2.test:9094', []]);
  });
});

test.each([
  ['Kafka.Example.COM.', true],
  ['*.example.com', true],
  ['10.0.0.1', true],
  ['fd00::1', true],
  ['::ffff:10.0.0.1', true],
  ['1:2:3:4:5:6:7:8', true],
  ['', false],
  ['a..b', false],
  ['-a.b', false],
  ['a_b', false],
  ['a:9092', false],
  ['1::2::3', false],
  ['a.*.b', false],
  [`${'a'.repeat(64)}.b`, false],
])('is %j a host: %s', (host, valid) => {
  expect(isHost(host)).toBe(valid);
});

test('the number line tells a shared port from a clash', () => {
  const listener = (name, port, host, base) =>
    `- { name: ${name}, port: ${port}, type: loadbalancer, tls: false, configuration: { advertisedHostTemplate: ${host}, advertisedPortTemplate: "${base} + {nodeId}" } }\n`;
  const { report } = study(
    listener('a', 9094, 'x.test', 7000) +
      listener('b', 9095, 'x.test', 7002) +
      listener('c', 9096, 'y.test', 7004) +
      listener('d', 9097, 'x.test', 30000),
  );
  const { lanes, stretches } = portLanes(report.clusters[0]);
  expect(stretches).toEqual([
    { from: 7000, to: 7006 },
    { from: 30000, to: 30002 },
  ]);
  expect(lanes[1]).toEqual({
    listener: 'b',
    runs: [{ from: 7002, to: 7004 }],
    shared: [
      { from: 7002, to: 7002 },
      { from: 7004, to: 7004 },
    ],
    clashing: [{ from: 7002, to: 7002 }],
  });
});

test('copied tables keep text as text', () => {
  const analysis = study(
    clusterWith('loadbalancer', `brokers: [{ broker: 0, advertisedHost: '=HYPERLINK("x")|<b>' }]`, 1),
  );
  const [cluster, listener] = [analysis.report.clusters[0], listenerOf(analysis)];
  expect(listenerCsv(cluster, listener).split('\r\n').slice(1)).toEqual([
    'bootstrap,,,assigned at run time by the load balancer provider,9094,runtime,default,main-kafka-edge-bootstrap',
    `0,predicted,nodes,"'=HYPERLINK(""x"")|<b>",9094,override,default,main-nodes-edge-0`,
    '',
  ]);
  expect(listenerMarkdown(cluster, listener)).toContain(
    '| 0 | predicted | `nodes` | `=HYPERLINK("x")`\\|`<b>` | 9094 | override |',
  );
});

test.each([
  [65_535, []],
  [65_536, ['port-out-of-range']],
])('a listener on port %i raises %j', (port, codes) => {
  expect(codesOf(study(clusterWith('internal').replace('9094', port)))).toEqual(codes);
});

test('a default that was written names its field', () => {
  const [hosted] = listenerOf(study(clusterWith('ingress', 'hostTemplate: b{nodeId}.test'))).brokers;
  const [fixedPort] = listenerOf(study(clusterWith('nodeport', 'brokers: [{ broker: 0, nodePort: 32000 }]'))).brokers;
  const values = [hosted.detail.host, hosted.detail.port, fixedPort.detail.port];
  expect(values.map(({ writtenIn }) => writtenIn)).toEqual(['hostTemplate', undefined, 'nodePort']);
});
