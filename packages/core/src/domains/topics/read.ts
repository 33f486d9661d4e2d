import { memoize } from '../../base/memo.ts';
import { clipName } from '../../base/names.ts';
import type { Field } from '../../source/field.ts';
import type { Resource } from '../../workspace/resources.ts';
import { labelsIn, type Member, routingKey } from '../entity/serving.ts';

export const MANAGED_ANNOTATION = 'strimzi.io/managed';
export const PAUSE_ANNOTATION = 'strimzi.io/pause-reconciliation';

/** What a KafkaTopic says. It keeps its identity while its document does. */
export interface Declared extends Member {
  readonly name: Field;
  readonly spec: Field;
  /** `spec.topicName` where that is written, else `metadata.name`. */
  readonly topicField: Field;
  /** Its name in Kafka. */
  readonly topic: string;
}

export const readTopic = memoize((resource: Resource): Declared => {
  const [metadata, spec] = [resource.root.get('metadata'), resource.root.get('spec')];
  const name = metadata.get('name');
  const written = spec.get('topicName');
  const topicField = written.text === undefined ? name : written;
  return {
    resource,
    labels: labelsIn(metadata),
    routing: routingKey(resource.namespace, resource.cluster),
    name,
    spec,
    topicField,
    topic: clipName(topicField.text ?? ''),
  };
});

/** A `...` line stands for omitted fields. */
export const lacksSpec = ({ spec, resource }: Declared): boolean =>
  !spec.exists && !resource.doc.diagnostics.some(({ kind }) => kind === 'ellipsis');
