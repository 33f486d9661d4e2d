import type { DocumentRef, Span } from '../source/span.ts';
import type { Finding } from './problem.ts';

/** What the `detail` of every cluster, Secret, sidecar and pod holds. */
export interface ItemDetail {
  /** Its identity, whatever file it is in, such as `cluster:kafka/main`. Two items may share one. */
  readonly subject: string;
  /** Where it is named. */
  readonly span: Span;
  /** Every document that it was worked out from, its own first. */
  readonly inputs: readonly DocumentRef[];
  /** Set by the studio when it shows this earlier result because one of the inputs no longer parses. */
  readonly stale?: Span;
}

/** What a feature adds to the report. */
export interface Resolved<Item> {
  readonly items: Item[];
  readonly findings: readonly Finding[];
}

export const refOf = ({ file, doc }: DocumentRef): DocumentRef => ({ file, doc });
