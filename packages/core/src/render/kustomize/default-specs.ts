/** The fields that kustomize's transformers change when no `configurations` add to them. */
import type { Config, FieldSpec, Reference } from './field-specs.ts';
import { byKind } from './order.ts';
import type { Gvk } from './resource.ts';

/** From `Kind`, `Kind.group` or either with `@version`. */
function gvk(name: string): Gvk {
  const [, kind = '', group = '', version = ''] = /^(\w*)\.?([^@]*)@?(.*)$/.exec(name) ?? [];
  return { group, version, kind };
}

/** Each of the paths in each of the kinds. Both are lists with spaces between. */
const specs = (kinds: string, paths: string, create = false): FieldSpec[] =>
  kinds.split(' ').flatMap((kind) => paths.split(' ').map((path) => ({ ...gvk(kind), path, create })));

const created = (kinds: string, paths: string): FieldSpec[] => specs(kinds, paths, true);

const each = (names: string, path: (name: string) => string): string => names.split(' ').map(path).join(' ');

const POD = 'spec/template/spec';
const JOB = 'spec/jobTemplate';
const RBAC = 'rbac.authorization.k8s.io';
const ADMISSION = 'admissionregistration.k8s.io';

const metadataSpecs = (field: string, statefulSet: string): FieldSpec[] => [
  ...created('', `metadata/${field}`),
  ...created(
    `ReplicationController@v1 Deployment ReplicaSet DaemonSet ${statefulSet} Job.batch`,
    `spec/template/metadata/${field}`,
  ),
  ...created('CronJob.batch', `${JOB}/metadata/${field} ${JOB}/spec/template/metadata/${field}`),
];

const templateLabels = [
  ...metadataSpecs('labels', 'StatefulSet.apps'),
  ...created('StatefulSet.apps', 'spec/volumeClaimTemplates[]/metadata/labels'),
];

const schedulingTerms = `topologySpreadConstraints ${each('podAffinity podAntiAffinity', (side) =>
  each(
    'preferredDuringSchedulingIgnoredDuringExecution/podAffinityTerm requiredDuringSchedulingIgnoredDuringExecution',
    (term) => `affinity/${side}/${term}`,
  ),
)}`;

const selectors = [
  ...created('Service@v1 ReplicationController@v1', 'spec/selector'),
  ...created('Deployment ReplicaSet DaemonSet StatefulSet.apps', 'spec/selector/matchLabels'),
  ...specs(
    'Deployment.apps StatefulSet.apps',
    each(schedulingTerms, (term) => `${POD}/${term}/labelSelector/matchLabels`),
  ),
  ...specs('Job.batch PodDisruptionBudget.policy', 'spec/selector/matchLabels'),
  ...specs('CronJob.batch', `${JOB}/spec/selector/matchLabels`),
  ...specs(
    'NetworkPolicy.networking.k8s.io',
    each('spec spec/ingress/from spec/egress/to', (side) => `${side}/podSelector/matchLabels`),
  ),
];

/** Fields of a pod's spec: in a Pod, in a CronJob, and in the template of each of the workloads. */
function inPods(paths: string, pod: string, workloads: string): FieldSpec[] {
  const under = (kinds: string, start: string): FieldSpec[] =>
    specs(
      kinds,
      each(paths, (path) => `${start}/${path}`),
    );
  return [...under(pod, 'spec'), ...under(workloads, POD), ...under('CronJob', `${JOB}/${POD}`)];
}

/** The ways in which a pod uses a ConfigMap or a Secret. */
function mounted(source: 'configMap' | 'secret', more: string): FieldSpec[] {
  const variables = each(
    'containers initContainers',
    (list) => `${list}/env/valueFrom/${source}KeyRef/name ${list}/envFrom/${source}Ref/name`,
  );
  const paths = `${variables} volumes/projected/sources/${source}/name ${more}`;
  return [
    ...inPods(paths, 'Pod@v1', 'Deployment ReplicaSet DaemonSet StatefulSet Job'),
    ...specs(
      'PodTemplate',
      each(paths, (path) => `template/spec/${path}`),
    ),
    ...specs('Role ClusterRole', 'rules/resourceNames'),
  ];
}

const podField = (path: string): FieldSpec[] =>
  inPods(path, 'Pod', 'StatefulSet Deployment ReplicationController Job DaemonSet');

const ingressAnnotations = (names: string): FieldSpec[] =>
  specs(
    'Ingress',
    each(names, (name) => `metadata/annotations/${name.replace('/', '\\/')}`),
  );

