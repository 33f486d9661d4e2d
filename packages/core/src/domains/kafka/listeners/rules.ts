import { defineRule } from '../../../model/rule.ts';
import { documents, kafka, pool } from '../../../model/samples.ts';

/** A pasted listener. Each of `lines` goes under `configuration`. */
function listener(
  type: string,
  lines: readonly string[] = [],
  { name = 'edge', port = 9094, tls = true } = {},
): string {
  const configuration = lines.length > 0 ? `  configuration:\n${lines.map((line) => `    ${line}\n`).join('')}` : '';
  return `- name: ${name}\n  port: ${port}\n  type: ${type}\n  tls: ${tls}\n${configuration}`;
}

/** The listener in a cluster whose brokers are 0 to 2. */
const inCluster = (text: string): string => documents(kafka({ listener: text.replace(/^[- ] /gm, '') }), pool());

const perBroker = (key: string, ...ids: number[]): string[] => [
  'brokers:',
  ...ids.map((id) => `  - { broker: ${id}, ${key}: kafka-${id}.example.com }`),
];

const BOOTSTRAP = 'bootstrap: { host: kafka.example.com }';
const HOSTS = 'kafka-{nodeId}.example.com';
const formula = (text: string): string => listener('cluster-ip', [`advertisedPortTemplate: "${text}"`]);

export const duplicateName = defineRule({
  code: 'duplicate-listener-name',
  area: 'listener',
  severity: 'error',
  blocks: 'cluster',
  title: 'Two listeners have one name',
  explanation: 'The operator refuses the cluster. Rename one of them.',
  example: {
    bad: listener('internal') + listener('internal', [], { port: 9095 }),
    good: listener('internal') + listener('internal', [], { name: 'other', port: 9095 }),
  },
});

export const portTaken = defineRule({
  code: 'listener-port-taken',
  fixable: true,
  area: 'listener',
  severity: 'error',
  blocks: 'cluster',
  title: 'A listener’s port is in use',
  explanation: 'Each listener needs a port of its own, and Strimzi keeps 9404 for metrics and 9999 for JMX.',
  example: { bad: listener('internal', [], { port: 9404 }), good: listener('internal') },
});

export const needsTls = defineRule({
  code: 'listener-needs-tls',
  fixable: true,
  area: 'listener',
  severity: 'error',
  blocks: 'cluster',
  title: 'The listener needs `tls: true`',
  explanation:
    'The types `route` and `ingress`, authentication of type `tls`, and `brokerCertChainAndKey` work only with TLS on.',
  example: { bad: listener('route', [], { tls: false }), good: listener('route') },
});

export const incomplete = defineRule({
  code: 'incomplete-listener',
  area: 'listener',
  severity: 'error',
  blocks: 'cluster',
  title: 'The listener lacks a field that the operator needs',
  explanation:
    '`ingress` and `tlsroute` need `bootstrap.host`, and `tlsroute` also needs `parentRefs`. `brokerCertChainAndKey` needs a `secretName`, a `certificate` and a `key` that are not empty.',
  example: {
    bad: listener('ingress', [`hostTemplate: ${HOSTS}`]),
    good: listener('ingress', [`hostTemplate: ${HOSTS}`, BOOTSTRAP]),
  },
});

export const wrongType = defineRule({
  code: 'field-on-wrong-listener-type',
  fixable: true,
  area: 'listener',
  severity: 'error',
  blocks: 'cluster',
  title: 'A field does not belong to this listener type',
  explanation:
    'The operator refuses the cluster, whatever the value. `host` and `hostTemplate` name a Route, Ingress or TLSRoute. To change what other types tell clients, use `advertisedHost` or its template, and `alternativeNames` for the bootstrap.',
  example: {
    bad: listener('cluster-ip', [`hostTemplate: ${HOSTS}`]),
    good: listener('cluster-ip', [`advertisedHostTemplate: ${HOSTS}`]),
  },
});

