import { memoize } from '../../base/memo.ts';
import { capitalised } from '../../base/words.ts';
import { refOf } from '../../model/item.ts';
import { buildSubject } from '../../model/subject.ts';
import { annotationOf } from '../../workspace/resources.ts';
import type { EntityOperator } from '../entity/operators.ts';
import { topicValueText } from '../kafka/config/text.ts';
import { figuresOf } from './figures.ts';
import type { Host } from './host.ts';
import { type Declared, MANAGED_ANNOTATION, PAUSE_ANNOTATION } from './read.ts';
import type { Topic, TopicDetail } from './types.ts';

function stateOf({ resource }: Declared, operator: EntityOperator | undefined): TopicDetail['state'] {
  const [managed, paused] = [annotationOf(resource, MANAGED_ANNOTATION), annotationOf(resource, PAUSE_ANNOTATION)];
  if (managed.text === 'false')
    return { value: 'unmanaged', reason: 'The operator neither makes nor changes it in Kafka.', span: managed.span };
  if (paused.text?.toLowerCase() === 'true')
    return { value: 'paused', reason: 'The operator does nothing with it while it is paused.', span: paused.span };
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
        state: stateOf(declared, operator),
        ...figures,
        config: Object.fromEntries(
          config.map((field) => [field.name, topicValueText(field) ?? JSON.stringify(field.json)]),
        ),
      },
    };
  },
);
