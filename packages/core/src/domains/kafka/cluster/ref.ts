import type { DocumentRef } from '../../../source/span.ts';
import type { Cluster } from './types.ts';

/** Names a cluster to a query. Unlike its subject alone, it tells namesakes apart. */
export interface ClusterRef extends DocumentRef {
  readonly subject: string;
}

export const clusterRef = ({ detail: { span, subject } }: Cluster): ClusterRef => ({
  file: span.file,
  doc: span.doc,
  subject,
});
