import { memoize } from '../../base/memo.ts';
import type { Release } from '../../model/releases/table.ts';
import type { Field } from '../../source/field.ts';
import type { Resource } from '../../workspace/resources.ts';
import type { ClusterModel } from '../kafka/cluster/resolve.ts';
import type { Cluster } from '../kafka/cluster/types.ts';
import type { ListenerSpec } from '../kafka/listeners/spec.ts';
import type { Listener } from '../kafka/listeners/types.ts';
import { type ParentRef, readParentRef } from './read.ts';

/** A listener of the report, with the text that it came from. */
export interface Place {
  readonly cluster: Cluster;
  readonly listener: Listener;
  readonly kafka: Resource;
  readonly release: Release;
  readonly spec: ListenerSpec;
  readonly field: Field;
}

/** What a client connects to: one broker, or with a null ID the bootstrap. */
export interface Endpoint {
  readonly id: number | null;
  readonly service: string;
  readonly host: string | null;
  readonly port: number | null;
}

/** The bootstrap, then each broker. */
export const endpointsOf = memoize((listener: Listener): readonly Endpoint[] => [
  { id: null, service: listener.detail.bootstrapService, ...listener.bootstrap },
  ...listener.brokers.map(({ id, host, port, detail }) => ({ id, service: detail.service, host, port })),
]);

export const placesOf = memoize(({ cluster, tables, facts: { kafka, release } }: ClusterModel): readonly Place[] =>
  cluster.listeners.flatMap((listener, at) => {
    const spec = tables[at]?.spec;
    return spec ? { cluster, listener, kafka, release, spec, field: spec.field } : [];
  }),
);

/** No file declares its nodes, so neither their IDs nor the names of their Services are known. */
export const hasAssumedNodes = (cluster: Cluster): boolean => cluster.nodes[0]?.idSource === 'assumed';

export const hasPredictedBrokers = (cluster: Cluster): boolean =>
  cluster.nodes.some(({ idSource, roles }) => idSource === 'predicted' && roles.includes('broker'));

/** The Secret of the listener's own certificate, where Strimzi does not issue one. */
export const ownCertificate = ({ field }: Place): Field => field.get('configuration', 'brokerCertChainAndKey');

/** The `parentRefs` of a `tlsroute` listener. */
export const ownParentRefs = ({ spec, kafka }: Place): ParentRef[] =>
  spec.configuration.get('parentRefs').items.map((ref) => readParentRef(ref, kafka));
