import type { ClusterModel } from './resolve.ts';

/** Undefined where the files do not show all of a cluster's brokers. */
export function brokerCount({ facts, pools, cluster }: ClusterModel): number | undefined {
  const brokers = cluster.nodes.filter(({ roles }) => roles.includes('broker'));
  const hidden = pools.length > 0 && (facts.visibility === 'some' || pools.some((pool) => pool.uncertain));
  return hidden || brokers.length === 0 || brokers.some(({ idSource }) => idSource === 'assumed')
    ? undefined
    : brokers.length;
}
