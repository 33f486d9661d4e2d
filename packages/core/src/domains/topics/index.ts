import { memoize } from '../../base/memo.ts';
import type { Resolved } from '../../model/item.ts';
import type { WorkspaceIndex } from '../../workspace/index.ts';
import type { Resource } from '../../workspace/resources.ts';
import { kafkaOf } from '../entity/operators.ts';
import { Serving } from '../entity/serving.ts';
import { clusterModels } from '../kafka/cluster/resolve.ts';
import { hostOf, topicOperatorsIn } from './host.ts';
import { type Declared, readTopic } from './read.ts';
import { topicOf } from './topic.ts';
import type { Topic } from './types.ts';

export interface Topics extends Resolved<Topic> {
  /** In the order of `items`, as are their `kafkas`. */
  readonly declared: readonly Declared[];
  readonly kafkas: readonly (Resource | undefined)[];
}

/** Each KafkaTopic, as its cluster will have it. Queries call this again, and get the same result back. */
export const resolveTopics = memoize((index: WorkspaceIndex): Topics => {
  const declared = index.ofStrimziKind('KafkaTopic').map((resource) => readTopic(resource));
  const all = declared.length > 0 ? topicOperatorsIn(index) : [];
  const models = new Map(all.length > 0 ? clusterModels(index).map((model) => [model.facts.kafka, model]) : []);
  const hosts = new Map(
    all.map((operator) => {
      const kafka = kafkaOf(operator, index);
      const model = kafka && models.get(kafka);
      return [operator, model && hostOf(model)];
    }),
  );
  const serving = new Serving(all, index.membership);
  const kafkas: (Resource | undefined)[] = [];
  const items = declared.map((topic) => {
    const operator = serving.operatorOf(topic);
    const host = operator && hosts.get(operator);
    kafkas.push(host?.kafka);
    return topicOf(topic, operator, host);
  });
  return { items, findings: [], declared, kafkas };
});
