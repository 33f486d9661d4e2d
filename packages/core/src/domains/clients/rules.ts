import { defineRule } from '../../model/rule.ts';
import { documents, kafka, pool } from '../../model/samples.ts';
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

const area = 'client';
const SERVERS = 'main-kafka-bootstrap:9092';
const listening = (rest: string): string => kafka({ listener: `{ name: apps, port: 9092, type: internal, ${rest} }` });

export const kindRemoved = defineRule({
  code: 'kind-removed',
  area,
  severity: 'error',
  title: 'The release no longer has this kind',
  explanation:
    'KafkaMirrorMaker ends with Strimzi 0.45, and KafkaConnectS2I ended before 0.38. Use KafkaMirrorMaker2, or KafkaConnect with `spec.build`.',
  example: {
    bad: client('KafkaMirrorMaker', 'replicas: 1', { name: 'copy', version: 'v1beta2' }),
    good: mirror(),
    settings: { strimzi: '0.46' },
  },
});

export const serviceName = defineRule({
  code: 'client-service-name',
  area,
  severity: 'error',
  title: 'The name makes no valid Service name',
  explanation:
    'The operator adds `-connect-api`, `-mirrormaker2-api` or `-bridge-service` to the name. A Service’s name has at most 63 characters, and no dots.',
  example: { bad: bridge(SERVERS, '', { name: 'rest.v2' }), good: bridge(SERVERS, '', { name: 'rest-v2' }) },
});

export const noListener = defineRule({
  code: 'bootstrap-no-listener',
  fixable: true,
  area,
  severity: 'warning',
  title: 'No listener is at a bootstrap address',
  explanation:
    '`NAME-kafka-bootstrap` has only the ports of `internal` listeners. Each other listener has a Service of its own, `NAME-kafka-LISTENER-bootstrap`.',
  example: { bad: documents(kafka(), bridge('main-kafka-bootstrap:9093')), good: documents(kafka(), bridge()) },
});

const inStreams = kafka().replace('metadata:\n', 'metadata:\n  namespace: streams\n');

export const otherNamespace = defineRule({
  code: 'bootstrap-other-namespace',
  fixable: true,
  area,
  severity: 'warning',
  title: 'A bootstrap address lacks its namespace',
  explanation: 'A bare Service name is looked up in the client’s own namespace. Add that of the Kafka.',
  example: {
    bad: documents(inStreams, bridge(SERVERS, '', { metadata: 'namespace: web' })),
    good: documents(inStreams, bridge('main-kafka-bootstrap.streams.svc:9092', '', { metadata: 'namespace: web' })),
  },
});

export const tlsMismatch = defineRule({
  code: 'client-tls-mismatch',
  fixable: true,
  area,
  severity: 'warning',
  title: 'A client’s TLS does not fit its listener',
  explanation:
    'Only the resource’s own `tls` decides whether it speaks TLS and whom it trusts. It is accepted either way, and then cannot reach Kafka.',
  example: {
    bad: documents(listening('tls: true'), bridge()),
    good: documents(listening('tls: true'), bridge(SERVERS, TRUST)),
  },
});

const WITH_SCRAM = listening('tls: false, authentication: { type: scram-sha-512 }');

export const authenticationMismatch = defineRule({
  code: 'client-authentication-mismatch',
  area,
  severity: 'warning',
  title: 'A client’s authentication does not fit its listener',
  explanation:
    'A listener takes one type of authentication, and the resource logs in only as its own `authentication` says. Type `custom`, on either side, is not judged.',
  example: { bad: documents(WITH_SCRAM, bridge()), good: documents(WITH_SCRAM, bridge(SERVERS, SCRAM)) },
});

export const missingCredentials = defineRule({
  code: 'client-credentials-missing',
  area,
  severity: 'error',
  title: 'A client’s authentication is incomplete',
  explanation:
    'The operator asks for `certificateAndKey` with type `tls`, and for `username` and `passwordSecret` with SCRAM and `plain`.',
  example: { bad: bridge(SERVERS, SCRAM.replace('  username: rest\n', '')), good: bridge(SERVERS, SCRAM) },
});

export const connectorsOff = defineRule({
  code: 'connector-resources-off',
  fixable: true,
  area,
  severity: 'error',
  title: 'A KafkaConnect does not take KafkaConnector resources',
  explanation:
    'It needs the annotation `strimzi.io/use-connector-resources: "true"`. Any other value, `enabled` too, is off.',
  example: { bad: documents(connect(), connector()), good: documents(connect('', WITH_CONNECTORS), connector()) },
});

