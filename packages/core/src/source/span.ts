/** One YAML document: its file, and its place among that file's documents, from 0. */
export interface DocumentRef {
  readonly file: string;
  readonly doc: number;
}

/**
 * A half-open range of UTF-16 offsets, counted from the start of its document.
 * An edit to one document therefore leaves the results of all others valid, and they are reused.
 */
export interface Span extends DocumentRef {
  readonly start: number;
  readonly end: number;
  /** For a rendered value that more than this one place has a say in: what it overrode, or was made from. */
  readonly trace?: readonly TraceStep[];
}

export interface TraceStep {
  readonly role: 'overridden' | 'decides' | 'input';
  readonly how: 'literal' | 'patch' | 'values' | 'computed';
  /** Null where the environment itself decided. */
  readonly span: Span | null;
  readonly line: number | null;
  readonly text: string;
  readonly label?: string;
}

/** A replacement of a span's text. */
export interface Edit extends Span {
  readonly text: string;
}

/** A half-open range of UTF-16 offsets, counted from the start of its file. */
export interface FileRange {
  file: string;
  start: number;
  end: number;
}

export interface TextEdit extends FileRange {
  text: string;
}

/** Where each document of a file starts: its offset, and its line from 1. */
export interface FileLayout {
  readonly offsets: readonly number[];
  readonly lines: readonly number[];
}

export type Layout = Readonly<Record<string, FileLayout>>;

/** A derived value's reason, as one plain sentence, and the text that decided it. */
export interface Why {
  readonly reason: string;
  readonly span: Span | null;
}

export const isWithin = (inner: Span | null, outer: Span): boolean =>
  inner?.file === outer.file && inner.doc === outer.doc && inner.start >= outer.start && inner.start <= outer.end;

export function toFileRange(span: Span, layout: Layout): FileRange {
  const base = layout[span.file]?.offsets?.[span.doc] ?? 0;
  return { file: span.file, start: base + span.start, end: base + span.end };
}

export function toTextEdit(edit: Edit, layout: Layout): TextEdit {
  const { file, start, end } = toFileRange(edit, layout);
  return { file, start, end, text: edit.text };
}

/** The index of the last of the ascending `starts` that is at or before `offset`; 0 if none is. */
export function indexAt(starts: readonly number[], offset: number): number {
  let low = 0;
  let high = starts.length - 1;
  while (low < high) {
    const middle = (low + high + 1) >> 1;
    if ((starts[middle] ?? 0) <= offset) low = middle;
    else high = middle - 1;
  }
  return low;
}

/** The span of a problem that concerns a whole file. */
export const startOf = (file: string): Span => ({ file, doc: 0, start: 0, end: 0 });
