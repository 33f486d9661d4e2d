import type { ItemDetail } from '../../../model/item.ts';
import type { Span, Why } from '../../../source/span.ts';

export type InjectionOutcome = 'injected' | 'not-requested' | 'not-found' | 'already-injected' | 'ignored-namespace';

/** One for each Pod or pod template. */
export interface PodInjection {
  /** Null for plain files. */
  environment: string | null;
  file: string;
  kind: string;
  namespace: string;
  name: string;
  outcome: InjectionOutcome;
  /** Lower-case `name:version`. */
  sidecar: string | null;
  /** The pod spec after injection, with no API defaults filled in. */
  spec: object;
  detail: PodDetail;
}

export interface PodDetail extends ItemDetail {
  /** All of the resource's text. */
  readonly extent: Span;
  /** The request on the pod or its template. `identity` is lower-case `name:version`. */
  readonly request: { readonly text: string; readonly identity: string; readonly span: Span } | null;
  /** Where it has no request: another annotation namespace under which it would have one. */
  readonly otherNamespace: string | null;
  /** The ID of the config that has the requested identity, even if it is not injected. */
  readonly config: string | null;
  /** The reason for the outcome. */
  readonly why: Why;
  /** The pod spec as written. */
  readonly before: object;
  /** Why the pod cannot be created after injection. Empty if it can. */
  readonly refusals: readonly Why[];
}
