/**
 * Reads one document by its indentation alone. A parser gives up on half-typed text, which is just when help is
 * wanted. The text of a block scalar is read as more YAML, and that is how configs inside a ConfigMap get help.
 */
import { isBlankOrComment, isSeparator, lineStart, linesOf, nextLineStart } from './lines.ts';

/** A `key: value` line, or one `-` of a list. Offsets count from the start of the file. */
export interface Entry {
  /** Null for a list item, and for the document itself. */
  readonly key: string | null;
  readonly column: number;
  readonly start: number;
  readonly keyEnd: number;
  /** What follows on its line, without a comment or an anchor, but with its quotes. */
  written: string;
  valueStart: number;
  readonly parent: Entry | undefined;
  readonly children: Entry[];
}

/** What a line holds after its indentation and dashes. */
export interface CursorLine {
  /** The entry that the line's content belongs to. */
  readonly parent: Entry;
  /** The `key: value` on the line, if it has one. */
  readonly entry: Entry | undefined;
  readonly start: number;
  readonly end: number;
  readonly column: number;
  /** It starts a list item. */
  readonly dashed: boolean;
}

export interface Outline {
  readonly root: Entry;
  /** Absent where the cursor is on a `---` line. */
  readonly line: CursorLine | undefined;
}

const KEY = /^(?:"([^"]*)"|'([^']*)'|([^\s"'#[{][^:#]{0,1024})):(?=\s|$)/;
const DASH = /^-(?: +|$)/;

/** A code fence ends a document too, in a paste from Markdown. */
function isBoundary(text: string, start: number): boolean {
  const head = text.slice(start, start + 5).replace(/^\uFEFF/, '');
  return isSeparator(head) || head.startsWith('```');
}

function documentStart(text: string, offset: number): number {
  let start = lineStart(text, offset);
  while (start > 0 && !isBoundary(text, start)) start = lineStart(text, start - 1);
  return isBoundary(text, start) ? nextLineStart(text, start) : 0;
}

/** The length of a value, up to any comment. */
export function lengthBeforeComment(value: string): number {
  const quote = value[0] === '"' || value[0] === "'" ? value[0] : '';
  const closing = quote ? value.indexOf(quote, 1) : 0;
  if (closing < 0) return value.length;
  const comment = value.slice(closing).search(/(?:^|\s)#/);
  return comment < 0 ? value.length : closing + comment;
}

export const unquote = (written: string): string => written.replace(/^(["'])(.*?)(?:\1,?)?$/, '$2');

function setValue(entry: Entry, rest: string, start: number): void {
  const lead = /^\s*(?:&\S+\s*)?/.exec(rest)?.[0].length ?? 0;
  const value = rest.slice(lead);
  entry.written = value.slice(0, lengthBeforeComment(value)).trimEnd();
  entry.valueStart = start + lead;
}

function add(parent: Entry, key: string | null, column: number, start: number, keyEnd: number): Entry {
  const entry: Entry = { key, column, start, keyEnd, written: '', valueStart: keyEnd, parent, children: [] };
  parent.children.push(entry);
  return entry;
}

/** The entry that holds what starts in a column. A list may stand in the same column as its key. */
function holder(last: Entry, column: number, dash: boolean): Entry {
  let entry = last;
  while (entry.parent && (entry.column > column || (entry.column === column && !(dash && entry.key !== null)))) {
    entry = entry.parent;
  }
  return entry;
}

/** Adds the entries of one line. On a blank one, the cursor's column stands for the indentation. */
function readLine(last: Entry, line: string, start: number, cursor: number): CursorLine {
  let column = /^\uFEFF? */.exec(line)?.[0].length ?? 0;
  if (column === line.length) column = Math.min(column, cursor);
  const shift = line.startsWith('\uFEFF') ? 1 : 0;
  let item: Entry | undefined;
  for (let dash = DASH.exec(line.slice(column)); dash; dash = DASH.exec(line.slice(column))) {
    item = add(item ?? holder(last, column - shift, true), null, column - shift, start + column, start + column + 1);
    column += dash[0].length;
  }
  const parent = item ?? holder(last, column - shift, false);
  const content = line.slice(column);
  const match = KEY.exec(content);
  const from = start + column;
  let entry: Entry | undefined;
  if (match) {
    entry = add(
      parent,
      match[1] ?? match[2] ?? match[3]?.trimEnd() ?? '',
      column - shift,
      from,
      from + match[0].length - 1,
    );
    setValue(entry, content.slice(match[0].length), from + match[0].length);
  } else if (item) setValue(item, content, from);
  return { parent, entry, start: from, end: start + line.length, column: column - shift, dashed: item !== undefined };
}

/** The document around an offset. */
export function outlineAt(text: string, offset: number): Outline {
  const root: Entry = {
    key: null,
    column: -1,
    start: 0,
    keyEnd: 0,
    written: '',
    valueStart: 0,
    parent: undefined,
    children: [],
  };
  let last = root;
  let cursorLine: CursorLine | undefined;
  const from = documentStart(text, offset);
  for (const line of linesOf(text.slice(from))) {
    const start = from + line.start;
    if (isBoundary(text, start)) break;
    const atCursor = offset >= start && offset <= start + line.text.length;
    if (!atCursor && isBlankOrComment(line)) continue;
    const read = readLine(last, line.text, start, offset - start);
    if (atCursor) cursorLine = read;
    last = read.entry ?? (read.dashed ? read.parent : last);
  }
  return { root, line: cursorLine };
}

/** The entry at a path of keys. Of a duplicate key the last one counts, as for kubectl. */
export function find(from: Entry | undefined, ...keys: readonly string[]): Entry | undefined {
  return keys.reduce((entry, key) => entry?.children.findLast((child) => child.key === key), from);
}

export function textAt(from: Entry | undefined, ...keys: readonly string[]): string | undefined {
  const written = find(from, ...keys)?.written;
  return written ? unquote(written) : undefined;
}

/** An entry and those that hold it, outermost first, without the document. */
export function lineage(entry: Entry): Entry[] {
  const entries: Entry[] = [];
  for (let at = entry; at.parent; at = at.parent) entries.push(at);
  return entries.reverse();
}
