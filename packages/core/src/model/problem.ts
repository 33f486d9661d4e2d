import type { Operation } from '../source/operation.ts';
import type { Span, TextEdit } from '../source/span.ts';

export type Area =
  | 'yaml'
  | 'schema'
  | 'listener'
  | 'nodes'
  | 'kraft'
  | 'cluster'
  | 'labels'
  | 'client'
  | 'install'
  | 'sidecar'
  | 'pod'
  | 'topic'
  | 'access'
  | 'config'
  | 'render'
  | 'settings'
  | 'limit'
  | 'internal';

/** error: something refuses it. warning: accepted, but not what its author meant. info: worth knowing. */
export type Severity = 'error' | 'warning' | 'info';

/**
 * What an error keeps from being made. `cluster`: the brokers, their addresses and all that follows them.
 * `entity-operator`: only the Topic and User Operators, so the brokers run, but no topic or user is served.
 * `user`: the Secret of the user that it lies in, or those of all users of the operator that it lies in.
 */
export type Blocked = 'cluster' | 'entity-operator' | 'user';

export interface Fix {
  title: string;
  /** It keeps the author's meaning, so it may be applied in bulk. */
  safe: boolean;
  edits: TextEdit[];
}

export interface Problem {
  area: Area;
  code: string;
  severity: Severity;
  /** Plain text. Backticks mark quoted values. */
  message: string;
  /** Null for plain files, and where every environment that reads the file has this problem. */
  environment: string | null;
  file: string | null;
  line: number | null;
  column: number | null;
  endLine: number | null;
  endColumn: number | null;
  fixes: Fix[];
  /** Unstable: only the studio reads it. */
  detail: ProblemDetail;
}

export interface ProblemDetail {
  /** Names the problem by its code and what it is about, never by file or line. Unique in a report. */
  fingerprint: string;
  /** Set where several environments have it: all of them. */
  environments?: string[];
  span: Span | null;
  /** See `Finding`. */
  concerns?: string;
}

/** A fix whose edits are still operations on fields. */
export interface DocumentFix {
  readonly title: string;
  readonly safe: boolean;
  readonly edits: readonly Operation[];
}

/** A problem as a rule reports it. It holds no file offsets, so it can be cached with its document. */
export interface Finding {
  readonly area: Area;
  readonly code: string;
  readonly severity: Severity;
  readonly message: string;
  readonly span: Span | null;
  /** What it is about, within its resource: the same after reformatting or reordering. */
  readonly about: string;
  /** The subject of the listener that a route or Gateway leads to, scoped to the file of its Kafka. */
  readonly concerns?: string;
  /** It counts only for an error that lies in a Kafka, in a pool that it uses, or in its operator's Deployment. */
  readonly blocks?: Blocked;
  /** For a dependency that could not be read: its name, and a hash of its version and the values that it is given. */
  readonly absent?: { readonly name: string; readonly digest: string };
  readonly fixes: readonly DocumentFix[];
}