const referrers = (kinds: string, ...lists: FieldSpec[][]): Reference[] =>
  kinds.split(' ').map((kind) => ({ ...gvk(kind), referrers: lists.flat() }));

const SCALED = 'Deployment ReplicationController ReplicaSet StatefulSet';

const references = [
  referrers(SCALED, specs('HorizontalPodAutoscaler', 'spec/scaleTargetRef/name')),
  referrers(
    'ConfigMap@v1',
    mounted('configMap', 'volumes/configMap/name'),
    specs('Node', 'spec/configSource/configMap'),
    ingressAnnotations('nginx.ingress.kubernetes.io/fastcgi-params-configmap'),
  ),
  referrers(
    'Secret@v1',
    mounted('secret', 'volumes/secret/secretName imagePullSecrets/name'),
    specs('Ingress', 'spec/tls/secretName'),
    ingressAnnotations(
      'ingress.kubernetes.io/auth-secret nginx.ingress.kubernetes.io/auth-secret nginx.ingress.kubernetes.io/auth-tls-secret',
    ),
    specs('ServiceAccount', 'imagePullSecrets/name'),
    specs(
      'StorageClass',
      each('secretName adminSecretName userSecretName secretRef', (name) => `parameters/${name}`),
    ),
    specs('Service.serving.knative.dev@v1', `${POD}/containers/env/valueFrom/secretKeyRef/name`),
    specs('PersistentVolume', 'spec/azureFile/secretName'),
  ),
  referrers(
    'Service@v1',
    specs('StatefulSet.apps', 'spec/serviceName'),
    specs('Ingress', 'spec/rules/http/paths/backend/serviceName spec/rules/http/paths/backend/service/name'),
    specs('Ingress', 'spec/backend/serviceName spec/defaultBackend/service/name'),
    specs('APIService.apiregistration.k8s.io', 'spec/service/name'),
    specs(
      `ValidatingWebhookConfiguration.${ADMISSION} MutatingWebhookConfiguration.${ADMISSION}`,
      'webhooks/clientConfig/service',
    ),
  ),
  referrers(`Role.${RBAC}`, specs(`RoleBinding.${RBAC}`, 'roleRef/name')),
  referrers(`ClusterRole.${RBAC}`, specs(`RoleBinding.${RBAC} ClusterRoleBinding.${RBAC}`, 'roleRef/name')),
  referrers(
    'ServiceAccount@v1',
    specs(`RoleBinding.${RBAC} ClusterRoleBinding.${RBAC}`, 'subjects'),
    podField('serviceAccountName'),
  ),
  referrers('PersistentVolumeClaim@v1', podField('volumes/persistentVolumeClaim/claimName')),
  referrers(
    'PersistentVolume@v1',
    specs('PersistentVolumeClaim', 'spec/volumeName'),
    specs('ClusterRole', 'rules/resourceNames'),
  ),
  referrers(
    'StorageClass.storage.k8s.io@v1',
    specs('PersistentVolume PersistentVolumeClaim', 'spec/storageClassName'),
    specs('StatefulSet', 'spec/volumeClaimTemplates/spec/storageClassName'),
  ),
  referrers('PriorityClass.scheduling.k8s.io@v1', podField('priorityClassName')),
  referrers(
    `ValidatingAdmissionPolicy.${ADMISSION}`,
    specs(`ValidatingAdmissionPolicyBinding.${ADMISSION}`, 'spec/policyName'),
  ),
].flat();

export const DEFAULT_CONFIG: Config = {
  namePrefix: specs('', 'metadata/name'),
  nameSuffix: specs('', 'metadata/name'),
  namespace: [
    ...created('Namespace', 'metadata/name'),
    ...created('APIService.apiregistration.k8s.io', 'spec/service/namespace'),
    ...specs('CustomResourceDefinition.apiextensions.k8s.io', 'spec/conversion/webhook/clientConfig/service/namespace'),
  ],
  commonLabels: [...selectors, ...templateLabels].sort(byKind),
  labels: [],
  templateLabels: templateLabels.toSorted(byKind),
  commonAnnotations: metadataSpecs('annotations', 'StatefulSet').sort(byKind),
  images: created(
    '',
    each(`spec ${POD}`, (pod) =>
      each('containers[]/image initContainers[]/image volumes[]/image/reference', (path) => `${pod}/${path}`),
    ),
  ),
  replicas: created(SCALED, 'spec/replicas'),
  nameReference: references.sort(byKind),
};
