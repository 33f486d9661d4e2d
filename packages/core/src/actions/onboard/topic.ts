/** The application's KafkaTopic. */
import { freeName } from '../../base/names.ts';
import { code, plural } from '../../base/words.ts';
import { type EntityOperator, kafkaOf } from '../../domains/entity/operators.ts';
import { wholeNumber } from '../../domains/kafka/nodes/pools.ts';
import { type Host, topicOperatorsIn } from '../../domains/topics/host.ts';
import { resolveTopics } from '../../domains/topics/index.ts';
import type { Declared } from '../../domains/topics/read.ts';
import { Refused, type Transaction } from '../../report/transaction.ts';
import { setValue } from '../../source/edit.ts';
import type { WorkspaceIndex } from '../../workspace/index.ts';
import type { Resource } from '../../workspace/resources.ts';
import { addResource, asRendered, type Home, namespaceOf } from './documents.ts';
import type { Answers } from './form.ts';

const USUAL_COUNT = 3;

export const topicOperatorOf = (index: WorkspaceIndex, kafka: Resource): EntityOperator | undefined =>
  topicOperatorsIn(index).find((operator) => operator.runs && kafkaOf(operator, index) === kafka);

function topicsOf(index: WorkspaceIndex, kafka: Resource): Declared[] {
  const { declared, kafkas } = resolveTopics(index);
  return declared.filter((_, at) => kafkas[at] === kafka);
}

export const findTopic = (index: WorkspaceIndex, kafka: Resource, name: string): Declared | undefined =>
  topicsOf(index, kafka).find(({ topic }) => topic === name);

/** Those of the topic, or for a new one those that the cluster suggests. Empty where the broker decides. */
export function countsFor(
  { kafka, brokers }: Host,
  topic: Declared | undefined,
): Pick<Answers, 'partitions' | 'replicas'> {
  if (topic)
    return { partitions: topic.spec.get('partitions').text ?? '', replicas: topic.spec.get('replicas').text ?? '' };
  const setting = (key: string): number | undefined =>
    wholeNumber(kafka.root.get('spec', 'kafka', 'config', key)) || undefined;
  const wanted = setting('default.replication.factor') ?? Math.max(USUAL_COUNT, setting('min.insync.replicas') ?? 0);
  return {
    partitions: String(setting('num.partitions') ?? USUAL_COUNT),
    replicas: brokers === undefined ? '' : String(Math.min(wanted, brokers)),
  };
}

/** Kafka allows capitals and `_` in a name, and Kubernetes does not. */
function resourceName(topic: string): string {
  const parts = topic.toLowerCase().slice(0, 200).split('.');
  const trimmed = parts.map((part) => part.replaceAll('_', '-').replace(/^-+|-+$/g, ''));
  return trimmed.filter((part) => part !== '').join('.') || 'topic';
}

export function addTopic(transaction: Transaction, home: Home, { topic, partitions, replicas }: Answers): void {
  const { analysis } = transaction;
  const namespace = namespaceOf(home);
  const taken = new Set(analysis.index.ofStrimziKind('KafkaTopic').map(({ id }) => id));
  const rendered = (name: string): string => asRendered(analysis, home.kafka, name);
  const name = rendered(freeName(resourceName(topic), (one) => taken.has(`${namespace}/${rendered(one)}`)));
  const spec = {
    ...(name !== topic && { topicName: topic }),
    ...(partitions !== '' && { partitions: Number(partitions) }),
    ...(replicas !== '' && { replicas: Number(replicas) }),
  };
  const siblings = topicsOf(analysis.index, home.kafka).map(({ resource }) => resource);
  addResource(transaction, home, siblings, { kind: 'KafkaTopic', name, spec });
}

/** Partitions can only be added. Its replicas stay, since changing them moves data. */
export function extendTopic(transaction: Transaction, { spec, topic }: Declared, { partitions }: Answers): void {
  const field = spec.get('partitions');
  if (partitions === '' || partitions === field.text) return;
  const present = wholeNumber(field);
  if (present === undefined)
    throw new Refused(`The files do not say how many partitions ${code(topic)} has now. Leave the field empty.`);
  if (Number(partitions) < present)
    throw new Refused(
      `${code(topic)} has ${plural(present, 'partition')}, and Kafka cannot take any away. Leave the field empty.`,
    );
  transaction.edit(setValue(field, Number(partitions)));
  transaction.notes.push(
    `With more partitions, records of one key in ${code(topic)} may go to another partition than before.`,
  );
}
