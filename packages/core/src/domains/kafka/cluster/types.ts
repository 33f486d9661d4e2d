import type { ItemDetail } from '../../../model/item.ts';
import type { Why } from '../../../source/span.ts';
import type { Kraft, KraftDetail } from '../kraft/types.ts';
import type { Listener } from '../listeners/types.ts';
import type { ClusterNode, PoolSummary } from '../nodes/types.ts';
import type { Authorization } from './authorization.ts';

/** One for each Kafka, and for each pasted fragment of one. */
export interface Cluster {
  /** Null for plain files. */
  environment: string | null;
  file: string;
  name: string;
  namespace: string;
  /** The release that it was judged against, such as `1.2`. */
  strimzi: string;
  kraft: Kraft;
  nodes: ClusterNode[];
  listeners: Listener[];
  detail: ClusterDetail;
}

export interface ClusterDetail extends ItemDetail {
  readonly fragment: boolean;
  readonly release: Why & { readonly assumed: boolean };
  readonly kraft: KraftDetail;
  readonly authorization: Authorization;
  readonly pools: readonly PoolSummary[];
  /**
   * The errors that keep the cluster from running as written. While there is one, its addresses are not facts.
   * The report's clusters have them, and so do the `earlier` sections that a domain is given. A `ClusterModel` does not.
   */
  readonly blockedBy: readonly Blocker[];
  /** Those, and then the errors that stop only its Topic and User Operators. */
  readonly entityOperatorBlockedBy: readonly Blocker[];
}

/** A problem's message and place. */
export interface Blocker extends Why {
  /** Null for a refusal that only the KRaft checklist states. */
  readonly code: string | null;
}
