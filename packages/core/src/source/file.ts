import { LIMITS } from '../base/limits.ts';
import { lineStarts } from './lines.ts';
import { type Parsed, parseDocument, skipDocument } from './parse.ts';
import type { Variables } from './placeholders.ts';
import type { DocumentRef, FileLayout } from './span.ts';
import { splitFile } from './split.ts';

/** A document in its place. It keeps its identity for as long as its text and its place do, so caches key on it. */
export interface Doc extends Parsed, DocumentRef {
  /** Offsets of its lines, from its own start. */
  readonly lineStarts: readonly number[];
  /** False for prose, and for the whole of a file that is not read. */
  readonly yaml: boolean;
  /** Its offsets are only approximate, so it cannot be edited. */
  readonly readOnly?: true;
}

/** Why a whole file is left unread. `foreign`: neither its name nor its text suggests YAML. */
export type Unread =
  | 'foreign'
  | 'no-string'
  | 'not-text'
  | 'carriage-returns'
  | 'too-large'
  | 'long-path'
  | 'too-many-documents'
  | 'workspace-full';

export interface SourceFile {
  readonly path: string;
  readonly text: string;
  readonly docs: readonly Doc[];
  readonly layout: FileLayout;
  readonly unread: Unread | null;
}

const YAML_NAME = /\.ya?ml(?:\.\w+)?$/i;
const KNOWN_KEY =
  /(?:^|\n)\uFEFF?(?:name|inherits):|(?:^|[\s{,])"?(?:apiVersion|kind|listeners|entityOperator|containers|tls)"?:/;

function whyUnread(path: string, text: string): Unread | null {
  if (text.length > LIMITS.fileCharacters) return 'too-large';
  if (!YAML_NAME.test(path) && !KNOWN_KEY.test(text.replaceAll('\0', ''))) return 'foreign';
  if (path.length > LIMITS.pathCharacters) return 'long-path';
  if (text.includes('\0')) return 'not-text';
  return !text.includes('\n') && text.trimEnd().includes('\r') ? 'carriage-returns' : null;
}

/**
 * On Node 20, an object made by a leading spread and further keys gets a shape of its own, and each later read of it
 * is slow. Every keystroke reads every document, so the keys are written out.
 */
function place(parsed: Parsed, file: string, doc: number, starts: readonly number[], yaml: boolean): Doc {
  const { text, root, fatal, diagnostics, placeholders } = parsed;
  return { text, root, fatal, diagnostics, placeholders, file, doc, lineStarts: starts, yaml };
}

export function unreadFile(path: string, text: string, unread: Unread): SourceFile {
  const doc = place(skipDocument(text), path, 0, [0], false);
  return { path, text, docs: [doc], layout: { offsets: [0], lines: [1] }, unread };
}

/** A slice keeps the whole string that it was cut from alive. This copy lets each old version of a file go. */
const detach = (slice: string): string => ` ${slice}`.slice(1);

/** Reads a file, and parses only those documents that `previous` does not hold. */
export function readFile(path: string, text: string, variables: Variables, previous: readonly Doc[] = []): SourceFile {
  const unread = whyUnread(path, text);
  if (unread) return unreadFile(path, text, unread);
  const pieces = splitFile(path, text);
  if (pieces.length > LIMITS.documentsPerFile) return unreadFile(path, text, 'too-many-documents');

  let byText: Map<string, Doc> | undefined;
  const docs = pieces.map(({ start, end, yaml }, doc): Doc => {
    const slice = text.slice(start, end);
    const same = previous[doc];
    if (same?.doc === doc && same.yaml === yaml && same.text === slice) return same;
    byText ??= new Map(previous.map((old) => [old.text, old]));
    const moved = byText.get(slice);
    if (moved?.yaml === yaml) return moved.doc === doc ? moved : place(moved, path, doc, moved.lineStarts, yaml);
    const own = detach(slice);
    const parsed = yaml ? parseDocument(own, variables) : skipDocument(own);
    return place(parsed, path, doc, lineStarts(own), yaml);
  });

  let next = 1;
  const lines = docs.map((doc) => {
    const first = next;
    next += doc.lineStarts.length - 1;
    return first;
  });
  return { path, text, docs, layout: { offsets: pieces.map((piece) => piece.start), lines }, unread: null };
}