export const brokerWithoutHost = defineRule({
  code: 'broker-without-host',
  fixable: true,
  area: 'listener',
  severity: 'error',
  blocks: 'cluster',
  title: 'A broker has no host',
  explanation:
    '`ingress` and `tlsroute` need a `hostTemplate`, or a `host` in the first `brokers[]` entry of every broker. Advertised hosts are no substitute. Where the node IDs are only assumed, this is a note.',
  example: {
    bad: inCluster(listener('ingress', [BOOTSTRAP, ...perBroker('host', 0, 1)])),
    good: inCluster(listener('ingress', [BOOTSTRAP, `hostTemplate: ${HOSTS}`])),
  },
});

export const unusedOverride = defineRule({
  code: 'unused-override',
  fixable: true,
  area: 'listener',
  severity: 'warning',
  title: 'A `brokers[]` entry is for no broker',
  explanation:
    'The operator ignores an entry whose ID is absent or is only a controller’s. Renumber it, or use templates, which fit any ID.',
  example: {
    bad: inCluster(listener('loadbalancer', perBroker('advertisedHost', 10, 11, 12))),
    good: inCluster(listener('loadbalancer', perBroker('advertisedHost', 0, 1, 2))),
  },
});

const withNodePorts = (...ids: number[]): string =>
  inCluster(
    listener('nodeport', [
      'advertisedPortTemplate: "31000 + {nodeId}"',
      'brokers:',
      ...ids.map((id) => `  - { broker: ${id}, nodePort: ${31_000 + id} }`),
    ]),
  );

export const unbackedAddress = defineRule({
  code: 'advertised-address-unbacked',
  area: 'listener',
  severity: 'warning',
  title: 'Nothing leads from an advertised address to its broker',
  explanation:
    'A template gives every broker an address, but `nodePort`, `loadBalancerIP` and DNS annotations are set for one broker at a time, so a new broker lacks them and cannot be reached. Add them in `brokers[]`. Where no broker has a `nodePort`, this is a note.',
  fixable: true,
  example: { bad: withNodePorts(0, 1), good: withNodePorts(0, 1, 2) },
});

export const missingOverride = defineRule({
  code: 'broker-without-override',
  fixable: true,
  area: 'listener',
  severity: 'warning',
  title: 'Only some brokers have an advertised host',
  explanation:
    'The others advertise their default address, which the same clients usually cannot reach. This follows a scale-up. A template covers every broker. Where only `advertisedPort` is uneven, this is a note.',
  example: {
    bad: inCluster(listener('loadbalancer', perBroker('advertisedHost', 0, 1))),
    good: inCluster(listener('loadbalancer', [`advertisedHostTemplate: ${HOSTS}`])),
  },
});

export const bootstrapName = defineRule({
  code: 'bootstrap-name-not-in-certificate',
  fixable: true,
  area: 'listener',
  severity: 'info',
  title: 'The certificate has no name for your bootstrap address',
  explanation:
    'Advertised hosts go into the brokers’ certificates, but the name that clients start from does not. Add it to `bootstrap.alternativeNames`, or host name verification fails.',
  example: {
    bad: listener('cluster-ip', [`advertisedHostTemplate: ${HOSTS}`]),
    good: listener('cluster-ip', [
      `advertisedHostTemplate: ${HOSTS}`,
      'bootstrap: { alternativeNames: [kafka.example.com] }',
    ]),
  },
});

export const invalidHost = defineRule({
  code: 'invalid-host',
  fixable: true,
  area: 'listener',
  severity: 'error',
  blocks: 'cluster',
  title: 'A host is not a name',
  explanation:
    'A host is an IP address or a DNS name, with no port and no `_`. Templates know only `{nodeId}` and `{nodePodName}`, and per-broker values are never filled in. On `internal` and `cluster-ip` without TLS no certificate holds the host, so this is a warning.',
  example: {
    bad: listener('loadbalancer', [`advertisedHostTemplate: ${HOSTS}:443`]),
    good: listener('loadbalancer', [`advertisedHostTemplate: ${HOSTS}`, 'advertisedPortTemplate: "443"']),
  },
});

