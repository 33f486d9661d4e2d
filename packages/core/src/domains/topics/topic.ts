import { memoize } from '../../base/memo.ts';
import { capitalised } from '../../base/words.ts';
import { refOf } from '../../model/item.ts';
import { buildSubject } from '../../model/subject.ts';
import type { Span } from '../../source/span.ts';
import { annotationOf } from '../../workspace/resources.ts';
import type { EntityOperator } from '../entity/operators.ts';
import { topicValueText } from '../kafka/config/text.ts';
import { figuresOf } from './figures.ts';
import { type Host, isBidirectional } from './host.ts';
import { type Declared, lacksSpec, MANAGED_ANNOTATION, PAUSE_ANNOTATION } from './read.ts';
import type { Topic, TopicDetail } from './types.ts';

function stateOf(
  declared: Declared,
  operator: EntityOperator | undefined,
  host: Host | undefined,
): TopicDetail['state'] {
  const { resource, spec } = declared;
  const [managed, paused] = [annotationOf(resource, MANAGED_ANNOTATION), annotationOf(resource, PAUSE_ANNOTATION)];
  if (managed.text === 'false' && !isBidirectional(operator, host))
    return { value: 'unmanaged', reason: 'The operator neither makes nor changes it in Kafka.', span: managed.span };
  if (paused.text?.toLowerCase() === 'true')
    return { value: 'paused', reason: 'The operator does nothing with it while it is paused.', span: paused.span };
  if (lacksSpec(declared))
    return { value: 'unserved', reason: 'The operator skips a topic with no `spec`.', span: spec.span };
  if (!operator?.runs) return { value: 'unknown', reason: 'The files show no Topic Operator for it.', span: null };
  const { span } = operator.section ?? operator.resource.root.get('metadata', 'name');
  return { value: 'served', reason: `${capitalised(operator.title)} keeps it in Kafka.`, span };
}

export const topicOf = memoize(
  (declared: Declared, operator: EntityOperator | undefined, host: Host | undefined): Topic => {
    const { resource, name, spec, topicField, topic } = declared;
    const figures = figuresOf(declared, host);
    const inputs = new Set([resource, operator?.resource, host?.kafka].flatMap((input) => input?.doc ?? []));
    const config = spec.get('config').fields.filter((field) => field.exists);
    return {
      file: resource.doc.file,
      environment: null,
      namespace: resource.namespace,
      name: resource.name,
      topic,
      partitions: figures.partitions.value,
      replicas: figures.replicas.value,
      detail: {
        subject: buildSubject('topic', resource.namespace, resource.name),
        span: name.span,
        inputs: [...inputs].map(refOf),
        topicName: {
          known: !topicField.unknown && topic !== '',
          reason: topicField === name ? "It is the resource's name." : '`spec.topicName` sets it.',
          span: topicField.span,
        },
        cluster: host ? { file: host.kafka.doc.file, namespace: host.kafka.namespace, name: host.kafka.name } : null,
        clusterLabel: resource.cluster ?? null,
        state: stateOf(declared, operator, host),
        ...figures,
        config: Object.fromEntries(
          config.map((field) => [field.name, topicValueText(field) ?? JSON.stringify(field.json)]),
        ),
      },
    };
  },
);

/** For a topic that the files show no operator to see. */
export const unservedTopic = memoize(
  (topic: Topic, reason: string, span: Span | null): Topic =>
    topic.detail.state.value === 'unknown'
      ? { ...topic, detail: { ...topic.detail, state: { value: 'unserved', reason, span } } }
      : topic,
);
