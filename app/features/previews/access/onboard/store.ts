import { type Cluster, itemKey } from '@slipway/core/view';
import { sessionStore } from '../../../../session/session.ts';

/** The key of the cluster that the dialog starts on. Null while it is closed. */
export const useOnboarding = sessionStore<string | null>(() => null);

/** A pasted part of a Kafka has no name for a user or a topic to refer to. */
export const onboardable = (clusters: readonly Cluster[]): Cluster[] =>
  clusters.filter(({ detail }) => !detail.fragment);

export const startOnboarding = (cluster: Cluster): void => useOnboarding.setState(itemKey(cluster), true);

export const endOnboarding = (): void => useOnboarding.setState(null, true);
