/** Types that several components share. */
import {
  atLeast,
  changed,
  type Entries,
  FLAG,
  FREE_MAP,
  INTEGER,
  kubernetes,
  listOf,
  mapOf,
  matching,
  object,
  oneOf,
  QUANTITY,
  REQUIRED,
  TEXT,
  TEXT_MAP,
  TEXTS,
} from './build.ts';
import type { Constraint, ObjectShape } from './shape.ts';

const METADATA = object('`metadata`', {
  name: [TEXT, 'Its name within the namespace: lower-case letters, digits, `-` and `.`, at most 253 characters.'],
  namespace: [TEXT, 'The namespace that it lives in. Without one, it goes where kubectl is pointed.'],
  labels: [mapOf(TEXT), 'Short tags that selectors match. `strimzi.io/cluster` ties a pool or a user to its Kafka.'],
  annotations: [mapOf(TEXT), 'Free text for tools to read. Every value must be a string.'],
  generateName: [TEXT, 'A prefix from which `kubectl create` makes up a name. `kubectl apply` cannot use it.'],
  finalizers: [TEXTS, 'Controllers that must let go before it can be deleted.'],
  ownerReferences: [listOf(kubernetes('OwnerReference')), 'Objects whose deletion also deletes this one.'],
  uid: [TEXT, 'Set by the API server: tells it apart from earlier objects of the same name.'],
  resourceVersion: [TEXT, 'Set by the API server: changes with every write.'],
  generation: [INTEGER, 'Set by the API server: counts the changes to `spec`.'],
  creationTimestamp: [TEXT, 'Set by the API server when it is created.'],
  deletionTimestamp: [TEXT, 'Set by the API server once deletion has been asked for.'],
  deletionGracePeriodSeconds: [INTEGER, 'Set by the API server: how long deletion may take.'],
  managedFields: [listOf(kubernetes('ManagedFieldsEntry')), 'Set by the API server: which client owns which field.'],
  selfLink: [TEXT, 'Its address in the API, as old servers wrote it.'],
});

export const NAME_REFERENCE = object('a reference', { name: [TEXT, 'The name of the object, in the same namespace.'] });

export const KEY_REFERENCE = object('a key reference', {
  name: [TEXT, 'The name of the Secret or ConfigMap, in the same namespace.'],
  key: [TEXT, 'The entry to read.'],
  optional: [FLAG, 'Carry on if the object or the entry is missing.'],
});

export const NAME_AND_VALUE = object('a setting', {
  name: [TEXT, 'What to set.'],
  value: [TEXT, 'What to set it to.'],
});
export const FROM_SECRET = object('`valueFrom`', { secretKeyRef: [KEY_REFERENCE, 'An entry of a Secret.'] });
const FROM_CONFIG_MAP = object('`valueFrom`', { configMapKeyRef: [KEY_REFERENCE, 'An entry of a ConfigMap.'] });

export const IP_FAMILIES: Entries = {
  ipFamilyPolicy: [
    oneOf('SingleStack', 'PreferDualStack', 'RequireDualStack'),
    'Whether the Services get an address in one IP family or both.',
  ],
  ipFamilies: [listOf(oneOf('IPv4', 'IPv6')), 'The IP families of the Services, the main one first.'],
};

const AMOUNTS = changed('0.41', FREE_MAP, mapOf(QUANTITY));

export const RESOURCES = object('`resources`', {
  requests: [AMOUNTS, 'What the scheduler sets aside, such as `cpu: 500m` and `memory: 2Gi`.'],
  limits: [AMOUNTS, 'The most that the container may use. Above its memory limit it is killed.'],
  claims: [
    listOf(
      object('a resource claim', {
        name: [TEXT, 'One of the resource claims of the pod.'],
        request: [TEXT, 'Use only this request of the claim.', { since: '0.45' }],
      }),
    ),
    'Dynamically allocated resources for the container.',
  ],
});

export const PROBE = object('a probe', {
  initialDelaySeconds: [atLeast(0), 'The wait between the start of the container and the first check.'],
  timeoutSeconds: [atLeast(1), 'How long one check may take.'],
  periodSeconds: [atLeast(1), 'The time between checks.'],
  successThreshold: [atLeast(1), 'Passes in a row that undo a failure.'],
  failureThreshold: [atLeast(1), 'Failures in a row that count as down.'],
});

