/** The storage, resources and pods of a cluster's nodes. */
import { defineRule } from '../../../../model/rule.ts';
import { documents, kafka, pool } from '../../../../model/samples.ts';
import { CLAIM, inPool, withStorage } from './samples.ts';

const jbod = (...volumes: string[]): string =>
  withStorage(
    `\n    type: jbod\n    volumes:\n${volumes.map((volume) => `      - { ${volume}, type: ephemeral }`).join('\n')}`,
  ).replace(': \n', ':\n');

const mounting = (volume: string, mount: string, path = '/mnt/keys'): string =>
  inPool(`template:
    pod:
      volumes: [{ name: ${volume}, secret: { secretName: keys } }]
    kafkaContainer:
      volumeMounts: [{ name: ${mount}, mountPath: ${path} }]`);

export const claimWithoutSize = defineRule({
  code: 'claim-without-size',
  area: 'cluster',
  severity: 'error',
  blocks: 'cluster',
  title: 'A volume claim has no size',
  explanation:
    'The CRD lets `size` be left out, and the operator then refuses the cluster. That holds in a `jbod` too.',
  example: { bad: withStorage('{ type: persistent-claim }'), good: withStorage(CLAIM) },
});

export const invalidClaimSize = defineRule({
  code: 'invalid-claim-size',
  fixable: true,
  area: 'cluster',
  severity: 'error',
  blocks: 'cluster',
  title: 'Kubernetes cannot read the size of a claim',
  explanation:
    'The CRD takes any text, and the claim needs a quantity above zero. `100Gi` and `100G` are quantities; `100GB` is not.',
  example: { bad: withStorage(CLAIM.replace('Gi', 'GB')), good: withStorage(CLAIM) },
});

export const invalidJbod = defineRule({
  code: 'invalid-jbod-volumes',
  fixable: true,
  area: 'cluster',
  severity: 'error',
  blocks: 'cluster',
  title: 'The volumes of a `jbod` are missing, or cannot be told apart',
  explanation:
    'A `jbod` needs at least one volume, and each an `id` of its own, which becomes part of the names of its claim and its mount.',
  example: { bad: jbod('id: 0', 'id: 0'), good: jbod('id: 0', 'id: 1') },
});

export const misplacedKraftMetadata = defineRule({
  code: 'misplaced-kraft-metadata',
  fixable: true,
  area: 'cluster',
  severity: 'warning',
  title: '`kraftMetadata` is on a volume that will not hold it',
  explanation:
    'One volume holds the metadata log. While several are marked, the operator ignores every change to that storage. On a ZooKeeper cluster the mark does nothing, which is a note.',
  example: {
    bad: jbod('id: 0, kraftMetadata: shared', 'id: 1, kraftMetadata: shared'),
    good: jbod('id: 0, kraftMetadata: shared', 'id: 1'),
  },
});

export const loneEphemeralNode = defineRule({
  code: 'lone-ephemeral-node',
  area: 'cluster',
  severity: 'info',
  title: 'The only copy of the data is on ephemeral storage',
  explanation:
    'With one broker, controller or ZooKeeper node, a restart loses everything. The operator says so in the status, and runs the cluster.',
  example: { bad: withStorage('{ type: ephemeral }', 1), good: withStorage(CLAIM, 1) },
});

export const evenQuorum = defineRule({
  code: 'even-quorum',
  area: 'cluster',
  severity: 'info',
  title: 'The quorum has an even number of nodes',
  explanation:
    'A majority of the controllers, or of ZooKeeper, must run, so two survive no failure and four survive one. Choose an odd number for a new cluster: a KRaft quorum cannot be resized later.',
  example: { bad: withStorage(CLAIM, 2), good: withStorage(CLAIM, 3) },
});

const KRAFT = {
  version: 'v1beta2',
  annotations: { 'strimzi.io/node-pools': 'enabled', 'strimzi.io/kraft': 'enabled' },
};
const pooled = (rest: string): string => documents(kafka(KRAFT) + rest, pool({ version: 'v1beta2' }));

export const ignoredWithPools = defineRule({
  code: 'ignored-with-node-pools',
  fixable: true,
  area: 'cluster',
  severity: 'info',
  title: 'The pools take the place of this field',
  explanation:
    'With node pools the operator ignores `spec.kafka.replicas` and `spec.kafka.storage`, and says so in the status. From 0.46 they are reported as deprecated.',
  example: { bad: pooled('    replicas: 3\n'), good: pooled(''), settings: { strimzi: '0.45' } },
});

const memory = (request: string, limit: string): string =>
  inPool(`resources: { requests: { memory: ${request} }, limits: { memory: ${limit} } }`);

export const invalidResources = defineRule({
  code: 'invalid-resources',
  fixable: true,
  area: 'cluster',
  severity: 'error',
  blocks: 'cluster',
  title: 'A request is above its limit, or an amount is not above zero',
  explanation:
    'CPU and memory are compared as quantities, so `1Gi` is more than `1G`. Before 1.0 the operator checks only those of Kafka and ZooKeeper. For the other components Kubernetes does, and it allows zero.',
  example: { bad: memory('4Gi', '4G'), good: memory('4Gi', '4096Mi') },
});

export const memoryInThousandths = defineRule({
  code: 'memory-in-thousandths',
  fixable: true,
  area: 'cluster',
  severity: 'warning',
  title: 'Memory is given in thousandths of a byte',
  explanation:
    'For the JVM `512m` is megabytes. For Kubernetes it is half a byte, so nothing is set aside, or the container cannot start. Write `512Mi`.',
  example: { bad: memory('512m', '1Gi'), good: memory('512Mi', '1Gi') },
});

export const forbiddenMountPath = defineRule({
  code: 'forbidden-mount-path',
  fixable: true,
  area: 'cluster',
  severity: 'error',
  blocks: 'cluster',
  title: 'A volume is mounted outside `/mnt`',
  explanation: 'The operator keeps the rest of the file system to itself, in every container.',
  example: { bad: mounting('keys', 'keys', '/etc/keys'), good: mounting('keys', 'keys') },
});

export const invalidExtraVolume = defineRule({
  code: 'invalid-extra-volume',
  area: 'cluster',
  severity: 'error',
  blocks: 'cluster',
  title: 'A volume of a pod template has no usable name',
  explanation:
    'Each needs a name of lower-case letters, digits and `-` that no other volume of the pod has, the operator’s own included.',
  example: { bad: mounting('data', 'data'), good: mounting('keys', 'keys') },
});

export const mountWithoutVolume = defineRule({
  code: 'template-mount-without-volume',
  fixable: true,
  area: 'cluster',
  severity: 'warning',
  title: 'A mount names no volume of its pod',
  explanation:
    'Kubernetes refuses such a pod, unless a webhook adds the volume. Mind that a pool’s `template` replaces the Kafka’s: as a whole up to 0.48, and entry by entry from 0.49.',
  example: { bad: mounting('keys', 'key'), good: mounting('keys', 'keys') },
});

const variable = (name: string): string =>
  inPool(`template:\n    kafkaContainer:\n      env: [{ name: ${name}, value: -Xmx2g }]`);

export const ignoredVariable = defineRule({
  code: 'ignored-container-variable',
  area: 'cluster',
  severity: 'warning',
  title: 'The operator sets this variable itself',
  explanation: 'A template cannot replace a variable that the operator gives the Kafka container. Use `jvmOptions`.',
  example: { bad: variable('KAFKA_HEAP_OPTS'), good: inPool('jvmOptions: { -Xmx: 2g }') },
});
