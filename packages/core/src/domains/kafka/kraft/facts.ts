import type { Release } from '../../../model/releases/table.ts';
import type { Field } from '../../../source/field.ts';
import type { Operator } from '../../../workspace/operator.ts';
import { annotationOf, type Resource } from '../../../workspace/resources.ts';
import type { Pool } from '../nodes/pools.ts';
import type { GateSource } from './gates.ts';

export const KRAFT_ANNOTATION = 'strimzi.io/kraft';
export const POOLS_ANNOTATION = 'strimzi.io/node-pools';

/**
 * How much the workspace says about pools. `none`: it holds no pool at all. `some`: one may be hidden in text that
 * cannot be read, or behind a placeholder. `all`: what is not here does not exist.
 */
export type PoolVisibility = 'none' | 'some' | 'all';

/** All that the KRaft decision depends on. A "what if" replaces some of it. */
export interface Facts {
  readonly kafka: Resource;
  readonly release: Release;
  /** The Cluster Operator's Deployment, where the files have it. */
  readonly operator: Operator | undefined;
  readonly gates: GateSource;
  /** The value of `strimzi.io/kraft`. */
  readonly annotation: string | null;
  /** Those that name this cluster, whether or not it uses them. */
  readonly pools: readonly Pool[];
  readonly visibility: PoolVisibility;
}

export const zooKeeperOf = ({ kafka }: Pick<Facts, 'kafka'>): Field => kafka.root.get('spec', 'zookeeper');

/** The fields that only a ZooKeeper cluster reads: its ensemble, and the brokers that it has without pools. */
export function zooKeeperFields({ kafka }: Pick<Facts, 'kafka'>): Field[] {
  const spec = kafka.root.get('spec');
  return [spec.get('zookeeper'), spec.get('kafka', 'replicas'), spec.get('kafka', 'storage')];
}

/** The versions of the metadata, the protocol and the message format, which follow the Kafka version unless they are set. */
export function formatFields({ kafka }: Facts): Field[] {
  const spec = kafka.root.get('spec', 'kafka');
  const keys = ['inter.broker.protocol.version', 'log.message.format.version'];
  return [spec.get('metadataVersion'), ...keys.map((key) => spec.get('config', key))];
}

/** The gates are not just the release's defaults standing in for an operator that the files do not show. */
export const gatesAreGiven = ({ gates, operator }: Facts): boolean =>
  gates.origin === 'setting' || (operator !== undefined && gates.origin !== 'unknown');

export const findMultiVolumeStorage = ({ pools }: Facts): Field | undefined =>
  pools
    .map((pool) => pool.resource.root.get('spec', 'storage'))
    .find((storage) => storage.get('type').text === 'jbod' && storage.get('volumes').items.length > 1);

/** A fragment leaves an annotation out, or a placeholder hides its value. */
export function isHidden(kafka: Resource, key: string): boolean {
  const field = annotationOf(kafka, key);
  return field.unknown || (kafka.fragment && !field.exists);
}
