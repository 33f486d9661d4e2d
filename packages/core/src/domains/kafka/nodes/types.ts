import type { Span, Why } from '../../../source/span.ts';

export type Role = 'broker' | 'controller';

/** `status.nodeIds`; an annotation or `spec.kafka.replicas`; the lowest free ID; or a stand-in for the preview. */
export type IdSource = 'status' | 'pinned' | 'predicted' | 'assumed';

export interface ClusterNode {
  id: number;
  idSource: IdSource;
  /** `kafka` where there are no pools. */
  pool: string;
  pod: string;
  roles: Role[];
  detail: Why;
}

/** A group of nodes that the files can scale: a pool, or `spec.kafka.replicas`. */
export interface PoolSummary {
  readonly name: string;
  readonly replicas: number;
  readonly roles: readonly Role[];
  readonly span: Span;
}
