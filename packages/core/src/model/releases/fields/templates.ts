/** The `template` types, which shape the Kubernetes objects that the operator makes. */
import {
  atLeast,
  changed,
  type Entries,
  FLAG,
  INTEGER,
  kubernetes,
  listOf,
  mapOf,
  object,
  oneOf,
  SIZE,
  TEXT,
  TEXT_MAP,
  TEXTS,
} from './build.ts';
import { IP_FAMILIES, KEY_REFERENCE, NAME_AND_VALUE, NAME_REFERENCE } from './common.ts';

const EXTRA_METADATA: Entries = {
  metadata: [
    object("a template's `metadata`", {
      labels: [TEXT_MAP, 'Labels to add. Keys under `strimzi.io/` and `app.kubernetes.io/` belong to the operator.'],
      annotations: [TEXT_MAP, 'Annotations to add. Every value is a string, so quote `true` and numbers.'],
    }),
    'Labels and annotations for the object that the operator makes.',
  ],
};

export const OBJECT_TEMPLATE = object('a template', EXTRA_METADATA);
export const SERVICE_TEMPLATE = object('a Service template', { ...EXTRA_METADATA, ...IP_FAMILIES });

export const DISRUPTION_BUDGET = object('a disruption budget template', {
  ...EXTRA_METADATA,
  maxUnavailable: [atLeast(0), 'How many pods may be evicted at a time. With 0, a drain waits for you to move them.'],
});

export const DEPLOYMENT_TEMPLATE = object('a Deployment template', {
  ...EXTRA_METADATA,
  deploymentStrategy: [
    oneOf('RollingUpdate', 'Recreate'),
    'Whether the new pod starts before or after the old one stops.',
  ],
});

export const STATEFUL_SET_TEMPLATE = object('a StatefulSet template', {
  ...EXTRA_METADATA,
  podManagementPolicy: [oneOf('OrderedReady', 'Parallel'), 'Whether pods start in turn or together.'],
});

const PROJECTED_FILES: Entries = {
  items: [
    listOf(
      object('a projected file', {
        key: [TEXT, 'The entry to show.'],
        path: [TEXT, 'Its file name within the volume.'],
        mode: [INTEGER, 'Its permission bits.'],
      }),
    ),
    'Show only these entries.',
  ],
  defaultMode: [INTEGER, 'Permission bits of the files. A leading 0 means octal, as in `0440`.'],
  optional: [FLAG, 'Start the pod even if the source is missing.'],
};

export const NAMED_VOLUME: Entries = {
  name: [TEXT, 'The name that a volume mount refers to.'],
  secret: [
    object('a Secret volume', { secretName: [TEXT, 'The Secret to show.'], ...PROJECTED_FILES }),
    'The entries of a Secret, as files.',
  ],
  configMap: [
    object('a ConfigMap volume', { name: [TEXT, 'The ConfigMap to show.'], ...PROJECTED_FILES }),
    'The entries of a ConfigMap, as files.',
  ],
  persistentVolumeClaim: [
    object('a claimed volume', {
      claimName: [TEXT, 'A claim that already exists.'],
      readOnly: [FLAG, 'Forbid writes.'],
    }),
    'The storage behind a PersistentVolumeClaim.',
  ],
};

const SPLIT_SIZE = object('a size', { amount: [TEXT, 'The number.'], format: [TEXT, 'The unit.'] });

const VOLUME = object('a volume', {
  ...NAMED_VOLUME,
  emptyDir: [
    object('an `emptyDir` volume', {
      medium: [
        changed('0.49', TEXT, oneOf('Memory')),
        '`Memory` keeps it in RAM. Leave it out for the disk of the node.',
      ],
      sizeLimit: [changed('0.49', SPLIT_SIZE, SIZE), 'The most that it may hold.'],
    }),
    'Scratch space that lasts as long as the pod.',
  ],
  csi: [
    object('a CSI volume', {
      driver: [TEXT, 'The driver that provides it.'],
      fsType: [TEXT, 'Its file system, such as `ext4`.'],
      nodePublishSecretRef: [NAME_REFERENCE, 'A Secret to hand to the driver.'],
      readOnly: [FLAG, 'Forbid writes.'],
      volumeAttributes: [mapOf(TEXT), 'Settings that the driver defines.'],
    }),
    'A short-lived volume from a CSI driver.',
    { since: '0.45' },
  ],
  image: [
    object('an image volume', {
      reference: [TEXT, 'The image to mount.'],
      pullPolicy: [TEXT, '`Always`, `IfNotPresent` or `Never`.'],
    }),
    'The files of a container image, such as a plug-in.',
    { since: '0.47' },
  ],
});

export const HOST_ALIAS = object('a host alias', {
  ip: [TEXT, 'The address.'],
  hostnames: [TEXTS, 'The names that resolve to it.'],
});

