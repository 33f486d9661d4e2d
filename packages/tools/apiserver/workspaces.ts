/** What the recipes and rewrites are tried on: the gallery, and clusters that reach what the gallery does not. */
import { renderersNeeded } from '@slipway/core/engine';
import type { Workspace } from '@slipway/core/view';
import { EXAMPLES } from '../../../app/session/examples/index.ts';

export interface Named extends Workspace {
  readonly title: string;
  /** It shows a mistake, which may be one that the API server refuses. */
  readonly mistake?: boolean;
}

const STORAGE = '{ type: persistent-claim, size: 10Gi }';

const head = (version: string, kind: string, name: string, more: string): string =>
  `apiVersion: kafka.strimzi.io/${version}\nkind: ${kind}\nmetadata:\n  name: ${name}\n  namespace: "010"\n  ${more}\n`;

function cluster(version: string, listeners: readonly string[], replicas = 3): string {
  const member = 'labels: { strimzi.io/cluster: "on" }';
  return [
    `${head(version, 'Kafka', '"on"', 'annotations: { strimzi.io/kraft: enabled, strimzi.io/node-pools: enabled }')}spec:
  entityOperator: { userOperator: {} }
  kafka:
    listeners:
${listeners.map((listener) => `      - { ${listener} }\n`).join('')}`,
    `${head(version, 'KafkaNodePool', 'brokers', member)}spec: { replicas: ${replicas}, roles: [broker], storage: ${STORAGE} }\n`,
    `${head(version, 'KafkaNodePool', 'controllers', member)}spec: { replicas: 3, roles: [controller], storage: ${STORAGE} }\n`,
    `${head(version, 'KafkaUser', '"no"', member)}spec:
  authentication: { type: scram-sha-512 }
  template: { secret: { metadata: { labels: { version: "1.10", audited: "yes" } } } }
`,
  ].join('---\n');
}

const listed = [0, 1, 2].map(
  (id) => `{ broker: ${id}, advertisedHost: b${id}.kafka.test, advertisedPort: ${9000 + id} }`,
);
const LISTED = `name: listed, port: 9094, type: cluster-ip, tls: true, configuration: { brokers: [${listed.join(', ')}] }`;

const TEMPLATED = `name: "off", port: 9095, type: cluster-ip, tls: true,
          configuration: { advertisedHostTemplate: "{nodePodName}.Kafka.test.", advertisedPortTemplate: "{nodeId} + 20000" }`;

const tlsRoute = (name: string, port: number, tls: boolean): string =>
  `name: ${name}, port: ${port}, type: tlsroute, tls: ${tls}, configuration: { parentRefs: [{ name: public, namespace: infra }],
          bootstrap: { host: ${name}.kafka.test }, hostTemplate: "${name}-{nodeId}.kafka.test" }`;

const ZOOKEEPER = `${head('v1beta2', 'Kafka', 'old', 'labels: { team: streams }')}spec:
  kafka:
    replicas: 3
    storage: ${STORAGE}
    listeners: [{ ${LISTED} }]
  zookeeper: { replicas: 3, storage: ${STORAGE} }
`;

const SECURED = [
  'name: scram, port: 9092, type: internal, tls: true, authentication: { type: scram-sha-512 }',
  'name: mutual, port: 9093, type: internal, tls: true, authentication: { type: tls }',
];

const withAcls = (text: string): string =>
  text.replace('  kafka:\n', '  kafka:\n    authorization: { type: simple }\n');

const own = (title: string, strimzi: string, text: string): Named => ({
  title,
  files: { 'kafka.yaml': text },
  settings: { strimzi },
});

/** kubectl cannot take a chart or an overlay as it is written. */
const PLAIN = EXAMPLES.filter((example) => !Object.values(renderersNeeded(example)).includes(true));

export const GALLERY: readonly Named[] = PLAIN.map(({ id, kind, files, settings }) => ({
  title: `example ${id}`,
  mistake: kind === 'mistake',
  files,
  settings,
}));

export const CLUSTERS: readonly Named[] = [
  own('a ZooKeeper cluster', '0.38', ZOOKEEPER),
  own('a list of brokers on 0.45', '0.45', cluster('v1beta2', [LISTED])),
  own('a list of brokers on 0.51', '0.51', cluster('v1beta2', [LISTED])),
  own('names that look like other types', '1.2', cluster('v1', [LISTED, TEMPLATED])),
  own('tlsroute listeners', '1.2', cluster('v1', [tlsRoute('through', 9094, true), tlsRoute('ended', 9095, false)])),
  own('ACLs on 0.38', '0.38', withAcls(ZOOKEEPER.replace(LISTED, SECURED.join(' }, { ')))),
  own('ACLs on 0.45', '0.45', withAcls(cluster('v1beta2', SECURED))),
  own('ACLs on 0.51', '0.51', withAcls(cluster('v1', SECURED))),
  own('ACLs on 1.2', '1.2', withAcls(cluster('v1', SECURED))),
  own('70 brokers', '1.2', cluster('v1', [TEMPLATED], 70)),
];
