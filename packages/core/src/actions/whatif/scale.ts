import { groupBy } from '../../base/collections.ts';
import { memoize } from '../../base/memo.ts';
import type { ClusterModel } from '../../domains/kafka/cluster/resolve.ts';
import type { Cluster } from '../../domains/kafka/cluster/types.ts';
import { brokerWithoutHost, missingOverride, unbackedAddress } from '../../domains/kafka/listeners/rules.ts';
import { formatIdList } from '../../domains/kafka/nodes/id-list.ts';
import { NEXT_IDS } from '../../domains/kafka/nodes/pools.ts';
import type { ClusterNode } from '../../domains/kafka/nodes/types.ts';
import { brokerWithoutRoute } from '../../domains/routes/rules.ts';
import type { ItemRef } from '../../model/item.ts';
import type { Refusal, Rewrite } from '../../model/output.ts';
import type { Fix, Problem } from '../../model/problem.ts';
import type { Analysis } from '../../report/analysis.ts';
import { editCluster, findCluster, NO_CLUSTER } from '../../report/find-cluster.ts';
import { refusing, Transaction } from '../../report/transaction.ts';
import { combine, type Edits, setValue } from '../../source/edit.ts';
import { annotationOf } from '../../workspace/resources.ts';
import { consequencesOf } from '../consequences.ts';
import { type Headroom, headroom } from './headroom.ts';
import { newOrWorseProblems } from './problems.ts';

export interface ScaleTrial {
  ok: true;
  /** The cluster as it would be. */
  cluster: Cluster;
  added: ClusterNode[];
  removed: ClusterNode[];
  /** Those that scaling would bring, such as a broker with no route or no override. */
  problems: Problem[];
  /** What a review would warn of, such as a resized quorum. They are also among the rewrite's notes. */
  warnings: string[];
  /** Some of what the new brokers lack can be written for them. */
  extendable: boolean;
  headroom: Headroom[];
  rewrite: Rewrite;
}

type Replicas = ReadonlyMap<string, number>;

function setReplicas({ pools, facts, cluster }: ClusterModel, replicas: Replicas): Edits {
  const changed = cluster.detail.pools.filter((pool) => (replicas.get(pool.name) ?? pool.replicas) !== pool.replicas);
  return combine(
    ...changed.map(({ name }) => {
      const field =
        pools.find((pool) => pool.name === name)?.replicasField ?? facts.kafka.root.get('spec', 'kafka', 'replicas');
      return setValue(field, replicas.get(name) ?? 0);
    }),
  );
}

function idsByPool({ nodes }: Cluster): (pool: string) => number[] {
  const groups = groupBy(nodes, (node) => node.pool);
  return (pool) => groups.get(pool)?.map((node) => node.id) ?? [];
}

/** As if the cluster ran with the IDs that it is shown with. */
function observeIds({ pools, cluster }: ClusterModel): Edits {
  const idsOf = idsByPool(cluster);
  return combine(...pools.map(({ resource, name }) => setValue(resource.root.get('status', 'nodeIds'), idsOf(name))));
}

/** Where numbering the files afresh would not give the running cluster's IDs, pins those. */
function pinTo(running: Cluster, { pools, cluster }: ClusterModel): Edits {
  const [wanted, fresh] = [idsByPool(running), idsByPool(cluster)];
  const differs = (name: string): boolean => wanted(name).join() !== fresh(name).join();
  if (!pools.some(({ name }) => differs(name))) return [];
  const predicted = new Set(cluster.nodes.filter((node) => node.idSource === 'predicted').map((node) => node.pool));
  const loose = pools.filter(({ name }) => differs(name) || predicted.has(name));
  return combine(
    ...loose.map(({ resource, name }) => setValue(annotationOf(resource, NEXT_IDS), formatIdList(wanted(name)))),
  );
}

const missingFrom = (nodes: readonly ClusterNode[], others: readonly ClusterNode[]): ClusterNode[] => {
  const ids = new Set(others.map((node) => node.id));
  return nodes.filter((node) => !ids.has(node.id));
};

const GAPS = new Set([brokerWithoutHost.code, missingOverride.code, unbackedAddress.code, brokerWithoutRoute.code]);

/** The next fix that gives new brokers what the others have. Addresses come first, since routes are made from them. */
function nextExtension(before: Analysis, after: Analysis): Fix | undefined {
  const gaps = newOrWorseProblems(before.report.problems, after.report.problems).filter(
    ({ code, fixes }) => GAPS.has(code) && fixes.length > 0,
  );
  return (gaps.find(({ code }) => code !== brokerWithoutRoute.code) ?? gaps[0])?.fixes[0];
}

/** A listener may lack hosts, advertised hosts, advertised ports, and routes or node ports. */
const GAPS_PER_LISTENER = 4;

function extend(before: Analysis, transaction: Transaction, listeners: number): void {
  for (let left = GAPS_PER_LISTENER * listeners; left > 0; left--) {
    const fix = nextExtension(before, transaction.analysis);
    if (!fix) break;
    transaction.apply(fix.edits);
  }
}

const headroomToday = memoize(headroom);

interface ScaleRequest {
  item: ItemRef;
  replicas: readonly (readonly [pool: string, replicas: number])[];
  /** Also writes the addresses and routes that the new brokers lack. */
  extend?: boolean;
}

function scaleCluster(analysis: Analysis, before: ClusterModel, args: ScaleRequest): ScaleTrial {
  const scale = (model: ClusterModel): Edits => setReplicas(model, new Map(args.replicas));
  const running = editCluster(new Transaction(analysis.asDeployed), args.item, observeIds, scale);
  let pinned = false;
  const transaction = new Transaction(analysis);
  const scaled = editCluster(transaction, args.item, scale, (model) => {
    const edits = pinTo(running.cluster, model);
    pinned = edits?.length !== 0;
    return edits;
  });
  const extendable = nextExtension(analysis, transaction.analysis) !== undefined;
  if (args.extend) extend(analysis, transaction, scaled.tables.length);
  const after = transaction.analysis;
  const { cluster } = findCluster(after, args.item) ?? scaled;
  const added = missingFrom(cluster.nodes, before.cluster.nodes);
  const removed = missingFrom(before.cluster.nodes, cluster.nodes);
  const warnings = consequencesOf(analysis.report, after.report);
  const notes = [
    pinned &&
      'The IDs are pinned too, since a cluster made afresh from these files would number its nodes differently from one that is scaled.',
    ...warnings,
  ].filter((note) => typeof note === 'string');
  transaction.notes.unshift(...notes);
  return {
    ok: true,
    cluster,
    added,
    removed,
    problems: newOrWorseProblems(analysis.report.problems, after.report.problems),
    warnings,
    extendable,
    headroom: headroomToday(before),
    rewrite: transaction.toRewrite('Scale the cluster'),
  };
}

/** Scales pools as a running cluster would: the nodes that it has keep their IDs. */
export function tryScale(analysis: Analysis, args: ScaleRequest): ScaleTrial | Refusal {
  const before = findCluster(analysis, args.item);
  return before ? refusing(() => scaleCluster(analysis, before, args)) : NO_CLUSTER;
}