export const noConnect = defineRule({
  code: 'connector-without-connect',
  fixable: true,
  area,
  severity: 'warning',
  title: 'A connector names no KafkaConnect',
  explanation: 'Its `strimzi.io/cluster` label must name a KafkaConnect in its own namespace, and not the Kafka.',
  example: {
    bad: documents(connect('', WITH_CONNECTORS), connector('main')),
    good: documents(connect('', WITH_CONNECTORS), connector()),
  },
});

export const connectorOnWorker = defineRule({
  code: 'connector-settings-on-worker',
  area,
  severity: 'warning',
  title: 'A connector is configured in a KafkaConnect',
  explanation: 'The `config` of a KafkaConnect is that of its workers. A connector is a KafkaConnector resource.',
  example: { bad: connect('config:\n  connector.class: org.example.ArchiveSink'), good: connect() },
});

export const droppedWorkerConfig = defineRule({
  code: 'dropped-connect-config',
  fixable: true,
  area,
  severity: 'warning',
  title: 'The operator drops a key of a KafkaConnect’s config',
  explanation:
    'It sets the workers’ address, security, REST interface and plugin path itself, and from 1.0 their group and storage topics. Such keys in `config` never reach them.',
  example: { bad: connect('config:\n  security.protocol: SSL'), good: connect('config:\n  ssl.protocol: TLSv1.3') },
});

export const storageAboveBrokers = defineRule({
  code: 'connect-storage-above-brokers',
  fixable: true,
  area,
  severity: 'warning',
  title: 'Connect’s topics need more brokers than the Kafka has',
  explanation:
    'The workers of a KafkaConnect or a KafkaMirrorMaker2 make three topics, by default with three replicas each, and stop if Kafka refuses one. This is a warning, since the topics may exist already.',
  example: { bad: documents(kafka(), pool({ replicas: 1 }), connect()), good: documents(kafka(), pool(), connect()) },
});

export const sharedIdentity = defineRule({
  code: 'connect-identity-shared',
  area,
  severity: 'warning',
  title: 'Two Connect clusters share a group or a storage topic',
  explanation:
    'On one Kafka, each KafkaConnect and KafkaMirrorMaker2 needs its own group and its own three topics. Before `v1` they have defaults, which are the same for every resource of a kind.',
  example: {
    bad: documents(connect(), connect('', { name: 'sinks' })),
    good: documents(connect(), connect('', { name: 'sinks', group: 'sinks' })),
  },
});

export const mirrorTarget = defineRule({
  code: 'mirror-target-not-connect-cluster',
  fixable: true,
  area,
  severity: 'error',
  title: 'A mirror’s target is not the Connect cluster',
  explanation:
    'Records are written to the `connectCluster`, so two directions need two resources. Strimzi refuses another target from 0.41; 0.44 to 0.48 allow one with the same `bootstrapServers`.',
  example: { bad: mirror({ home: 'east' }), good: mirror(), settings: { strimzi: '0.45' } },
});

export const mirrorAlias = defineRule({
  code: 'mirror-alias',
  area,
  severity: 'error',
  title: 'A mirror’s alias is unknown or repeated',
  explanation:
    'Each alias in use must be one of `clusters`. Strimzi 0.49 to 0.51 also need the target and every source to have different aliases.',
  example: { bad: mirror({ source: 'north' }), good: mirror(), settings: { strimzi: '0.45' } },
});

export const mirrorMountsTwice = defineRule({
  code: 'mirror-mounts-twice',
  area,
  severity: 'error',
  title: 'The release cannot add mounts to a KafkaMirrorMaker2',
  explanation:
    'Strimzi 0.43 to 0.45.0 add each of `template.connectContainer.volumeMounts` twice, and Kubernetes refuses a pod that mounts one path twice.',
  example: { bad: mirror() + MOUNT, good: mirror(), settings: { strimzi: '0.44' } },
});

export const rebalanceUnserved = defineRule({
  code: 'rebalance-without-cruise-control',
  fixable: true,
  area,
  severity: 'error',
  title: 'A KafkaRebalance has no Cruise Control',
  explanation: 'Its `strimzi.io/cluster` label must name a Kafka that has `spec.cruiseControl`.',
  example: { bad: documents(kafka(), rebalance()), good: documents(`${kafka()}  cruiseControl: {}\n`, rebalance()) },
});
