/** What the operator and the brokers make of `spec.kafka.config`. */
import { flatMap } from '../../../base/collections.ts';
import { memoize } from '../../../base/memo.ts';
import type { Finding } from '../../../model/problem.ts';
import type { WorkspaceIndex } from '../../../workspace/index.ts';
import { brokerCount } from '../cluster/broker-count.ts';
import { type ClusterModel, clusterModels } from '../cluster/resolve.ts';
import { checkEntry } from './entries.ts';
import { checkAgainstBrokers, checkMinIsr } from './replication.ts';
import { configOf, isPartial } from './text.ts';
import { type KafkaVersions, kafkaVersionsOf } from './versions.ts';

const checkConfig = memoize((model: ClusterModel, versions: KafkaVersions): Finding[] => {
  const { kafka } = model.facts;
  const config = configOf(kafka);
  const [brokers, partial] = [brokerCount(model), isPartial(kafka)];
  return [
    ...config.fields.flatMap((field) => checkEntry(field, model, versions) ?? []),
    ...(brokers === undefined ? [] : checkAgainstBrokers(config, partial, brokers)),
    ...checkMinIsr(config, partial, versions.likely),
  ];
});

export const checkBrokerConfig = (index: WorkspaceIndex): Finding[] =>
  flatMap(clusterModels(index), (model) => {
    const { kafka } = model.facts;
    return checkConfig(model, kafkaVersionsOf(kafka, index.releaseOf(kafka)));
  });
