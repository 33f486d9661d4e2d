export type DiagnosticKind =
  // The document cannot be read.
  | 'syntax'
  | 'unknown-alias'
  | 'bad-merge'
  | 'bad-key'
  | 'not-finite'
  | 'template'
  | 'too-deep'
  | 'too-many-tokens'
  | 'too-many-aliases'
  // kubectl refuses the document, but what was meant is plain, so it is read all the same.
  | 'unquoted-template'
  | 'ellipsis'
  | 'tab-line'
  | 'escaped-slash'
  | 'text-after-separator'
  | 'resource-list'
  // kubectl accepts the document.
  | 'duplicate-key'
  | 'curly-quotes'
  | 'missing-separator'
  | 'after-end-marker';

/** Something wrong with a document's text. The syntax rules turn it into a problem. */
export interface ParseDiagnostic {
  readonly kind: DiagnosticKind;
  readonly start: number;
  readonly end: number;
  /** The parser's error code, for `syntax`. */
  readonly code?: string;
  /** The parser's message, or the key or alias that is meant. */
  readonly text?: string;
  /** For `duplicate-key`: the whole entry that this one replaces, where it stands in a block map. */
  readonly replaces?: { readonly start: number; readonly end: number };
}

/** Ends the reading of a document. */
export class Unreadable extends Error {
  readonly diagnostic: ParseDiagnostic;

  constructor(diagnostic: ParseDiagnostic) {
    super(diagnostic.kind);
    this.diagnostic = diagnostic;
  }
}
