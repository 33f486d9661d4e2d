import { addTo, flatMap } from '../../base/collections.ts';
import { memoize } from '../../base/memo.ts';
import type { Resolved } from '../../model/item.ts';
import type { Finding } from '../../model/problem.ts';
import type { WorkspaceIndex } from '../../workspace/index.ts';
import type { Resource } from '../../workspace/resources.ts';
import { type EntityOperator, kafkaOf } from '../entity/operators.ts';
import { Serving } from '../entity/serving.ts';
import { clusterModels } from '../kafka/cluster/resolve.ts';
import { kafkaVersionsOf } from '../kafka/config/versions.ts';
import { checkUnserved } from './check-membership.ts';
import { checkNames } from './check-names.ts';
import { checkOperator } from './check-operator.ts';
import { checkTopic } from './check-topic.ts';
import { type Host, hostOf, topicOperatorsIn } from './host.ts';
import { type Declared, readTopic } from './read.ts';
import { topicOf, unservedTopic } from './topic.ts';
import type { Topic } from './types.ts';

export interface Topics extends Resolved<Topic> {
  /** In the order of `items`, as are their `operators` and `kafkas`. */
  readonly declared: readonly Declared[];
  readonly operators: readonly (EntityOperator | undefined)[];
  readonly kafkas: readonly (Resource | undefined)[];
}

function hostsOf(operators: readonly EntityOperator[], index: WorkspaceIndex): Map<EntityOperator | undefined, Host> {
  const models = new Map(clusterModels(index).map((model) => [model.facts.kafka, model]));
  return new Map(
    operators.flatMap((operator) => {
      const kafka = kafkaOf(operator, index);
      const model = kafka && models.get(kafka);
      return model ? [[operator, hostOf(model, index)] as const] : [];
    }),
  );
}

/** Where several Kafkas of one name are equally near, as examples or environments are, none is held against it. */
function checkIn(index: WorkspaceIndex, topic: Declared, operator?: EntityOperator, host?: Host): readonly Finding[] {
  const sure = host && !index.membership.isContested(host.kafka, topic.resource) ? host : undefined;
  const choice = index.releaseOf(host?.kafka ?? topic.resource);
  return checkTopic(topic, sure?.versions ?? kafkaVersionsOf(topic.resource, choice), choice.release, operator, sure);
}

/** Each KafkaTopic, as its cluster will have it. Queries call this again, and get the same result back. */
export const resolveTopics = memoize((index: WorkspaceIndex): Topics => {
  const declared = index.ofStrimziKind('KafkaTopic').map((resource) => readTopic(resource));
  const all = topicOperatorsIn(index);
  const hosts = hostsOf(all, index);
  const serving = new Serving(all, index.membership);
  const operators = declared.map((topic) => serving.operatorOf(topic));
  const byOperator = new Map<EntityOperator | undefined, Declared[]>();
  const byCluster = new Map<unknown, Declared[]>();
  const findings: Finding[] = [];

  const found = declared.map((topic, at) => {
    const operator = operators[at];
    const host = hosts.get(operator);
    const item = topicOf(topic, operator, host);
    if (item.detail.state.value === 'unmanaged') return item;
    addTo(byOperator, operator, topic);
    addTo(byCluster, host?.kafka ?? operator ?? topic.routing, topic);
    for (const finding of checkIn(index, topic, operator, host)) findings.push(finding);
    return item;
  });

  const unserved = checkUnserved(byOperator.get(undefined) ?? [], all, index);
  const items = found.map((item, at) => {
    const cause = unserved.get(declared[at] as Declared);
    return cause?.severity === 'warning' ? unservedTopic(item, cause.message, cause.span) : item;
  });
  return {
    items,
    findings: findings.concat(
      [...unserved.values()],
      flatMap(byCluster.values(), checkNames),
      flatMap(all, (operator) => checkOperator(operator, hosts.get(operator), byOperator.get(operator) ?? [])),
    ),
    declared,
    operators,
    kafkas: operators.map((operator) => hosts.get(operator)?.kafka),
  };
});
