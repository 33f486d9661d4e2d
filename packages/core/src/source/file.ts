import { flatMap } from '../base/collections.ts';
import { LIMITS } from '../base/limits.ts';
import { compact } from './compact.ts';
import { isMarkdownFile, isMeantAsYaml, isNeverYaml } from './file-types.ts';
import { lineStarts } from './lines.ts';
import { parseListPart, splitList } from './list-items.ts';
import { moveParsed } from './move.ts';
import { type Parsed, parseDocument, skipDocument } from './parse.ts';
import { type Cleanup, cleanPaste } from './paste.ts';
import { isPartialDiff } from './paste-wrappers.ts';
import type { Variables } from './placeholders.ts';
import type { DocumentRef, FileLayout } from './span.ts';
import { type Piece, splitFile } from './split.ts';

/** A document in its place. It keeps its identity for as long as its text and its place do, so caches key on it. */
export interface Doc extends Parsed, DocumentRef {
  /** Offsets of its lines, from its own start. */
  readonly lineStarts: readonly number[];
  /** False for prose, and for the whole of a file that is not read. */
  readonly yaml: boolean;
  readonly part?: Piece['part'];
  /** Its offsets are only approximate, so it cannot be edited. */
  readonly readOnly?: true;
}

/** Why a whole file is left unread. `foreign`: neither its name nor its text suggests YAML. */
export type Unread =
  | 'foreign'
  | 'no-string'
  | 'not-text'
  | 'carriage-returns'
  | 'partial-diff'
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
  /** Set where the text holds artifacts of copying. `docs` then say what it means without them. */
  readonly cleanup?: Pick<Cleanup, 'changes' | 'artifacts'>;
}

function whyUnread(path: string, text: string): Unread | null {
  if (isNeverYaml(path)) return 'foreign';
  if (text.length > LIMITS.fileCharacters) return 'too-large';
  if (!isMeantAsYaml(path, text)) return 'foreign';
  if (path.length > LIMITS.pathCharacters) return 'long-path';
  if (text.includes('\0')) return 'not-text';
  if (!isMarkdownFile(path) && isPartialDiff(text)) return 'partial-diff';
  return !text.includes('\n') && text.trimEnd().includes('\r') ? 'carriage-returns' : null;
}

/**
 * On Node 20, an object made by a leading spread and further keys gets a shape of its own, and each later read of it
 * is slow. Every keystroke reads every document, so the keys are written out.
 */
function place(
  parsed: Parsed,
  file: string,
  doc: number,
  starts: readonly number[],
  yaml: boolean,
  part?: Piece['part'],
): Doc {
  const { text, root, fatal, diagnostics, placeholders } = parsed;
  return { text, root, fatal, diagnostics, placeholders, file, doc, lineStarts: starts, yaml, part };
}

export const isChartTemplate = (path: string, text: string): boolean =>
  /(?:^|\/)templates\//.test(path) && text.includes('{{');

/** A template is slow to parse as YAML, and only one that no chart renders is ever read so. */
function placeLazily(text: string, variables: Variables, file: string, doc: number): Doc {
  let known: Parsed | undefined;
  const parsed = (): Parsed => {
    known ??= parseDocument(text, variables);
    return known;
  };
  return {
    text,
    get root() {
      return parsed().root;
    },
    get fatal() {
      return parsed().fatal;
    },
    get diagnostics() {
      return parsed().diagnostics;
    },
    get placeholders() {
      return parsed().placeholders;
    },
    file,
    doc,
    lineStarts: lineStarts(text),
    yaml: true,
  };
}

export function unreadFile(path: string, text: string, unread: Unread): SourceFile {
  const doc = place(skipDocument(text), path, 0, [0], false);
  return { path, text, docs: [doc], layout: { offsets: [0], lines: [1] }, unread };
}

/** A slice keeps the whole string that it was cut from alive. This copy lets each old version of a file go. */
const detach = (slice: string): string => ` ${slice}`.slice(1);

