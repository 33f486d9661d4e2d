import type { Finding } from '../../../model/problem.ts';
import type { Why } from '../../../source/span.ts';
import type { Resource } from '../../../workspace/resources.ts';
import type { ResolvedSettings } from '../../../workspace/settings.ts';
import { ASSUMED_REPLICAS, assignIds, sizeOf } from './assign.ts';
import { type Pool, wholeNumber } from './pools.ts';
import type { ClusterNode, IdSource, PoolSummary, Role } from './types.ts';

/** Where a cluster's nodes come from. Its size is known before any node is made. */
export interface NodePlan {
  readonly size: number;
  readonly pools: readonly PoolSummary[];
  /** `nodes` is undefined past a limit. */
  make(): { nodes: ClusterNode[] | undefined; findings: readonly Finding[] };
}

const NO_POOL = 'kafka';

function nodeOf(
  kafka: Resource,
  id: number,
  idSource: IdSource,
  pool: string,
  roles: readonly Role[],
  detail: Why,
): ClusterNode {
  return { id, idSource, pool, pod: `${kafka.name}-${pool}-${id}`, roles: [...roles], detail };
}

function fromPools(kafka: Resource, pools: readonly Pool[]): NodePlan {
  return {
    size: pools.reduce((sum, pool) => sum + Math.max(sizeOf(pool), pool.status.length), 0),
    pools: pools.map((pool) => ({
      name: pool.name,
      replicas: sizeOf(pool),
      roles: pool.roles,
      span: pool.replicasField.span,
    })),
    make() {
      const { nodes, findings } = assignIds(pools);
      return {
        nodes: nodes?.map(({ id, idSource, pool, why }) => nodeOf(kafka, id, idSource, pool.name, pool.roles, why)),
        findings,
      };
    },
  };
}

const upTo = (count: number): number[] => Array.from({ length: count }, (_, id) => id);

function withoutPools(kafka: Resource, ids: () => readonly number[], idSource: IdSource, why: Why): NodePlan['make'] {
  return () => ({ nodes: ids().map((id) => nodeOf(kafka, id, idSource, NO_POOL, ['broker'], why)), findings: [] });
}

function assumed(kafka: Resource, settings: ResolvedSettings, overridden: readonly number[]): NodePlan {
  const [ids, origin] = settings.previewNodeIds
    ? [settings.previewNodeIds, 'These are the preview IDs from the settings.']
    : overridden.length > 0
      ? [overridden, 'These are the IDs in `brokers[]`.']
      : [upTo(ASSUMED_REPLICAS), 'Three brokers stand in for them.'];
  const why = { reason: `Assumed: the files declare no nodes. ${origin}`, span: null };
  return { size: ids.length, pools: [], make: withoutPools(kafka, () => ids, 'assumed', why) };
}

/** `pools` is undefined where the cluster does not use pools. `overridden` are the IDs in `brokers[]`, ascending. */
export function planNodes(
  kafka: Resource,
  pools: readonly Pool[] | undefined,
  settings: ResolvedSettings,
  overridden: readonly number[],
): NodePlan {
  if (pools?.length) return fromPools(kafka, pools);
  const field = kafka.root.get('spec', 'kafka', 'replicas');
  const replicas = pools && !kafka.fragment ? 0 : (wholeNumber(field) ?? 0);
  if (replicas <= 0) return assumed(kafka, settings, overridden);
  const why = { reason: 'Without pools, the brokers of `spec.kafka.replicas` are numbered from 0.', span: field.span };
  return {
    size: replicas,
    pools: [{ name: NO_POOL, replicas, roles: ['broker'], span: field.span }],
    make: withoutPools(kafka, () => upTo(replicas), 'pinned', why),
  };
}
