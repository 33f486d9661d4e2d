import {
  all,
  atLeast,
  BETA,
  type Entries,
  FLAG,
  FREE_MAP,
  INTEGER,
  listOf,
  mapOf,
  object,
  oneOf,
  REQUIRED,
  retired,
  TEXT,
  TEXTS,
} from './build.ts';
import { JAVA_BASICS, JMX_OPTIONS, metricsConfig, NAME_REFERENCE, RESOURCES, resource } from './common.ts';
import { CRUISE_CONTROL, ENTITY_OPERATOR, KAFKA_EXPORTER, UNUSED } from './components.ts';
import { LISTENER } from './listener.ts';
import { JMX_TRANS, ZOOKEEPER } from './removed.ts';
import { AUTHORIZATION } from './security.ts';
import type { Traits } from './shape.ts';
import { STORAGE } from './storage.ts';
import {
  DISRUPTION_BUDGET,
  NODE_TEMPLATES,
  OBJECT_TEMPLATE,
  SERVICE_TEMPLATE,
  STATEFUL_SET_TEMPLATE,
} from './templates.ts';

/** What a cluster without pools is made from. The first CRDs require it even where it is not read. */
const beforePools = (advice: string): Traits => ({ ...retired('0.46', advice), required: { until: '0.39' } });

const RACK = object(
  '`rack`',
  {
    type: [
      oneOf(
        { value: 'topology-label', doc: 'A label of the Kubernetes node. This is the default.' },
        { value: 'environment-variable', doc: 'A variable of the Kafka container.' },
      ),
      "Where a broker's rack comes from.",
      { since: '1.0' },
    ],
    topologyKey: [
      TEXT,
      'The node label that names the rack, usually `topology.kubernetes.io/zone`.',
      { required: { until: '0.51' }, types: ['topology-label'] },
    ],
    envVarName: [TEXT, 'The variable that names the rack.', { since: '1.0', types: ['environment-variable'] }],
  },
  [
    { rule: 'needs', keys: ['topologyKey'], type: 'topology-label', byDefault: true, since: '1.0' },
    { rule: 'needs', keys: ['envVarName'], type: 'environment-variable', since: '1.0' },
  ],
);

const TIERED_STORAGE = object('`tieredStorage`', {
  type: [oneOf('custom'), 'You supply the plug-in.', REQUIRED],
  remoteStorageManager: [
    object('`remoteStorageManager`', {
      className: [TEXT, 'The Java class of the plug-in.'],
      classPath: [TEXT, 'Where its files are in the image.'],
      config: [mapOf(TEXT), 'Its settings, without their `rsm.config.` prefix. Every value is a string.'],
    }),
    'The plug-in that moves log segments.',
  ],
});

const QUOTAS = object('`quotas`', {
  type: [
    oneOf(
      { value: 'kafka', doc: "Kafka's own default limits for each user." },
      { value: 'strimzi', doc: 'Limits for each broker, shared by its clients, and a guard against full disks.' },
    ),
    'The plug-in that enforces them.',
    REQUIRED,
  ],
  producerByteRate: [atLeast(0), 'Bytes a second that may be written to each broker.'],
  consumerByteRate: [atLeast(0), 'Bytes a second that may be read from each broker.'],
  ...all(
    { types: ['kafka'] },
    {
      requestPercentage: [atLeast(0), "A client's share of a broker's threads, in percent of one."],
      controllerMutationRate: [{ type: 'number', min: 0 }, 'Partitions a second that may be created or deleted.'],
    },
  ),
  ...all(
    { types: ['strimzi'] },
    {
      minAvailableBytesPerVolume: [atLeast(0), 'Stop producers when a volume has fewer bytes free.'],
      minAvailableRatioPerVolume: [
        { type: 'number', min: 0, max: 1 },
        'Stop producers when a volume has a smaller share free.',
      ],
      excludedPrincipals: [TEXTS, 'Users without limits, each as `User:name`.'],
    },
  ),
});

