/** Whole resources, written for the chosen release. Each is valid as it stands. */
import type { StrimziKind } from '../../model/releases/kinds.ts';
import { STRIMZI_GROUP } from '../../model/releases/kinds.ts';
import type { Release } from '../../model/releases/table.ts';

export interface Snippet {
  readonly label: string;
  readonly summary: string;
  /** In snippet syntax. */
  readonly body: string;
}

export interface SnippetOptions {
  readonly release: Release;
  /** The Kafka that new pools and users should join. */
  readonly cluster: string;
  /** The sidecar that new workloads should ask for. */
  readonly sidecar: string;
  readonly requestKey: string;
}

export const escapeSnippet = (text: string): string => text.replace(/[\\$}]/g, '\\$&');

const lines = (...parts: readonly (string | false)[]): string => parts.filter((part) => part !== false).join('\n');
const header = (release: Release, kind: string): string =>
  lines(`apiVersion: ${STRIMZI_GROUP}/${release.apiVersions[0]}`, `kind: ${kind}`, 'metadata:');

const member = (release: Release, kind: string, name: string, cluster: string): string =>
  lines(header(release, kind), `  name: ${name}`, '  labels:', `    strimzi.io/cluster: ${cluster}`, 'spec:');

const CLAIM = ['type: persistent-claim', 'size: 100Gi'];
const storage = (indent: string): string => lines(`${indent}storage:`, ...CLAIM.map((line) => `${indent}  ${line}`));

function pool(release: Release, name: string, cluster: string, roles: string): string {
  return lines(member(release, 'KafkaNodePool', name, cluster), '  replicas: 3', `  roles: [${roles}]`, storage('  '));
}

const PLAIN_LISTENER = lines(
  '      - name: internal',
  '        port: 9092',
  '        type: internal',
  '        tls: true',
);

const gatewayListener = (release: Release): string =>
  lines(
    '      - name: gateway',
    '        port: 9094',
    '        type: cluster-ip',
    '        tls: true',
    '        configuration:',
    '          bootstrap:',
    '            alternativeNames:',
    '              - bootstrap.${2:kafka.example.com}',
    '          advertisedHostTemplate: broker-{nodeId\\}.${2:kafka.example.com}',
    release.portTemplate && '          advertisedPortTemplate: "${3:443}"',
  );

/** KRaft where the release runs it with its default gates, and ZooKeeper before that. */
function cluster(release: Release, listener: string): string {
  const zooKeeper = release.crdNeedsZooKeeper;
  const kafka = lines(
    header(release, 'Kafka'),
    '  name: ${1:my-cluster}',
    !zooKeeper &&
      release.poolsNeedAnnotation &&
      lines('  annotations:', '    strimzi.io/kraft: enabled', '    strimzi.io/node-pools: enabled'),
    'spec:',
    '  kafka:',
    zooKeeper && lines('    replicas: 3', storage('    ')),
    '    listeners:',
    listener,
    zooKeeper && lines('  zookeeper:', '    replicas: 3', storage('    ')),
    '  entityOperator:',
    '    userOperator: {}',
  );
  return zooKeeper ? kafka : lines(kafka, '---', pool(release, 'nodes', '${1:my-cluster}', 'controller, broker'));
}

const config = (indent: string): string =>
  [
    'name: ${1:logger}:${2:v1}',
    'containers:',
    '  - name: ${1:logger}',
    '    image: ${3:registry.example.com/logger:1.0}',
  ]
    .map((line) => indent + line)
    .join('\n');

const configMap = (): string =>
  lines(
    'apiVersion: v1',
    'kind: ConfigMap',
    'metadata:',
    '  name: sidecars',
    '  labels:',
    '    app: k8s-sidecar-injector',
    'data:',
    '  ${1:logger}: |',
    config('    '),
  );

const deployment = (requestKey: string, sidecar: string): string =>
  lines(
    'apiVersion: apps/v1',
    'kind: Deployment',
    'metadata:',
    '  name: ${1:orders-app}',
    'spec:',
    '  selector:',
    '    matchLabels:',
    '      app: ${1:orders-app}',
    '  template:',
    '    metadata:',
    '      labels:',
    '        app: ${1:orders-app}',
    '      annotations:',
    `        ${escapeSnippet(requestKey)}: \${2:${escapeSnippet(sidecar)}}`,
    '    spec:',
    '      containers:',
    '        - name: app',
    '          image: ${3:registry.example.com/orders:1.0}',
  );

export function resourceSnippets({ release, sidecar, requestKey, ...options }: SnippetOptions): Snippet[] {
  const owner = `\${2:${escapeSnippet(options.cluster)}}`;
  const user = lines(member(release, 'KafkaUser', '${1:orders-app}', owner), '  authentication:', '    type: ${3:tls}');
  const topic = lines(
    member(release, 'KafkaTopic', '${1:orders}', owner),
    '  partitions: ${3:3}',
    '  replicas: ${4:3}',
  );
  const gateway: Snippet = {
    label: 'Kafka behind a gateway',
    summary: 'A host for each broker, from a template',
    body: cluster(release, gatewayListener(release)),
  };
  const byKind: Record<StrimziKind, Snippet[]> = {
    Kafka: [
      { label: 'Kafka', summary: 'A cluster of three nodes', body: cluster(release, PLAIN_LISTENER) },
      ...(release.hostTemplates ? [gateway] : []),
    ],
    KafkaNodePool: [
      {
        label: 'KafkaNodePool',
        summary: 'A pool of brokers',
        body: pool(release, '${1:brokers}', owner, '${3:broker}'),
      },
    ],
    KafkaUser: [{ label: 'KafkaUser', summary: 'A user with a Secret', body: user }],
    KafkaTopic: [{ label: 'KafkaTopic', summary: 'A topic with three copies', body: topic }],
  };
  return [
    ...Object.values(byKind).flat(),
    { label: 'Sidecar config', summary: 'A file for the injector', body: config('') },
    { label: 'Sidecar ConfigMap', summary: 'A config that the injector watches', body: configMap() },
    {
      label: 'Deployment with a sidecar',
      summary: 'A workload that asks for one',
      body: deployment(requestKey, sidecar),
    },
  ];
}
