/**
 * What kustomize knows of Kubernetes' own kinds. Its schema is that of Kubernetes 1.21, so a later API version, like
 * any custom resource, has no merge keys and counts as namespaced.
 */

const words = (text: string): string[] => text.split(' ');

/** By API group: its versions, its cluster-scoped kinds and its namespaced kinds. */
const GROUPS: readonly (readonly [string, string, string, string])[] = [
  [
    '',
    'v1',
    'ComponentStatus Namespace Node PersistentVolume',
    'Binding ConfigMap Endpoints Event LimitRange PersistentVolumeClaim Pod PodTemplate ReplicationController ResourceQuota Secret Service ServiceAccount',
  ],
  ['admissionregistration.k8s.io', 'v1 v1beta1', 'MutatingWebhookConfiguration ValidatingWebhookConfiguration', ''],
  ['apiextensions.k8s.io', 'v1 v1beta1', 'CustomResourceDefinition', ''],
  ['apiregistration.k8s.io', 'v1 v1beta1', 'APIService', ''],
  ['apps', 'v1', '', 'ControllerRevision DaemonSet Deployment ReplicaSet StatefulSet'],
  ['autoscaling', 'v1 v2beta1 v2beta2', '', 'HorizontalPodAutoscaler'],
  ['batch', 'v1', '', 'CronJob Job'],
  ['batch', 'v1beta1', '', 'CronJob'],
  ['certificates.k8s.io', 'v1 v1beta1', 'CertificateSigningRequest', ''],
  ['coordination.k8s.io', 'v1 v1beta1', '', 'Lease'],
  ['discovery.k8s.io', 'v1 v1beta1', '', 'EndpointSlice'],
  ['events.k8s.io', 'v1 v1beta1', '', 'Event'],
  ['extensions', 'v1beta1', '', 'Ingress'],
  ['flowcontrol.apiserver.k8s.io', 'v1beta1', 'FlowSchema PriorityLevelConfiguration', ''],
  ['networking.k8s.io', 'v1', 'IngressClass', 'Ingress NetworkPolicy'],
  ['networking.k8s.io', 'v1beta1', 'IngressClass', 'Ingress'],
  ['node.k8s.io', 'v1 v1beta1', 'RuntimeClass', ''],
  ['policy', 'v1', '', 'PodDisruptionBudget'],
  ['policy', 'v1beta1', 'PodSecurityPolicy', 'PodDisruptionBudget'],
  ['rbac.authorization.k8s.io', 'v1 v1beta1', 'ClusterRole ClusterRoleBinding', 'Role RoleBinding'],
  ['scheduling.k8s.io', 'v1 v1beta1', 'PriorityClass', ''],
  ['storage.k8s.io', 'v1 v1beta1', 'CSIDriver CSINode StorageClass VolumeAttachment', ''],
  ['storage.k8s.io', 'v1beta1', '', 'CSIStorageCapacity'],
];

const CLUSTER_SCOPED = new Map(
  GROUPS.flatMap(([group, versions, cluster, namespaced]) =>
    words(versions).flatMap((version) =>
      words(`${cluster} ${namespaced}`.trim()).map(
        (kind) => [`${group && `${group}/`}${version} ${kind}`, words(cluster).includes(kind)] as const,
      ),
    ),
  ),
);

export const isClusterScoped = (apiVersion: string, kind: string): boolean =>
  CLUSTER_SCOPED.get(`${apiVersion} ${kind}`) === true;

/** The way to the lists that a merge patch merges. Every other list is replaced whole. */
export interface MergeSchema {
  /** For such a list: the fields that identify an item, or none where the items are scalars. */
  readonly keys?: readonly string[];
  /** Of a map, or of a list's items. */
  readonly fields: ReadonlyMap<string, MergeSchema>;
}

type Fields = Readonly<Record<string, MergeSchema>>;

const map = (fields: Fields): MergeSchema => ({ fields: new Map(Object.entries(fields)) });
const list = (keys: string, fields: Fields = {}): MergeSchema => ({ ...map(fields), keys: keys ? words(keys) : [] });

const metadata = map({ finalizers: list(''), ownerReferences: list('uid') });
const container = { env: list('name'), volumeMounts: list('mountPath'), volumeDevices: list('devicePath') };
const containers = list('name', { ...container, ports: list('containerPort protocol') });
const podSpec = map({
  containers,
  initContainers: containers,
  ephemeralContainers: list('name', container),
  hostAliases: list('ip'),
  imagePullSecrets: list('name'),
  topologySpreadConstraints: list('topologyKey whenUnsatisfiable'),
  volumes: list('name', { ephemeral: map({ volumeClaimTemplate: map({ metadata }) }) }),
});
const template = map({ metadata, spec: podSpec });
const conditions = list('type');
const status = map({ conditions });
const workload = { spec: map({ template }), status };
const webhooks = list('name');

const BY_KIND = new Map(
  Object.entries<Fields>({
    APIService: { status },
    ComponentStatus: { conditions },
    CronJob: { spec: map({ jobTemplate: map({ metadata, spec: workload.spec }) }) },
    CSINode: { spec: map({ drivers: list('name') }) },
    DaemonSet: workload,
    Deployment: workload,
    Job: workload,
    MutatingWebhookConfiguration: { webhooks },
    Namespace: { status },
    Node: { spec: map({ podCIDRs: list('') }), status: map({ conditions, addresses: list('type') }) },
    PersistentVolumeClaim: { status },
    Pod: { spec: podSpec, status: map({ conditions, podIPs: list('ip') }) },
    PodDisruptionBudget: { status },
    PodTemplate: { template },
    ReplicaSet: workload,
    ReplicationController: workload,
    Service: { spec: map({ ports: list('port protocol') }), status },
    ServiceAccount: { secrets: list('name') },
    StatefulSet: workload,
    ValidatingWebhookConfiguration: { webhooks },
  }).map(([kind, fields]) => [kind, map({ metadata, ...fields })]),
);

const ANY_KIND = map({ metadata });

export const mergeSchemaOf = (apiVersion: string, kind: string): MergeSchema | undefined =>
  CLUSTER_SCOPED.has(`${apiVersion} ${kind}`) ? (BY_KIND.get(kind) ?? ANY_KIND) : undefined;

/** The kinds that kustomize prints before and after all others. */
export const FIRST_KINDS = words(
  'Namespace ResourceQuota StorageClass CustomResourceDefinition ServiceAccount PodSecurityPolicy Role ClusterRole RoleBinding ClusterRoleBinding ConfigMap Secret Endpoints Service LimitRange PriorityClass PersistentVolume PersistentVolumeClaim Deployment StatefulSet CronJob PodDisruptionBudget',
);
export const LAST_KINDS = words('MutatingWebhookConfiguration ValidatingWebhookConfiguration');
