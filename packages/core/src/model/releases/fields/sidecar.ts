/** The sidecar injector's config, for completion and hover. It knows Kubernetes as of 1.13, and drops newer keys. */
import { FLAG, INTEGER, kubernetes, listOf, mapOf, object, oneOf, QUANTITY, REQUIRED, TEXT, TEXTS } from './build.ts';
import { KEY_REFERENCE } from './common.ts';
import { HOST_ALIAS, MOUNT, NAMED_VOLUME } from './templates.ts';

const ENV = listOf(
  object('an `env` item', {
    name: [TEXT, 'The name of the variable.', REQUIRED],
    value: [TEXT, 'Its value. Quote it: the injector turns `1.10` into `1.1`, and `on` into `true`.'],
    valueFrom: [
      object('`valueFrom`', {
        secretKeyRef: [KEY_REFERENCE, 'An entry of a Secret.'],
        configMapKeyRef: [KEY_REFERENCE, 'An entry of a ConfigMap.'],
        fieldRef: [
          object('`fieldRef`', { fieldPath: [TEXT, 'Such as `metadata.name`.', REQUIRED] }),
          'A field of the pod.',
        ],
        resourceFieldRef: [kubernetes('ResourceFieldSelector'), 'A request or limit of a container.'],
      }),
      'Take the value from elsewhere.',
    ],
  }),
);

const MOUNTS = listOf(object('a volume mount', MOUNT));

const PORT = object('a port', {
  containerPort: [INTEGER, 'The port number, unquoted.', REQUIRED],
  name: [TEXT, 'A name for Services and probes to use.'],
  protocol: [oneOf('TCP', 'UDP', 'SCTP'), 'The default is TCP.'],
  hostPort: [INTEGER, 'Also open it on the node, at this port.'],
});

const CONTAINERS = listOf(
  object('a container', {
    name: [TEXT, 'Unique in the pod. A container of the same name in the parent config is replaced whole.', REQUIRED],
    image: [TEXT, 'The image to run.'],
    imagePullPolicy: [oneOf('Always', 'IfNotPresent', 'Never'), 'When to pull it.'],
    command: [TEXTS, 'Replaces the entry point of the image.'],
    args: [TEXTS, 'The arguments of the entry point.'],
    workingDir: [TEXT, 'The folder that it starts in.'],
    env: [ENV, 'Variables for this container alone.'],
    envFrom: [listOf(kubernetes('EnvFromSource')), 'Secrets and ConfigMaps whose entries all become variables.'],
    ports: [listOf(PORT), 'The ports that it listens on.'],
    resources: [
      object('`resources`', {
        requests: [mapOf(QUANTITY), 'What the scheduler sets aside.'],
        limits: [mapOf(QUANTITY), 'The most that it may use.'],
      }),
      'Its CPU and memory.',
    ],
    volumeMounts: [MOUNTS, 'Mounts for this container alone.'],
    livenessProbe: [kubernetes('Probe'), 'The check that restarts it when stuck.'],
    readinessProbe: [kubernetes('Probe'), 'The check that lets traffic reach the pod.'],
    lifecycle: [kubernetes('Lifecycle'), 'Hooks for after its start and before its stop.'],
    securityContext: [kubernetes('SecurityContext'), 'Its user and privileges.'],
  }),
);

const VOLUME = object('a volume', {
  ...NAMED_VOLUME,
  emptyDir: [kubernetes('EmptyDirVolumeSource'), 'Scratch space that lasts as long as the pod. Write `emptyDir: {}`.'],
  hostPath: [kubernetes('HostPathVolumeSource'), 'A path on the node.'],
  projected: [kubernetes('ProjectedVolumeSource'), 'Several sources in one folder.'],
  downwardAPI: [kubernetes('DownwardAPIVolumeSource'), 'Fields of the pod, as files.'],
});

export const SIDECAR_CONFIG = object('a sidecar config', {
  name: [
    TEXT,
    'What pods ask for, as `name` or `name:version`. No version means `latest`, which is a label like any other, not the newest. It is never inherited.',
    REQUIRED,
  ],
  inherits: [
    TEXT,
    "A config file to build on, as a path from this file's folder that does not lead upwards. Items here replace the parent's of the same name, and others are appended. It does nothing in a ConfigMap.",
  ],
  containers: [CONTAINERS, 'Containers to append to the pod.'],
  initContainers: [CONTAINERS, "Init containers to append after the pod's own."],
  env: [ENV, "Variables for every container, the pod's own included. A container that has the name keeps its value."],
  volumes: [listOf(VOLUME), 'Volumes to append, except those whose name the pod already has.'],
  volumeMounts: [
    MOUNTS,
    "Mounts for every container, the pod's own included. A container that mounts that volume keeps its own.",
  ],
  hostAliases: [listOf(HOST_ALIAS), "Lines for `/etc/hosts`. They add to the parent's, and repeats stay."],
  serviceAccountName: [TEXT, 'The ServiceAccount for pods that have none, or `default`.'],
  hostNetwork: [FLAG, "Put the pod on its node's network. Only the root of an inheritance chain can set it."],
  hostPID: [FLAG, "Let the pod see its node's processes. Only the root of an inheritance chain can set it."],
});
