/** The cluster that a topic is made in. */

import { memoize } from '../../base/memo.ts';
import type { WorkspaceIndex } from '../../workspace/index.ts';
import type { ReleaseChoice } from '../../workspace/release.ts';
import type { Resource } from '../../workspace/resources.ts';
import { type EntityOperator, operatorFinder } from '../entity/operators.ts';
import { brokerCount } from '../kafka/cluster/broker-count.ts';
import type { ClusterModel } from '../kafka/cluster/resolve.ts';
import { type KafkaVersions, kafkaVersionsOf } from '../kafka/config/versions.ts';
import { readGates } from '../kafka/kraft/gates.ts';

export const ALTERABLE_VARIABLE = 'STRIMZI_ALTERABLE_TOPIC_CONFIG';

export const QUEUE_VARIABLE = 'STRIMZI_MAX_QUEUE_SIZE';
export const SIZE_VARIABLES = [QUEUE_VARIABLE, 'STRIMZI_MAX_BATCH_SIZE', 'STRIMZI_MAX_BATCH_LINGER_MS'];
export const SASL = {
  enabled: 'STRIMZI_SASL_ENABLED',
  custom: 'STRIMZI_SASL_CUSTOM_CONFIG_JSON',
  mechanism: 'STRIMZI_SASL_MECHANISM',
  username: 'STRIMZI_SASL_USERNAME',
  password: 'STRIMZI_SASL_PASSWORD',
};

export const topicOperatorsIn = operatorFinder({
  name: 'topic',
  title: 'Topic Operator',
  selectorVariable: 'STRIMZI_RESOURCE_LABELS',
  variables: [ALTERABLE_VARIABLE, ...SIZE_VARIABLES, ...Object.values(SASL)],
});

/** What topics need to know of their cluster. It keeps its identity while that holds. */
export interface Host {
  readonly kafka: Resource;
  readonly versions: KafkaVersions;
  /** Undefined where the files do not show them all. */
  readonly brokers: number | undefined;
  readonly controllers: number;
  /** Nodes with both roles. */
  readonly combined: number;
  readonly kraft: boolean;
  /** Its own Topic Operator is the older one, which also copies topics from Kafka into resources. */
  readonly bidirectional: boolean;
}

const hostWith = memoize(
  (
    kafka: Resource,
    versions: KafkaVersions,
    brokers: number | undefined,
    controllers: number,
    combined: number,
    kraft: boolean,
    bidirectional: boolean,
  ): Host => ({ kafka, versions, brokers, controllers, combined, kraft, bidirectional }),
);

const hostOn = memoize((model: ClusterModel, choice: ReleaseChoice): Host => {
  const { facts, cluster } = model;
  const { kafka, gates, release } = facts;
  const controllers = cluster.nodes.filter(({ roles }) => roles.includes('controller'));
  return hostWith(
    kafka,
    kafkaVersionsOf(kafka, choice),
    brokerCount(model),
    controllers.length,
    controllers.filter(({ roles }) => roles.includes('broker')).length,
    cluster.kraft.released === 'kraft',
    gates.origin !== 'unknown' && !readGates(gates, release).isOn('UnidirectionalTopicOperator'),
  );
});

export const hostOf = (model: ClusterModel, index: WorkspaceIndex): Host =>
  hostOn(model, index.releaseOf(model.facts.kafka));

export const isBidirectional = (operator: EntityOperator | undefined, host: Host | undefined): boolean =>
  operator?.section !== undefined && operator.runs && host?.bidirectional === true;
