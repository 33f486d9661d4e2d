/** What the Topic Operator does with an edit, as its `BatchingTopicController` decides. */
import { valueAt } from '../../base/json.ts';
import { code } from '../../base/words.ts';
import { findRelease } from '../../model/releases/table.ts';
import {
  annotationIn,
  type Effect,
  growthOf,
  integerOf,
  type Judge,
  losesData,
  refused,
  safe,
  unjudged,
} from './effect.ts';
import type { Side } from './inventory.ts';
import { judgeSetting, type Settings } from './settings.ts';

const isManaged = ({ content }: Side): boolean => annotationIn(content, 'strimzi.io/managed') !== 'false';

const settingsOf = ({ content, kafka }: Side): Settings => ({
  topic: valueAt(content, 'spec', 'config'),
  broker: valueAt(kafka, 'spec', 'kafka', 'config'),
});

function judgeReplicas({ kafka, cluster }: Side): Effect {
  if (!kafka) return unjudged('which the Topic Operator carries out only where the Kafka has Cruise Control');
  const byHand = 'reassign the partitions with `kafka-reassign-partitions.sh`.';
  if (findRelease(cluster?.strimzi)?.changesTopicReplicas === false)
    return refused(`which the Topic Operator of Strimzi ${cluster?.strimzi} refuses`, `Before you merge, ${byHand}`);
  return valueAt(kafka, 'spec', 'cruiseControl') === undefined
    ? refused(
        'which the Topic Operator refuses without Cruise Control',
        `Add \`spec.cruiseControl\` to the Kafka, or ${byHand}`,
      )
    : safe('which Cruise Control carries out');
}

export const judgeTopic: Judge = (difference, edit) => {
  const { field, before, after } = difference;
  if (field.startsWith('spec.') && !isManaged(edit.after))
    return safe('which has no effect, since the topic is not managed');
  const growth = growthOf(difference);
  switch (field) {
    case 'spec.partitions':
      if (growth < 0)
        return refused(
          'but Kafka cannot take partitions away, so the Topic Operator refuses',
          'Make a new topic, and move the clients to it.',
        );
      return growth > 0 ? safe('so records of one key may go to another partition from then on') : undefined;
    case 'spec.replicas': {
      const effect = Number.isNaN(growth) ? undefined : judgeReplicas(edit.after);
      return effect?.consequence === 'safe' && growth < 0 ? { ...effect, consequence: 'weakens' } : effect;
    }
    case 'spec.topicName':
      return refused(
        `but Kafka cannot rename topic ${code(String(before ?? edit.before.resource.name))}, so the Topic Operator refuses`,
        `Add another KafkaTopic for ${code(String(after ?? edit.after.resource.name))}, and move the clients to it.`,
      );
    case 'metadata.labels.strimzi.io/cluster':
      return unjudged('so another Topic Operator, or none, looks after it, and its records stay where they are');
  }
  if (!field.startsWith('spec.config.')) return undefined;
  const replicas = integerOf(valueAt(edit.after.content, 'spec', 'replicas'));
  return judgeSetting(difference, settingsOf(edit.before), settingsOf(edit.after), {
    replicas,
    isAssumed: !edit.after.kafka,
  });
};

export function judgeRemovedTopic(side: Side): Effect {
  if (!isManaged(side)) return safe('which leaves the data in Kafka, since it is not managed');
  const name = valueAt(side.content, 'spec', 'topicName');
  return losesData(
    `so the Topic Operator deletes ${name === undefined ? '' : `topic ${code(String(name))} with `}all the records`,
    'To keep a topic, first deploy its resource with the annotation `strimzi.io/managed: "false"`. That is also how to rename the resource.',
  );
}