export const addressClash = defineRule({
  code: 'address-clash',
  fixable: true,
  area: 'listener',
  severity: 'warning',
  title: 'Two brokers have one address',
  explanation:
    'Clients must reach each broker separately. Put `{nodeId}` in the host or in the port. One port with different hosts is fine.',
  example: {
    bad: listener('loadbalancer', ['advertisedHostTemplate: kafka.example.com']),
    good: listener('loadbalancer', [
      'advertisedHostTemplate: kafka.example.com',
      'advertisedPortTemplate: "9100 + {nodeId}"',
    ]),
  },
});

const sharedHost = (base: number, options = {}): string =>
  listener(
    'loadbalancer',
    ['advertisedHostTemplate: kafka.example.com', `advertisedPortTemplate: "${base} + {nodeId}"`],
    options,
  );

export const listenersOverlap = defineRule({
  code: 'listeners-overlap',
  area: 'listener',
  severity: 'info',
  title: 'Two listeners advertise one address',
  explanation:
    'A host and port can lead to only one listener, unless each group of clients resolves the host differently. Move the port ranges apart.',
  example: {
    bad: sharedHost(9100) + sharedHost(9102, { name: 'other', port: 9095 }),
    good: sharedHost(9100) + sharedHost(9200, { name: 'other', port: 9095 }),
  },
});

export const badFormula = defineRule({
  code: 'bad-port-formula',
  fixable: true,
  area: 'listener',
  severity: 'error',
  blocks: 'cluster',
  title: 'The port formula cannot be worked out',
  explanation:
    'A formula has numbers, `{nodeId}`, `+`, `-`, `*` and round brackets, and nothing else. The operator stops as soon as a broker needs it. While every broker has an `advertisedPort`, this is a note.',
  example: { bad: formula('9000 + {nodeid}'), good: formula('9000 + {nodeId}') },
});

export const portOutOfRange = defineRule({
  code: 'port-out-of-range',
  fixable: true,
  area: 'listener',
  severity: 'error',
  title: 'An advertised port is outside 1–65535',
  explanation:
    'Strimzi does not check the range, and no client can connect to such a port. Digits glued to `{nodeId}` are the usual cause.',
  example: { bad: formula('900{nodeId}'), good: formula('9000 + {nodeId}'), settings: { previewNodeIds: [9, 10] } },
});

export const gluedId = defineRule({
  code: 'glued-node-id',
  fixable: true,
  area: 'listener',
  severity: 'info',
  title: 'Digits are glued to `{nodeId}`',
  explanation:
    'The ID is put in as text, so `900{nodeId}` works up to node 9 and gives node 10 port 90010. A sum gives the same ports, and goes on working.',
  example: { bad: formula('900{nodeId}'), good: formula('9000 + {nodeId}') },
});

const nodePorts = (broker: number): string =>
  listener('nodeport', ['bootstrap: { nodePort: 32000 }', 'brokers:', `  - { broker: 0, nodePort: ${broker} }`]);

export const nodePortTaken = defineRule({
  code: 'node-port-taken',
  fixable: true,
  area: 'listener',
  severity: 'error',
  blocks: 'cluster',
  title: 'A node port is used twice',
  explanation: 'Kubernetes gives each node port to one Service, and refuses the second.',
  example: { bad: nodePorts(32000), good: nodePorts(32001) },
});

export const ingressDeprecated = defineRule({
  code: 'ingress-deprecated',
  area: 'listener',
  severity: 'info',
  title: 'The `ingress` type is deprecated',
  explanation:
    'It still works. From 1.1 the `tlsroute` type does the same job through a Gateway, and `cluster-ip` with your own routes works on every release.',
  example: { bad: listener('ingress', [`hostTemplate: ${HOSTS}`, BOOTSTRAP]), good: listener('route') },
});
