import type { ItemDetail } from '../../../model/item.ts';
import type { Why } from '../../../source/span.ts';
import type { Kraft, KraftDetail } from '../kraft/types.ts';
import type { Listener } from '../listeners/types.ts';
import type { ClusterNode, PoolSummary } from '../nodes/types.ts';

/** One for each Kafka, and for each pasted fragment of one. */
export interface Cluster {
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
  readonly pools: readonly PoolSummary[];
}
