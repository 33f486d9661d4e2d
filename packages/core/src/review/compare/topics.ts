import { code } from '../../base/words.ts';
import type { Topic } from '../../domains/topics/types.ts';
import { buildSubject } from '../../model/subject.ts';
import { subjectOf } from '../subjects.ts';
import type { Change } from '../types.ts';
import { change, mark, quoteName, wholeMark } from './change.ts';
import { pairReportItems } from './namesakes.ts';
import type { Paired } from './pair.ts';

const topicSubject = (topic: Topic): string => subjectOf(topic, buildSubject('topic', topic.namespace, topic.name));

const nameOf = (topic: Topic): string => quoteName(`${topic.namespace}/${topic.name}`, topicSubject(topic));

const valuesOf = ({ topic, partitions, replicas }: Topic): Map<string, string> =>
  new Map(
    Object.entries({ 'name in Kafka': topic, partitions, replicas }).flatMap(([what, value]) =>
      value === null ? [] : [[what, String(value)] as const],
    ),
  );

export const pairTopics = (before: readonly Topic[], after: readonly Topic[]): Paired<Topic> =>
  pairReportItems(before, after, topicSubject, (topic) => [...valuesOf(topic), topic.detail?.config]);

function differences(was: Topic, now: Topic): Change[] {
  const [old, present] = [valuesOf(was), valuesOf(now)];
  return [...new Set([...old.keys(), ...present.keys()])].flatMap((what) => {
    const [before = null, after = null] = [old.get(what), present.get(what)];
    if (before === after) return [];
    const refused = what === 'name in Kafka' || (what === 'partitions' && Number(after ?? before) < Number(before));
    const [from, to] = [before, after].map((value) => (value === null ? 'unset' : code(value)));
    const summary = `Topic ${nameOf(now)}: ${what} ${from} becomes ${to}${refused ? ', which the operator refuses' : ''}.`;
    return change('topic', 'changed', refused ? 'refused' : 'unjudged', summary, [
      mark(topicSubject(now), what, before, after),
    ]);
  });
}

function whole(topic: Topic, kind: 'added' | 'removed'): Change {
  const deletes = kind === 'removed';
  const summary = `Topic ${nameOf(topic)} is ${kind}${deletes ? ', which deletes its records' : ''}.`;
  return change('topic', kind, deletes ? 'data-loss' : 'safe', summary, [
    wholeMark(topicSubject(topic), 'topic', kind, topic.topic),
  ]);
}

/** For reports that have lost their `detail`. Otherwise each KafkaTopic is compared field by field. */
export function compareTopics(before: readonly Topic[], after: readonly Topic[]): Change[] {
  const { both, removed, added } = pairTopics(before, after);
  return [
    ...removed.map((topic) => whole(topic, 'removed')),
    ...both.flatMap(([was, now]) => (was === now ? [] : differences(was, now))),
    ...added.map((topic) => whole(topic, 'added')),
  ];
}
