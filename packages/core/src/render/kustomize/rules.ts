/** What kustomize accepts, and does otherwise than its user most likely meant. */
import { defineRule } from '../../model/rule.ts';

const KAFKA = `apiVersion: kafka.strimzi.io/v1
kind: Kafka
metadata:
  name: main
spec:
  kafka:
    listeners:
      - {name: plain, port: 9092, type: internal, tls: false}
      - {name: tls, port: 9093, type: internal, tls: true}
`;

const POOL = `apiVersion: kafka.strimzi.io/v1
kind: KafkaNodePool
metadata:
  name: nodes
  labels:
    strimzi.io/cluster: main
spec:
  replicas: 3
  roles: [controller, broker]
  storage: {type: ephemeral}
`;

const overlay = (fields: string): Record<string, string> => ({
  'kustomization.yaml': `resources:\n  - kafka.yaml\n  - pool.yaml\n${fields}`,
  'kafka.yaml': KAFKA,
  'pool.yaml': POOL,
});

const jsonPatch = (kind: string, ...operations: string[]): Record<string, string> =>
  overlay(
    `patches:\n  - target:\n      kind: ${kind}\n    patch: |\n${operations.map((one) => `      - ${one}\n`).join('')}`,
  );

const TEST = '{op: test, path: /spec/kafka/listeners/1/name, value: tls}';
const REPLACE = '{op: replace, path: /spec/kafka/listeners/1/port, value: 9095}';
const SCALE = '{op: replace, path: /spec/replicas, value: 5}';

export const patchDropsItems = defineRule({
  code: 'patch-drops-items',
  area: 'render',
  severity: 'warning',
  title: 'A merge patch drops items of a list',
  explanation:
    'kustomize knows no merge keys for custom resources, so a list in a merge patch replaces the whole list. Listeners or volumes that the patch does not repeat are gone. Change one item with a JSON patch. If the others should go, remove them in a JSON patch, which says so.',
  fixable: true,
  example: {
    bad: {
      ...overlay('patches:\n  - path: port.yaml\n'),
      'port.yaml': KAFKA.replace(/ {6}- \{name: plain.*\n/, '').replace('9093', '9095'),
    },
    good: jsonPatch('Kafka', TEST, REPLACE),
  },
});

export const clusterLabelNotRenamed = defineRule({
  code: 'cluster-label-not-renamed',
  area: 'render',
  severity: 'warning',
  title: 'A prefix or suffix renames a cluster, but not the labels that name it',
  explanation:
    '`namePrefix` and `nameSuffix` rename a Kafka or a KafkaConnect, and kustomize does not know that `strimzi.io/cluster` refers to it. Its pools, topics, users or connectors then belong to no cluster. Copy the name into the label with a replacement, or declare the label as a `nameReference` under `configurations`.',
  fixable: true,
  example: {
    bad: overlay('namePrefix: prod-\n'),
    good: overlay(`namePrefix: prod-
replacements:
  - source: {kind: Kafka}
    targets:
      - select: {kind: KafkaNodePool}
        fieldPaths:
          - metadata.labels.[strimzi.io/cluster]
`),
  },
});

export const patchByIndex = defineRule({
  code: 'patch-by-index',
  area: 'render',
  severity: 'info',
  title: 'A JSON patch picks a list item by its position',
  explanation:
    'Once the list is reordered in the base, the patch changes another item, and nothing says so. A `test` operation on the name makes kustomize stop instead.',
  fixable: true,
  example: { bad: jsonPatch('Kafka', REPLACE), good: jsonPatch('Kafka', TEST, REPLACE) },
});

export const patchMatchesNothing = defineRule({
  code: 'patch-matches-nothing',
  area: 'render',
  severity: 'warning',
  title: "A patch's target matches no resource",
  explanation:
    'kustomize skips such a patch in silence. A target sees the names and namespaces that resources have before this kustomization changes them. Correct the target, or remove the patch.',
  fixable: true,
  example: { bad: jsonPatch('KafkaNodepool', SCALE), good: jsonPatch('KafkaNodePool', SCALE) },
});

export const fileNotListed = defineRule({
  code: 'file-not-listed',
  area: 'render',
  severity: 'warning',
  title: 'No kustomization lists this file',
  explanation:
    'kustomize reads only the files that a kustomization names, so a resource that merely lies beside one is never deployed. List it, or name it in a comment there if it is left out on purpose.',
  fixable: true,
  example: {
    bad: { ...overlay(''), 'kustomization.yaml': 'resources:\n  - kafka.yaml\n' },
    good: overlay(''),
  },
});