/** Reads a file, and parses only those documents that `previous` does not hold. `frugal` saves memory at some cost in time. */
export function readFile(
  path: string,
  text: string,
  variables: Variables,
  previous: readonly Doc[] = [],
  frugal = false,
): SourceFile {
  const unread = whyUnread(path, text);
  if (unread) return unreadFile(path, text, unread);
  const cleanup = cleanPaste(text, isMarkdownFile(path));
  const reusable = previous.filter((doc) => !doc.readOnly);
  if (!cleanup) return readDocuments(path, text, variables, reusable, frugal);
  if (cleanup.artifacts.size === 1 && cleanup.artifacts.has('shell')) {
    // Inside quotes, a line that looks like a command is content.
    const asWritten = readDocuments(path, text, variables, reusable);
    if (asWritten.docs.every(({ yaml, fatal, root }) => yaml && !fatal && root?.kind !== 'scalar')) return asWritten;
  }
  return readCleaned(path, text, cleanup, variables);
}

/** Parses the cleaned text, and points every offset back into the text as it is. */
function readCleaned(path: string, text: string, cleanup: Cleanup, variables: Variables): SourceFile {
  const clean = readDocuments(path, cleanup.text, variables, []);
  if (clean.unread) return unreadFile(path, text, clean.unread);
  const origin = (offset: number): number => cleanup.origins[offset] ?? text.length;
  const offsets = clean.layout.offsets.map((offset, at) => (at === 0 ? offset : origin(offset)));
  const docs = clean.docs.map((doc, at): Doc => {
    const [from, start] = [clean.layout.offsets[at] ?? 0, offsets[at] ?? 0];
    const own = text.slice(start, offsets[at + 1]);
    const parsed = moveParsed(doc, own, (offset) => origin(from + offset) - start);
    return { ...place(parsed, path, at, lineStarts(own), doc.yaml), readOnly: true };
  });
  const layout = { offsets, lines: firstLines(docs) };
  return {
    path,
    text,
    docs,
    layout,
    unread: null,
    cleanup: { changes: cleanup.changes, artifacts: cleanup.artifacts },
  };
}

/** Reads text that is known to be YAML, and to hold no artifacts of copying. */
export function readDocuments(
  path: string,
  text: string,
  variables: Variables,
  previous: readonly Doc[],
  frugal = false,
): SourceFile {
  const pieces = splitFile(path, text);
  if (pieces.length > LIMITS.documentsPerFile) return unreadFile(path, text, 'too-many-documents');

  let byText: Map<string, Doc> | undefined;
  function read({ start, end, yaml, part }: Piece, doc: number): Doc | undefined {
    const slice = text.slice(start, end);
    const same = previous[doc];
    if (same?.doc === doc && same.yaml === yaml && same.part === part && same.text === slice) return same;
    byText ??= new Map(previous.map((old) => [old.text, old]));
    const moved = byText.get(slice);
    if (moved?.yaml === yaml && moved.part === part)
      return moved.doc === doc ? moved : place(moved, path, doc, moved.lineStarts, yaml, part);
    // Slices of a first reading keep only that one version alive, and take no room beside it.
    const own = frugal && previous.length === 0 ? slice : detach(slice);
    if (yaml && !part && isChartTemplate(path, own)) return placeLazily(own, variables, path, doc);
    const parsed = part
      ? parseListPart(own, part, variables)
      : yaml
        ? parseDocument(own, variables)
        : skipDocument(own);
    if (!parsed) return undefined;
    const root = frugal && parsed.root?.kind === 'map' ? compact(parsed.root, own) : parsed.root;
    return place({ ...parsed, root }, path, doc, lineStarts(own), yaml, part);
  }
  function readAll(all: readonly Piece[]): SourceFile | undefined {
    const docs: Doc[] = [];
    for (const piece of all) {
      const doc = read(piece, docs.length);
      if (!doc) return undefined;
      docs.push(doc);
    }
    const layout = { offsets: all.map((piece) => piece.start), lines: firstLines(docs) };
    return { path, text, docs, layout, unread: null };
  }
  // Only an item of a list can be refused.
  return (readAll(flatMap(pieces, (piece) => splitList(text, piece))) ?? readAll(pieces)) as SourceFile;
}

function firstLines(docs: readonly Doc[]): number[] {
  let next = 1;
  return docs.map((doc) => {
    const first = next;
    next += doc.lineStarts.length - 1;
    return first;
  });
}

/** A file of which only some documents count. The others keep their places, and say nothing. */
export function withOnlyDocuments(file: SourceFile, kept: readonly number[]): SourceFile {
  const docs = file.docs.map((doc) =>
    kept.includes(doc.doc) ? doc : place(skipDocument(doc.text), file.path, doc.doc, doc.lineStarts, true),
  );
  return { ...file, docs };
}
