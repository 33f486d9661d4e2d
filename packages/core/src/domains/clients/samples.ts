/** Short texts for the examples and tests of the clients' rules. */

interface Options {
  readonly name?: string;
  readonly version?: string;
  /** More lines of `metadata`. */
  readonly metadata?: string;
}

const indented = (text: string): string => text.trim().replace(/^(?=.)/gm, '  ');

export const client = (
  kind: string,
  spec: string,
  { name = 'pipes', version = 'v1', metadata }: Options = {},
): string =>
  `apiVersion: kafka.strimzi.io/${version}\nkind: ${kind}\nmetadata:\n  name: ${name}\n${metadata ? `${indented(metadata)}\n` : ''}spec:\n${indented(spec)}\n`;

export const bridge = (servers = 'main-kafka-bootstrap:9092', rest = '', options: Options = {}): string =>
  client('KafkaBridge', `replicas: 1\nbootstrapServers: ${servers}\nhttp: { port: 8080 }\n${rest}`, {
    name: 'rest',
    ...options,
  });

export const connect = (rest = '', { group = 'pipes', ...options }: Options & { group?: string } = {}): string =>
  client(
    'KafkaConnect',
    `replicas: 1
bootstrapServers: main-kafka-bootstrap:9092
groupId: ${group}
configStorageTopic: ${group}-configs
offsetStorageTopic: ${group}-offsets
statusStorageTopic: ${group}-status
${rest}`,
    options,
  );

export const WITH_CONNECTORS = { metadata: 'annotations:\n  strimzi.io/use-connector-resources: "true"' };

const labelled = (cluster: string): string => `labels:\n  strimzi.io/cluster: ${cluster}`;

export const connector = (cluster = 'pipes', metadata = ''): string =>
  client('KafkaConnector', 'class: org.example.ArchiveSink', {
    name: 'archive',
    metadata: `${labelled(cluster)}\n${metadata}`,
  });

export const rebalance = (): string =>
  client('KafkaRebalance', 'mode: full', { name: 'even', metadata: labelled('main') });

export const mirror = ({ home = 'west', source = 'east', east = 'east.example.com:9092' } = {}): string =>
  client(
    'KafkaMirrorMaker2',
    `connectCluster: ${home}
clusters:
  - { alias: east, bootstrapServers: "${east}" }
  - { alias: west, bootstrapServers: "west.example.com:9092" }
mirrors:
  - sourceCluster: ${source}
    targetCluster: west
    sourceConnector: {}`,
    { name: 'copy', version: 'v1beta2' },
  );

export const TRUST = 'tls:\n  trustedCertificates:\n    - { secretName: main-cluster-ca-cert, certificate: ca.crt }\n';

export const SCRAM =
  'authentication:\n  type: scram-sha-512\n  username: rest\n  passwordSecret: { secretName: rest, password: password }\n';

/** More of a `spec`. */
export const MOUNT = `  template:
    pod:
      volumes: [{ name: keys, secret: { secretName: keys } }]
    connectContainer:
      volumeMounts: [{ name: keys, mountPath: /mnt/keys }]
`;
