/** What runs beside the brokers: the Entity Operator, Cruise Control and the exporter. */
import {
  atLeast,
  type Entries,
  FLAG,
  FREE_MAP,
  INTEGER,
  listOf,
  matching,
  object,
  oneOf,
  REQUIRED,
  retired,
  TEXT,
} from './build.ts';
import { CONTAINER_BASICS, FROM_SECRET, JAVA_BASICS, metricsConfig, NAME_REFERENCE, PROBE } from './common.ts';
import {
  CONTAINER_TEMPLATE,
  DEPLOYMENT_TEMPLATE,
  DISRUPTION_BUDGET,
  OBJECT_TEMPLATE,
  POD_TEMPLATE,
  SERVICE_TEMPLATE,
} from './templates.ts';

export const UNUSED = 'It has no effect; remove it.';

const TLS_SIDECAR = object('`tlsSidecar`', {
  ...CONTAINER_BASICS,
  logLevel: [oneOf('emerg', 'alert', 'crit', 'err', 'warning', 'notice', 'info', 'debug'), 'How much the tunnel logs.'],
});

export const DEPLOYED: Entries = {
  deployment: [DEPLOYMENT_TEMPLATE, 'Its Deployment.'],
  pod: [POD_TEMPLATE, 'Its pod.'],
  serviceAccount: [OBJECT_TEMPLATE, 'Its ServiceAccount.'],
};

const OPERATOR: Entries = {
  watchedNamespace: [TEXT, 'The namespace whose resources it manages, if not that of the Kafka.'],
  reconciliationIntervalMs: [atLeast(0), 'The time between full passes over its resources.', { since: '0.42' }],
  reconciliationIntervalSeconds: [
    atLeast(0),
    'The time between full passes over its resources.',
    retired('0.42', 'Use `reconciliationIntervalMs`.'),
  ],
  ...JAVA_BASICS,
};

const TOPIC_OPERATOR = object('`topicOperator`', {
  ...OPERATOR,
  startupProbe: [PROBE, 'Timing of the check that it has started.'],
  zookeeperSessionTimeoutSeconds: [atLeast(0), 'The timeout of its ZooKeeper session.', retired('0.41', UNUSED)],
  topicMetadataMaxAttempts: [atLeast(0), 'How often it asks for the metadata of a topic.', retired('0.41', UNUSED)],
});

const USER_OPERATOR = object('`userOperator`', {
  secretPrefix: [
    TEXT,
    "Put before each KafkaUser's name to name its Secret. It keeps user Secrets from overwriting others.",
  ],
  ...OPERATOR,
  zookeeperSessionTimeoutSeconds: [atLeast(0), 'The timeout of its ZooKeeper session.', retired('0.38', UNUSED)],
});

export const ENTITY_OPERATOR = object('`entityOperator`', {
  userOperator: [
    USER_OPERATOR,
    'Runs the User Operator, which makes a Secret for each KafkaUser. Write `userOperator: {}`: with nothing after the colon, the key is dropped and none runs.',
  ],
  topicOperator: [
    TOPIC_OPERATOR,
    'Runs the Topic Operator, which manages KafkaTopics. Write `topicOperator: {}` for the defaults.',
  ],
  template: [
    object("the Entity Operator's `template`", {
      userOperatorContainer: [
        CONTAINER_TEMPLATE,
        "The User Operator's container. Set `STRIMZI_LABELS_EXCLUSION_PATTERN` under its `env` to keep labels off user Secrets.",
      ],
      topicOperatorContainer: [CONTAINER_TEMPLATE, "The Topic Operator's container."],
      ...DEPLOYED,
      podDisruptionBudget: [DISRUPTION_BUDGET, 'Its PodDisruptionBudget.', { since: '0.48' }],
      entityOperatorRole: [OBJECT_TEMPLATE, 'The Role that both operators use.'],
      topicOperatorRoleBinding: [OBJECT_TEMPLATE, "The Topic Operator's RoleBinding."],
      userOperatorRoleBinding: [OBJECT_TEMPLATE, "The User Operator's RoleBinding."],
      tlsSidecarContainer: [CONTAINER_TEMPLATE, 'The container of the tunnel to ZooKeeper.', retired('0.41', UNUSED)],
    }),
    'Changes to the objects that run the two operators.',
  ],
  tlsSidecar: [TLS_SIDECAR, 'The tunnel to ZooKeeper.', retired('0.41', UNUSED)],
});