const POD: Entries = {
  ...EXTRA_METADATA,
  affinity: [kubernetes('Affinity'), 'Which nodes the pods may run on, and beside which other pods.'],
  tolerations: [listOf(kubernetes('Toleration')), 'Node taints that do not keep these pods away.'],
  topologySpreadConstraints: [
    listOf(kubernetes('TopologySpreadConstraint')),
    'How evenly to spread over zones or nodes.',
  ],
  securityContext: [kubernetes('PodSecurityContext'), 'The user, groups and kernel settings of the pod.'],
  imagePullSecrets: [listOf(NAME_REFERENCE), 'Secrets with registry credentials.'],
  terminationGracePeriodSeconds: [atLeast(0), 'How long a pod gets to stop before it is killed.'],
  priorityClassName: [TEXT, 'The PriorityClass of the pods.'],
  schedulerName: [TEXT, 'A scheduler other than the default one.'],
  hostAliases: [listOf(HOST_ALIAS), 'Lines to add to `/etc/hosts`.'],
  dnsPolicy: [
    oneOf('ClusterFirst', 'ClusterFirstWithHostNet', 'Default', 'None'),
    'Which resolver the pods ask.',
    { since: '0.46' },
  ],
  dnsConfig: [
    object('`dnsConfig`', {
      nameservers: [TEXTS, 'Addresses of further DNS servers.'],
      searches: [TEXTS, 'Further search domains.'],
      options: [listOf(NAME_AND_VALUE), 'Resolver options, such as `ndots`.'],
    }),
    'Additions to `/etc/resolv.conf`.',
    { since: '0.46' },
  ],
  enableServiceLinks: [FLAG, 'Give the containers a variable for each Service in the namespace.'],
  tmpDirSizeLimit: [SIZE, 'The size of the in-memory `/tmp`.'],
  volumes: [listOf(VOLUME), 'Further volumes. Mount them in a container template, under `/mnt`.', { since: '0.43' }],
  hostUsers: [FLAG, '`false` runs the pod in a user namespace of its own.', { since: '0.50' }],
};

export const POD_TEMPLATE = object('a pod template', POD);

const KAFKA_POD_TEMPLATE = object('a pod template', {
  ...POD,
  templatedVolumes: [
    listOf(object('a templated volume', NAMED_VOLUME)),
    'Volumes whose source differs for each node: its name may hold `{nodeId}` or `{nodePodName}`.',
    { since: '1.2' },
  ],
});

const ENV_SOURCE = object(
  '`valueFrom`',
  {
    secretKeyRef: [KEY_REFERENCE, 'An entry of a Secret.'],
    configMapKeyRef: [KEY_REFERENCE, 'An entry of a ConfigMap.'],
  },
  [{ rule: 'one-of', keys: ['secretKeyRef', 'configMapKeyRef'] }],
);

const ENV_VARIABLE = object(
  'an `env` item',
  {
    name: [TEXT, 'The name of the variable. One that the operator sets itself cannot be replaced.'],
    value: [
      TEXT,
      'Its value, always a string: quote numbers, `true` and `off`. Put regular expressions in single quotes.',
    ],
    valueFrom: [ENV_SOURCE, 'Take the value from a Secret or a ConfigMap instead.', { since: '0.44' }],
  },
  [{ rule: 'one-of', keys: ['value', 'valueFrom'], since: '0.44' }],
);

export const MOUNT: Entries = {
  name: [TEXT, 'One of the volumes of the pod.'],
  mountPath: [TEXT, 'Where it appears in the container.'],
  subPath: [TEXT, 'Mount only this part of the volume.'],
  readOnly: [FLAG, 'Forbid writes.'],
  mountPropagation: [TEXT, 'Whether mounts below it pass between host and container.'],
};

const VOLUME_MOUNT = object('a volume mount', {
  ...MOUNT,
  subPathExpr: [TEXT, 'Like `subPath`, with `$(VARIABLE)` expanded.'],
  recursiveReadOnly: [TEXT, 'Whether mounts below it are read-only too.'],
});

export const CONTAINER_TEMPLATE = object('a container template', {
  env: [
    listOf(ENV_VARIABLE),
    'Further environment variables: a list, so each starts with `- name:`. The User Operator reads `STRIMZI_LABELS_EXCLUSION_PATTERN` from here.',
  ],
  securityContext: [kubernetes('SecurityContext'), 'The user and privileges of the container.'],
  volumeMounts: [listOf(VOLUME_MOUNT), 'Where to mount the volumes of the pod template.', { since: '0.43' }],
});

/** The templates that a pool can set for its own nodes, and a Kafka for all of them. */
export const NODE_TEMPLATES: Entries = {
  pod: [KAFKA_POD_TEMPLATE, "The nodes' pods. A sidecar request goes under its `metadata.annotations`."],
  podSet: [OBJECT_TEMPLATE, 'The StrimziPodSet that owns the pods.'],
  kafkaContainer: [CONTAINER_TEMPLATE, 'The container that runs Kafka.'],
  initContainer: [CONTAINER_TEMPLATE, 'The init container, which looks up the rack and the node address.'],
  perPodService: [OBJECT_TEMPLATE, 'The Service of each broker, for listeners other than `internal`.'],
  perPodRoute: [OBJECT_TEMPLATE, 'The Route of each broker.'],
  perPodIngress: [OBJECT_TEMPLATE, 'The Ingress of each broker.'],
  persistentVolumeClaim: [OBJECT_TEMPLATE, 'The claims for the data volumes.'],
};
