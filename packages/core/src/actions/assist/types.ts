import type { FileRange } from '../../source/span.ts';

/** A place in a file, as a UTF-16 offset from its start. */
export interface Cursor {
  file: string;
  offset: number;
  /** The one that is shown. */
  environment?: string | null;
}

export interface Completion {
  label: string;
  kind: 'field' | 'value' | 'variable' | 'reference' | 'file' | 'snippet';
  /** In snippet syntax (`${1:default}`, `$0`). Its lines already have their full indentation. */
  insert: string;
  /** The text that it replaces, within the cursor's line. */
  start: number;
  end: number;
  /** A few words of plain text, shown beside the label. */
  summary?: string;
  /** Markdown. It never holds text from the user's files. */
  doc?: string;
  deprecated?: boolean;
  /** There is more to offer once it is inserted. */
  more?: boolean;
}

/** A completion before its place is known. */
export type Offer = Omit<Completion, 'start' | 'end'>;

export interface Hover {
  /** It never holds text from the user's files. */
  markdown: string;
  /** What the value comes to in the environment, and what overrides what. These messages do hold the user's text. */
  chain?: string[];
  start: number;
  end: number;
}

/** Plain text to show after a value. */
export interface Hint {
  offset: number;
  label: string;
  tooltip: string;
}

export interface Definition {
  /** The reference under the cursor. */
  origin: FileRange;
  target: FileRange;
}
