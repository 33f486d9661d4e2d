import { type Cluster, itemKey, type Report } from '@slipway/core/view';
import { sessionStore } from '../../session/session.ts';

/** The key of the cluster that the Listeners and KRaft previews both show. */
export const useChosenCluster = sessionStore<string | null>(() => null);

export const chooseCluster = (key: string | null): void => useChosenCluster.setState(key, true);

export const chosenCluster = ({ clusters }: Report): Cluster | undefined =>
  clusters.find((cluster) => itemKey(cluster) === useChosenCluster.getState()) ?? clusters[0];
