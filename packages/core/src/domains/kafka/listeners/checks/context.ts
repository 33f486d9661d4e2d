import { code } from '../../../../base/words.ts';
import type { Release } from '../../../../model/releases/table.ts';
import type { ClusterNode } from '../../nodes/types.ts';
import type { ListenerSpec } from '../spec.ts';
import type { Row } from '../table.ts';

/** What a listener's checks know of its cluster. */
export interface Context {
  readonly release: Release;
  readonly nodes: readonly ClusterNode[];
  /** Some brokers may be in text that cannot be read, so an ID that is absent proves nothing. */
  readonly partial: boolean;
}

export const REFUSED = 'so the operator refuses the cluster';

export const named = ({ name }: ListenerSpec): string => `the listener ${code(name)}`;

export const idsOf = (rows: readonly Row[]): number[] => rows.map((row) => row.node.id);
