import type { Span, Why } from '../../../source/span.ts';

/**
 * `override` is `advertisedHost` or `advertisedPort`, and `template` is their templates. `default` is all else that
 * the files determine. `runtime` is known only on a running cluster.
 */
export type Source = 'override' | 'template' | 'default' | 'runtime';

export interface Listener {
  name: string;
  type: string;
  bootstrap: { host: string | null; port: number | null };
  brokers: BrokerAddress[];
  detail: ListenerDetail;
}

export interface BrokerAddress {
  id: number;
  /** Null with source `runtime`: known only on a running cluster. Any other null: not computable. */
  host: string | null;
  port: number | null;
  hostSource: Source;
  portSource: Source;
  detail: BrokerDetail;
}

export interface ValueDetail extends Why {
  /** Who assigns the value, when only a running cluster knows it. */
  readonly assignedBy?: string;
  /** The `loadBalancerIP` that is asked for. The provider may give another. */
  readonly requested?: { readonly ip: string; readonly span: Span };
  /** The value with its placeholders still in it, when one of them has not been filled in. */
  readonly unfilled?: string;
  /** The placeholder, in another field, that the value depends on. */
  readonly awaits?: string;
  /** The field that holds a value of source `default`, such as `hostTemplate` or `nodePort`. */
  readonly writtenIn?: string;
  /** A formula worked out, such as `9000 + (12 * 10) = 9120`. */
  readonly worked?: string;
  /** A host cut into written and filled-in parts, which alternate, starting with a written one. */
  readonly parts?: readonly string[];
}

export interface BrokerDetail {
  readonly pool: string;
  /** The Service that leads to this broker. */
  readonly service: string;
  readonly host: ValueDetail;
  readonly port: ValueDetail;
  /** Other brokers of this listener with the same address; at most five. */
  readonly clashesWith: readonly number[];
  readonly portOutOfRange: boolean;
  readonly hostInvalid: boolean;
}

export interface ListenerDetail {
  /** Such as `listener:kafka/main/external`. Add `/ID` for a broker, or `/bootstrap`. */
  readonly subject: string;
  readonly span: Span;
  /** All of its text. */
  readonly extent: Span;
  /** The port that the brokers listen on. */
  readonly port: number | null;
  readonly tls: boolean;
  readonly authentication: string | null;
  readonly bootstrapService: string;
  readonly bootstrapHost: ValueDetail;
  readonly bootstrapPort: ValueDetail;
  readonly alternativeNames: readonly string[];
  /** It has a host or port template. */
  readonly templated: boolean;
  /** How many IDs `brokers[]` names. */
  readonly overrides: number;
  /** Entries of `brokers[]` whose ID is no broker's. */
  readonly unusedOverrides: readonly { readonly id: number; readonly span: Span }[];
}