const TEMPLATE = object("Kafka's `template`", {
  ...NODE_TEMPLATES,
  bootstrapService: [SERVICE_TEMPLATE, 'The bootstrap Service of the `internal` listeners.'],
  brokersService: [SERVICE_TEMPLATE, 'The headless Service that gives the pods their DNS names.'],
  externalBootstrapService: [OBJECT_TEMPLATE, 'The bootstrap Service of each other listener.'],
  externalBootstrapRoute: [OBJECT_TEMPLATE, 'The bootstrap Route.'],
  externalBootstrapIngress: [OBJECT_TEMPLATE, 'The bootstrap Ingress.'],
  podDisruptionBudget: [DISRUPTION_BUDGET, 'The PodDisruptionBudget over all nodes.'],
  clusterCaCert: [OBJECT_TEMPLATE, 'The Secret with the public certificate of the cluster CA.'],
  serviceAccount: [OBJECT_TEMPLATE, 'The ServiceAccount of the nodes.'],
  jmxSecret: [OBJECT_TEMPLATE, 'The Secret with the JMX credentials.'],
  clusterRoleBinding: [OBJECT_TEMPLATE, 'The binding that lets the init container read Kubernetes nodes.'],
  statefulset: [STATEFUL_SET_TEMPLATE, 'A StatefulSet that the nodes no longer have.', retired('0.38', UNUSED)],
});

const CLUSTER = object('`spec.kafka`', {
  listeners: [
    { ...listOf(LISTENER), minItems: 1 },
    'The ways in for clients. Each listener gives a bootstrap address, and a host and port for every broker.',
    REQUIRED,
  ],
  version: [TEXT, 'The Kafka version, such as `4.1.0`. Without it, upgrading the operator also upgrades Kafka.'],
  metadataVersion: [
    TEXT,
    'The KRaft metadata version, such as `4.1-IV1`. Quote a short form such as `"4.1"`.',
    { since: '0.39' },
  ],
  config: [
    FREE_MAP,
    "Kafka's own broker settings. The operator ignores those that it manages, such as `advertised.listeners`.",
  ],
  replicas: [
    atLeast(1),
    'The number of brokers, with IDs from 0. It is ignored where node pools are in use.',
    beforePools('It is ignored; set `replicas` in each KafkaNodePool.'),
  ],
  storage: [
    STORAGE,
    'Where the brokers keep their data. It is ignored where node pools are in use.',
    beforePools('It is ignored; set `storage` in each KafkaNodePool.'),
  ],
  authorization: [AUTHORIZATION, 'Who may do what. Without it, every client that gets in may do anything.'],
  rack: [RACK, 'Spreads the replicas of each partition over zones.'],
  brokerRackInitImage: [TEXT, 'The image of the init container.'],
  ...JAVA_BASICS,
  resources: [
    RESOURCES,
    'CPU and memory for nodes whose pool sets none.',
    retired('0.49', 'Set `resources` in each KafkaNodePool.'),
  ],
  jmxOptions: [JMX_OPTIONS, 'Opens the JMX port, 9999.'],
  metricsConfig: [metricsConfig(), 'Serves metrics to Prometheus, on port 9404.'],
  tieredStorage: [TIERED_STORAGE, 'Moves old log segments to remote storage.', { since: '0.40' }],
  quotas: [QUOTAS, 'Limits on what clients may use.', { since: '0.42' }],
  template: [TEMPLATE, 'Changes to the pods, Services and other objects that the operator makes.'],
});

const AUTHORITY = object('a certificate authority', {
  generateCertificateAuthority: [FLAG, '`false` if you supply the CA in Secrets of your own.'],
  generateSecretOwnerReference: [FLAG, "`false` keeps the CA's Secrets when the Kafka is deleted."],
  validityDays: [atLeast(1), 'How long new certificates last.'],
  renewalDays: [atLeast(1), 'How long before their end they are renewed.'],
  certificateExpirationPolicy: [oneOf('renew-certificate', 'replace-key'), 'Whether renewal keeps the private key.'],
});

