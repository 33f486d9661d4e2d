import type { Release } from '../../../model/releases/table.ts';
import type { Field } from '../../../source/field.ts';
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
  readonly gates: GateSource;
  /** The value of `strimzi.io/kraft`. */
  readonly annotation: string | null;
  /** Those that name this cluster, whether or not it uses them. */
  readonly pools: readonly Pool[];
  readonly visibility: PoolVisibility;
}

export const zooKeeperOf = ({ kafka }: Facts): Field => kafka.root.get('spec', 'zookeeper');

/** A fragment leaves an annotation out, or a placeholder hides its value. */
export function isHidden(kafka: Resource, key: string): boolean {
  const field = annotationOf(kafka, key);
  return field.unknown || (kafka.fragment && !field.exists);
}
