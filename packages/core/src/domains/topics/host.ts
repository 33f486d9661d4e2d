/** The cluster that a topic is made in. */
import { memoize } from '../../base/memo.ts';
import type { Field } from '../../source/field.ts';
import type { Resource } from '../../workspace/resources.ts';
import { operatorFinder } from '../entity/operators.ts';
import { effectiveVersion } from '../kafka/cluster/kafka-versions.ts';
import type { ClusterModel } from '../kafka/cluster/resolve.ts';

export const ALTERABLE_VARIABLE = 'STRIMZI_ALTERABLE_TOPIC_CONFIG';

export const topicOperatorsIn = operatorFinder({
  name: 'topic',
  title: 'Topic Operator',
  selectorVariable: 'STRIMZI_RESOURCE_LABELS',
  variables: [ALTERABLE_VARIABLE],
});

/** What topics need to know of their cluster. It keeps its identity while that holds. */
export interface Host {
  readonly kafka: Resource;
  readonly config: Field;
  readonly kafkaVersion: string;
  /** Undefined where the files do not show them all. */
  readonly brokers: number | undefined;
  readonly controllers: number;
  /** Nodes with both roles. */
  readonly combined: number;
}

const hostWith = memoize(
  (
    kafka: Resource,
    kafkaVersion: string,
    brokers: number | undefined,
    controllers: number,
    combined: number,
  ): Host => ({
    kafka,
    config: kafka.root.get('spec', 'kafka', 'config'),
    kafkaVersion,
    brokers,
    controllers,
    combined,
  }),
);

export function hostOf({ facts, pools, cluster: { nodes } }: ClusterModel): Host {
  const brokers = nodes.filter(({ roles }) => roles.includes('broker'));
  const hidden = pools.length > 0 && (facts.visibility === 'some' || pools.some((pool) => pool.uncertain));
  const counted = !hidden && brokers.length > 0 && brokers.every(({ idSource }) => idSource !== 'assumed');
  const [controllers = 0, combined = 0] = [nodes, brokers].map(
    (group) => group.filter(({ roles }) => roles.includes('controller')).length,
  );
  return hostWith(facts.kafka, effectiveVersion(facts), counted ? brokers.length : undefined, controllers, combined);
}