const SPEC = object("a Kafka's `spec`", {
  kafka: [CLUSTER, 'Listeners and settings for all nodes of the cluster.', REQUIRED],
  entityOperator: [ENTITY_OPERATOR, 'The operators that turn KafkaUsers and KafkaTopics into users and topics.'],
  zookeeper: [
    ZOOKEEPER,
    'The ZooKeeper ensemble of a cluster that does not use KRaft. 0.45 is the last release that runs one.',
    beforePools('It is ignored; remove it once the cluster has migrated to KRaft.'),
  ],
  clusterCa: [AUTHORITY, "The CA that signs the brokers' certificates."],
  clientsCa: [AUTHORITY, 'The CA that signs the certificates of KafkaUsers.'],
  cruiseControl: [CRUISE_CONTROL, 'Runs Cruise Control, which balances partitions over the brokers.'],
  kafkaExporter: [KAFKA_EXPORTER, 'Runs an exporter of consumer lag and topic metrics.'],
  maintenanceTimeWindows: [TEXTS, 'Cron expressions for when certificate renewal may restart pods.'],
  jmxTrans: [JMX_TRANS, 'A JMX forwarder that Strimzi no longer runs.', retired('0.38', UNUSED)],
});

const LISTENER_STATUS = object("a listener's status", {
  name: [TEXT, 'The name of the listener.'],
  addresses: [
    listOf(object('an address', { host: [TEXT, 'The host.'], port: [INTEGER, 'The port.'] })),
    'Its bootstrap addresses.',
  ],
  bootstrapServers: [TEXT, 'The same, as clients take it for `bootstrap.servers`.'],
  certificates: [TEXTS, 'The certificates that its clients must trust.'],
  type: [TEXT, 'An older field for its name.', BETA],
});

const REBALANCE_STATUS = object('the rebalance status', {
  state: [oneOf('Idle', 'RebalanceOnScaleDown', 'RebalanceOnScaleUp'), 'What is under way.'],
  lastTransitionTime: [TEXT, 'When that last changed.'],
  modes: [
    listOf(
      object('a pending rebalance', {
        mode: [oneOf('add-brokers', 'remove-brokers'), 'Its direction.'],
        brokers: [listOf(INTEGER), 'The node IDs concerned.'],
      }),
    ),
    'Rebalances that run or wait.',
  ],
});

const STATUS: Entries = {
  listeners: [listOf(LISTENER_STATUS), 'The bootstrap addresses that the running cluster has.'],
  kafkaNodePools: [listOf(NAME_REFERENCE), 'The pools that belong to the cluster.'],
  clusterId: [TEXT, "Kafka's own ID for the cluster."],
  operatorLastSuccessfulVersion: [TEXT, 'The Strimzi release that last reconciled it.'],
  kafkaVersion: [TEXT, 'The Kafka version that runs.'],
  kafkaMetadataVersion: [TEXT, 'The metadata version in effect.', { since: '0.39' }],
  kafkaMetadataState: [
    oneOf('ZooKeeper', 'KRaftMigration', 'KRaftDualWriting', 'KRaftPostMigration', 'PreKRaft', 'KRaft'),
    'How far the cluster has come from ZooKeeper to KRaft.',
    { ...BETA, since: '0.40' },
  ],
  registeredNodeIds: [listOf(INTEGER), 'The node IDs that Kafka knows.', { ...BETA, since: '0.43' }],
  autoRebalance: [REBALANCE_STATUS, 'The progress of automatic rebalancing.', { since: '0.44' }],
  clusterSecurity: [FREE_MAP, 'How traffic within the cluster is secured.', { since: '1.2' }],
};

export const KAFKA = resource('Kafka', SPEC, 'The cluster as you want it. Its nodes come from KafkaNodePools.', STATUS);
