/** Keys that mean something inside free maps, such as labels and annotations. */

import { CLUSTER_LABEL } from '../../base/names.ts';
import { type Entries, object, oneOf, QUANTITY, TEXT } from '../../model/releases/fields/build.ts';
import type { FieldSpec } from '../../model/releases/fields/shape.ts';
import { isStrimziKind, KINDS, type StrimziKind } from '../../model/releases/kinds.ts';
import { LAST_WITH_ZOOKEEPER, lastReleaseWith } from '../../model/releases/table.ts';
import { textAt } from '../../source/outline.ts';
import { configKey, configKeys } from './config/keys.ts';
import type { Context } from './context.ts';
import { endsWith, isAt, type Place } from './place.ts';

const specs = (entries: Entries): FieldSpec[] => [...object('a map', entries).fields.values()];

const MEMBER_LABELS = specs({
  [CLUSTER_LABEL]: [TEXT, 'The name of the Kafka that this belongs to. Without it, no operator takes it.'],
});

const MIGRATING = { since: '0.40', until: LAST_WITH_ZOOKEEPER.id };

const KAFKA_ANNOTATIONS = specs({
  'strimzi.io/kraft': [
    oneOf(
      { value: 'enabled', doc: 'A KRaft cluster. Set it only on a new cluster, or as the last step of a migration.' },
      { value: 'disabled', doc: 'A ZooKeeper cluster.', until: LAST_WITH_ZOOKEEPER.id },
      { value: 'migration', doc: 'Start moving a running ZooKeeper cluster to KRaft.', ...MIGRATING },
      { value: 'rollback', doc: 'Go back to ZooKeeper from an unfinished migration.', ...MIGRATING },
    ),
    'Whether the cluster runs on KRaft or on ZooKeeper. Later releases run only KRaft, and do not read it.',
    { until: lastReleaseWith((release) => release.kraftAnnotation !== 'ignored').id },
  ],
  'strimzi.io/node-pools': [
    oneOf('enabled', 'disabled'),
    'Whether the nodes come from KafkaNodePools, as KRaft needs. Later releases always use pools, and do not read it.',
    { until: lastReleaseWith((release) => release.poolsNeedAnnotation).id },
  ],
});

const POOL_ANNOTATIONS = specs({
  'strimzi.io/next-node-ids': [
    TEXT,
    'The IDs that new nodes of this pool take, as a quoted list such as `"[10-19]"`. Nodes that exist keep theirs.',
  ],
  'strimzi.io/remove-node-ids': [
    TEXT,
    'The IDs that go first when the pool shrinks, as a quoted list such as `"[12, 11]"`. Otherwise the highest go.',
  ],
});

const TOPIC_ANNOTATIONS = specs({
  'strimzi.io/managed': [
    TEXT,
    'With `"false"`, the operator leaves the topic in Kafka alone, even when this resource is deleted.',
  ],
});

const ANNOTATIONS: Readonly<Record<StrimziKind, typeof KAFKA_ANNOTATIONS>> = {
  Kafka: KAFKA_ANNOTATIONS,
  KafkaNodePool: POOL_ANNOTATIONS,
  KafkaUser: [],
  KafkaTopic: TOPIC_ANNOTATIONS,
};

const AMOUNTS = specs({
  cpu: [QUANTITY, 'Cores, such as `2` or `500m`. A fraction must be quoted.'],
  memory: [QUANTITY, 'Bytes, such as `512Mi` or `4Gi`.'],
  'ephemeral-storage': [QUANTITY, 'Bytes of scratch space on the node.'],
});

const SECRET_ANNOTATIONS = specs({
  'argocd.argoproj.io/sync-options': [
    oneOf('Prune=false'),
    'Stops Argo CD from deleting a Secret that it takes for its own.',
  ],
  'argocd.argoproj.io/compare-options': [
    oneOf('IgnoreExtraneous'),
    'Stops Argo CD from showing that Secret as out of sync.',
  ],
});

const requestAnnotation = (key: string): FieldSpec[] =>
  specs({
    [key]: [
      TEXT,
      'The one sidecar config to inject, as `name` or `name:version`. No version means `latest`, not the newest. It counts only on a pod or a pod template.',
    ],
  });

/** The annotations of a Pod, or of a template from which pods are made. */
function isPodAnnotations(place: Place): boolean {
  if (place.subject.kind !== 'other') return endsWith(place, 'template', 'pod', 'metadata', 'annotations');
  if (endsWith(place, 'spec', 'template', 'metadata', 'annotations')) return true;
  return textAt(place.subject.root, 'kind') === 'Pod' && isAt(place, 'metadata', 'annotations');
}

/** The keys that a place is known to take, whether or not its release has them. */
export function keysOf(place: Place, context: Context): FieldSpec[] {
  if (place.shape?.type === 'object') return [...place.shape.fields.values()];
  if (isPodAnnotations(place)) return requestAnnotation(context.requestKey);
  if (place.shape?.type !== 'map') return [];
  const ofKafka = configKeys(place, context);
  if (ofKafka) return ofKafka;
  if (endsWith(place, 'resources', 'requests') || endsWith(place, 'resources', 'limits')) return AMOUNTS;
  if (isAt(place, 'spec', 'template', 'secret', 'metadata', 'annotations')) return SECRET_ANNOTATIONS;
  const { kind } = place.subject;
  if (isAt(place, 'metadata', 'labels')) return isStrimziKind(kind) && !KINDS[kind].memberOf ? [] : MEMBER_LABELS;
  return isAt(place, 'metadata', 'annotations') && isStrimziKind(kind) ? ANNOTATIONS[kind] : [];
}

export const keyNamed = (place: Place, context: Context, name: string): FieldSpec | undefined =>
  configKey(place, context, name) ?? keysOf(place, context).find((spec) => spec.name === name);

/** The field whose value a place is. */
export function specOf({ above, path }: Place, context: Context): FieldSpec | undefined {
  const name = path.at(-1);
  return above && typeof name === 'string' ? keyNamed(above, context, name) : undefined;
}
