import { memoize } from '../../base/memo.ts';
import type { Release } from '../../model/releases/table.ts';
import type { Field } from '../../source/field.ts';
import type { Resource } from '../../workspace/resources.ts';
import type { ClusterModel } from '../kafka/cluster/resolve.ts';
import type { Cluster } from '../kafka/cluster/types.ts';
import type { ListenerSpec } from '../kafka/listeners/spec.ts';
import type { Listener } from '../kafka/listeners/types.ts';
import { certifies } from './hosts.ts';
import { type ParentRef, readParentRef } from './read.ts';

/** A listener of the report, with its cluster and the fields that it was read from. */
export interface ListenerContext {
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

export const listenersOf = memoize(
  ({ cluster, tables, facts: { kafka, release } }: ClusterModel): readonly ListenerContext[] =>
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
export const ownCertificate = ({ field }: ListenerContext): Field =>
  field.get('configuration', 'brokerCertChainAndKey');

/** The `parentRefs` of a `tlsroute` listener. */
export const ownParentRefs = ({ spec, kafka }: ListenerContext): ParentRef[] =>
  spec.configuration.get('parentRefs').items.map((ref) => readParentRef(ref, kafka));

/**
 * Whether the certificate that Strimzi issues to every broker holds a host. It takes the alternative names of all
 * listeners, the bootstrap hosts that Strimzi exposes, and the broker's own advertised hosts.
 */
export function isInEveryCertificate({ cluster }: ListenerContext, host: string): boolean {
  const holds = (name: string | null): boolean => name !== null && certifies(name, host);
  return cluster.listeners.some(
    ({ detail, bootstrap, brokers }) =>
      detail.alternativeNames.some(holds) ||
      holds(bootstrap.host) ||
      (detail.tls && brokers.length > 0 && brokers.every((broker) => holds(broker.host))),
  );
}