const BANDWIDTH = matching(/^[0-9]+([KMG]i?)?B\/s$/, 'a rate such as `10000KiB/s`');

const CAPACITY: Entries = {
  cpu: [
    matching(/^[0-9]+([.][0-9]{0,3}|[m]?)$/, 'cores or millicores, such as `"1.5"` or `1500m`'),
    'The cores of a broker.',
  ],
  inboundNetwork: [BANDWIDTH, 'What a broker can receive.'],
  outboundNetwork: [BANDWIDTH, 'What a broker can send.'],
};

const BROKER_CAPACITY = object('`brokerCapacity`', {
  ...CAPACITY,
  overrides: [
    listOf(
      object('a capacity override', { brokers: [listOf(INTEGER), 'The node IDs that differ.', REQUIRED], ...CAPACITY }),
    ),
    'Other figures for some brokers.',
  ],
  disk: [
    matching(/^[0-9]+([.][0-9]*)?([KMGTPE]i?|e[0-9]+)?$/, 'a size such as `100Gi`'),
    'The disk of a broker.',
    retired('0.38', UNUSED),
  ],
  cpuUtilization: [
    { type: 'integer', min: 0, max: 100 },
    'The share of CPU that a broker may use.',
    retired('0.38', UNUSED),
  ],
});

const AUTO_REBALANCE = object('an `autoRebalance` entry', {
  mode: [oneOf('add-brokers', 'remove-brokers'), 'Rebalance after scaling up, or before scaling down.', REQUIRED],
  template: [NAME_REFERENCE, 'A KafkaRebalance to take the goals from.'],
});

export const CRUISE_CONTROL = object('`cruiseControl`', {
  config: [FREE_MAP, "Cruise Control's own settings, such as its goals."],
  brokerCapacity: [BROKER_CAPACITY, 'What a broker can bear, for the capacity goals.'],
  autoRebalance: [
    { ...listOf(AUTO_REBALANCE), minItems: 1 },
    'Move partitions by itself when a pool is scaled.',
    { since: '0.44' },
  ],
  apiUsers: [
    object('`apiUsers`', {
      type: [oneOf('hashLoginService'), 'The format of the list.', REQUIRED],
      valueFrom: [FROM_SECRET, 'Where the list is kept.', REQUIRED],
    }),
    'Further users of its REST API.',
    { since: '0.43' },
  ],
  metricsConfig: [
    metricsConfig({ rule: 'not-type', keys: ['type'], type: 'strimziMetricsReporter', since: '0.47' }),
    'Serves its metrics to Prometheus.',
  ],
  ...JAVA_BASICS,
  template: [
    object("Cruise Control's `template`", {
      ...DEPLOYED,
      cruiseControlContainer: [CONTAINER_TEMPLATE, 'Its container.'],
      apiService: [SERVICE_TEMPLATE, 'The Service of its REST API.'],
      podDisruptionBudget: [DISRUPTION_BUDGET, 'Its PodDisruptionBudget.'],
      tlsSidecarContainer: [CONTAINER_TEMPLATE, 'The container of the tunnel to ZooKeeper.', retired('0.38', UNUSED)],
    }),
    'Changes to the objects that run it.',
  ],
  tlsSidecar: [TLS_SIDECAR, 'The tunnel to ZooKeeper.', retired('0.38', UNUSED)],
});

export const KAFKA_EXPORTER = object('`kafkaExporter`', {
  topicRegex: [TEXT, 'The topics to report on.'],
  groupRegex: [TEXT, 'The consumer groups to report on.'],
  topicExcludeRegex: [TEXT, 'Topics to leave out.'],
  groupExcludeRegex: [TEXT, 'Consumer groups to leave out.'],
  showAllOffsets: [FLAG, 'Also report groups with no connected member.', { since: '0.40' }],
  logging: [TEXT, 'Its log level: `info`, `debug` or `trace`.'],
  enableSaramaLogging: [FLAG, 'Also log what its Kafka client does.'],
  ...CONTAINER_BASICS,
  template: [
    object("the exporter's `template`", {
      ...DEPLOYED,
      container: [CONTAINER_TEMPLATE, 'Its container.'],
      podDisruptionBudget: [DISRUPTION_BUDGET, 'Its PodDisruptionBudget.', { since: '0.48' }],
      service: [OBJECT_TEMPLATE, 'A Service that it no longer has.', retired('0.38', UNUSED)],
    }),
    'Changes to the objects that run it.',
  ],
});
