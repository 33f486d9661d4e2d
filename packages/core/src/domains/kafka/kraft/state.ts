/** Where a cluster that already runs keeps its metadata, as far as the files tell. */

import { memoize } from '../../../base/memo.ts';
import { LAST_WITH_ZOOKEEPER, type Release } from '../../../model/releases/table.ts';
import type { Field } from '../../../source/field.ts';
import type { WorkspaceIndex } from '../../../workspace/index.ts';
import type { Operator } from '../../../workspace/operator.ts';
import { annotationOf, type Resource } from '../../../workspace/resources.ts';
import type { ResolvedSettings } from '../../../workspace/settings.ts';
import { listPools, wholeNumber } from '../nodes/pools.ts';
import { type Facts, gatesAreGiven, KRAFT_ANNOTATION, POOLS_ANNOTATION, zooKeeperOf } from './facts.ts';
import { gateSourceOf, readGates } from './gates.ts';
import type { MetadataState } from './types.ts';

const STATES: readonly MetadataState[] = [
  'ZooKeeper',
  'KRaftMigration',
  'KRaftDualWriting',
  'KRaftPostMigration',
  'PreKRaft',
  'KRaft',
];

export const stateField = (kafka: Resource): Field => kafka.root.get('status', 'kafkaMetadataState');

/** Only a Kafka that was exported from a cluster has one. */
export const metadataStateOf = (kafka: Resource): MetadataState | undefined =>
  STATES.find((state) => state === stateField(kafka).text);

export const isEnabled = (kafka: Resource, annotation: string): boolean =>
  annotationOf(kafka, annotation).text?.toLowerCase() === 'enabled';

/**
 * False only where the files show that the cluster has left ZooKeeper, or never had it. A controller pool or an
 * `enabled` alone does not show that, and neither does a late release: it may be one that is only being previewed.
 * Every fix that would harm a ZooKeeper cluster asks this first.
 */
export function mayRunOnZooKeeper(facts: Pick<Facts, 'kafka' | 'release' | 'gates' | 'pools'>): boolean {
  const { kafka, release, gates, pools } = facts;
  const state = metadataStateOf(kafka);
  if (state) return state !== 'KRaft';
  if (!zooKeeperOf(facts).exists) return false;
  const allowsKraft = (one: Release | undefined): boolean => !one || readGates(gates, one).isOn('UseKRaft');
  return !(
    isEnabled(kafka, KRAFT_ANNOTATION) &&
    isEnabled(kafka, POOLS_ANNOTATION) &&
    pools.some((pool) => pool.roles.includes('controller')) &&
    allowsKraft(release) &&
    allowsKraft(gates.deployed)
  );
}

const onZooKeeper = memoize(
  (
    kafka: Resource,
    release: Release,
    settings: ResolvedSettings,
    operator: Operator | undefined,
    pools: readonly Resource[],
  ) => mayRunOnZooKeeper({ kafka, release, gates: gateSourceOf(settings, operator), pools: listPools(pools) }),
);

/** The same, for a resource of any kind in a workspace. */
export function needsZooKeeper(index: WorkspaceIndex, kafka: Resource): boolean {
  if (kafka.strimziKind !== 'Kafka') return false;
  const { release } = index.releaseOf(kafka);
  return onZooKeeper(kafka, release, index.settings, index.operatorOf(kafka), index.membership.poolsOf(kafka));
}

/** It would run on KRaft if its operator had `UseKRaft` on, which is off by default and which the files do not give. */
export function dependsOnUnknownGates(facts: Facts): boolean {
  const { kafka, release, pools } = facts;
  if (release.gates.UseKRaft !== false || gatesAreGiven(facts) || metadataStateOf(kafka)) return false;
  const mayHaveControllers =
    pools.length === 0 || pools.some((pool) => pool.uncertain || pool.roles.includes('controller'));
  return isEnabled(kafka, KRAFT_ANNOTATION) && isEnabled(kafka, POOLS_ANNOTATION) && mayHaveControllers;
}

/** Brokers without pools survive the switch to pools only in a lone pool named `kafka`, of the same size. */
export function poolsReplaceBrokers(facts: Facts): boolean {
  const replicas = facts.kafka.root.get('spec', 'kafka', 'replicas');
  if (!replicas.exists || !mayRunOnZooKeeper(facts)) return false;
  const [pool, ...others] = facts.pools;
  return !(pool?.name === 'kafka' && pool.replicas === wholeNumber(replicas) && others.length === 0);
}

export const KEEP_BROKERS =
  'Before you switch pools on for a running cluster, give it one pool, named `kafka`, for its present brokers.';

export const MIGRATE_FIRST = `If it runs on ZooKeeper, migrate it on Strimzi ${LAST_WITH_ZOOKEEPER.id} first.`;
