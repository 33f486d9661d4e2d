import type { Cluster, Report } from '@slipway/core/view';
import { sessionStore } from '../../session/session.ts';

export const clusterKey = ({ detail, file }: Cluster): string => `${detail.subject}\n${file}`;

/** The key of the cluster that the Listeners and KRaft previews both show. */
export const useChosenCluster = sessionStore<string | null>(() => null);

export const chooseCluster = (key: string | null): void => useChosenCluster.setState(key, true);

export const chosenCluster = ({ clusters }: Report): Cluster | undefined =>
  clusters.find((cluster) => clusterKey(cluster) === useChosenCluster.getState()) ?? clusters[0];