/** What every component's container can be given. */
export const CONTAINER_BASICS: Entries = {
  image: [TEXT, 'A container image to run in place of the one that the operator picks.'],
  resources: [RESOURCES, 'CPU and memory for the container.'],
  livenessProbe: [PROBE, 'Timing of the check that restarts a stuck container.'],
  readinessProbe: [PROBE, 'Timing of the check that lets traffic reach the pod.'],
};

const HEAP = matching(/^[0-9]+[mMgG]?$/, 'digits with an optional `m` or `g`, such as `2048m`');

export const JVM_OPTIONS = object('`jvmOptions`', {
  '-Xms': [HEAP, 'The heap that the JVM starts with, in Java units: `2g`, not `2Gi`.'],
  '-Xmx': [HEAP, 'The largest heap, in Java units: `2g`, not `2Gi`.'],
  '-XX': [TEXT_MAP, 'Further `-XX` options, by name.'],
  gcLoggingEnabled: [FLAG, 'Log garbage collections.'],
  javaSystemProperties: [listOf(NAME_AND_VALUE), 'System properties, each passed with `-D`.'],
});

const LOGGING = object('`logging`', {
  type: [
    oneOf(
      { value: 'inline', doc: 'Levels are given under `loggers`.' },
      { value: 'external', doc: 'A ConfigMap holds the whole configuration.' },
    ),
    'Where the logging configuration comes from.',
    REQUIRED,
  ],
  loggers: [TEXT_MAP, 'A level for each logger. Quote `OFF`, which YAML reads as a boolean.', { types: ['inline'] }],
  valueFrom: [FROM_CONFIG_MAP, 'Where the Log4j configuration is kept.', { types: ['external'] }],
});

/** What every Java component can be given. */
export const JAVA_BASICS: Entries = {
  ...CONTAINER_BASICS,
  jvmOptions: [JVM_OPTIONS, 'Heap size and other options for the JVM.'],
  logging: [LOGGING, 'Log levels, or a whole logging configuration.'],
};

export const JMX_OPTIONS = object('`jmxOptions`', {
  authentication: [
    object('JMX authentication', {
      type: [oneOf('password'), 'The operator makes the credentials and keeps them in a Secret.', REQUIRED],
    }),
    'Protects the JMX port. Without it, the port is open to the whole cluster.',
  ],
});

export function metricsConfig(...further: readonly Constraint[]): ObjectShape {
  const entries: Entries = {
    type: [
      oneOf(
        { value: 'jmxPrometheusExporter', doc: 'A Java agent turns JMX beans into metrics, by rules in a ConfigMap.' },
        { value: 'strimziMetricsReporter', doc: 'A Kafka plug-in serves the metrics directly.', since: '0.47' },
      ),
      'What serves the Prometheus metrics.',
      REQUIRED,
    ],
    valueFrom: [
      FROM_CONFIG_MAP,
      'Where the rules of the exporter are kept.',
      { required: { until: '0.46' }, types: ['jmxPrometheusExporter'] },
    ],
    values: [
      object('the reporter settings', { allowList: [TEXTS, 'Regular expressions for the metrics to serve.'] }),
      'Settings of the reporter.',
      { since: '0.47', types: ['strimziMetricsReporter'] },
    ],
  };
  return object('`metricsConfig`', entries, [
    { rule: 'needs', keys: ['valueFrom'], type: 'jmxPrometheusExporter', since: '0.47' },
    ...further,
  ]);
}

const STATUS_BASICS: Entries = {
  conditions: [
    listOf(
      object('a condition', {
        type: [TEXT, 'What it is about, such as `Ready` or `Warning`.'],
        status: [TEXT, '`True`, `False` or `Unknown`.'],
        lastTransitionTime: [TEXT, 'When it last changed.'],
        reason: [TEXT, 'Its cause, as one word.'],
        message: [TEXT, 'Its cause, in full.'],
      }),
    ),
    'What the operator found when it last reconciled this.',
  ],
  observedGeneration: [INTEGER, 'The `metadata.generation` that this status describes.'],
};

/** A whole resource, around its `spec` and `status`. */
export function resource(kind: string, spec: ObjectShape, doc: string, status: Entries): ObjectShape {
  return object(`a ${kind}`, {
    apiVersion: [TEXT, 'The API group and version. Each Strimzi release serves only some versions.'],
    kind: [TEXT, 'The type of resource. Letter case counts.'],
    metadata: [METADATA, 'Its name, namespace, labels and annotations.'],
    spec: [spec, doc, { required: { api: 'v1' } }],
    status: [
      object('`status`', { ...STATUS_BASICS, ...status }),
      'Written by the operator. Applying it changes nothing.',
    ],
  });
}
