/** Turns written YAML into values. */
import { memoize } from '../../base/memo.ts';
import { code } from '../../base/words.ts';
import type { DiagnosticKind } from '../../source/diagnostics.ts';
import { readAllEmbedded } from '../../source/embedded.ts';
import { Field } from '../../source/field.ts';
import type { Doc, SourceFile } from '../../source/file.ts';
import { parseDocument } from '../../source/parse.ts';
import { readPlain } from '../../source/scalars.ts';
import type { Span } from '../../source/span.ts';
import type { Node, Scalar } from '../../source/tree.ts';
import type { Origin } from '../types.ts';
import { decline, refuse } from './build.ts';
import { isTypedKey, type Tag, tagOf, textIn } from './scalars.ts';
import { copyOf, listOfValues, mapOf, scalar, type Value } from './values.ts';

/** Gives the origin of a written value, and that of its key where it differs. */
export interface Tracer {
  readonly value: (field: Field) => Origin;
  readonly key?: (field: Field) => Origin;
  /** It is turned into JSON before use, by kubectl's rules, as a JSON patch is. */
  readonly json?: true;
}

export const AS_RESOURCE: Tracer = { value: (field) => ({ how: 'literal', span: field.span, field }) };
export const AS_PATCH: Tracer = { value: copyOf };
export const AS_JSON: Tracer = { value: copyOf, json: true };

function writtenTag({ value, text, style }: Scalar): Tag {
  if (typeof value !== 'string') return tagOf(text);
  return style === 'plain' && tagOf(text) === 'date' ? 'date' : 'string';
}

function readScalar(node: Scalar, doc: Doc, origin: Origin, { json }: Tracer): Value {
  if (!json) return scalar(textIn(node, doc), writtenTag(node), origin, node.style !== 'plain');
  if (typeof node.value === 'string') return scalar(textIn(node, doc), 'string', origin);
  const text = typeof node.value === 'number' && /^-?[1-9]\d*$/.test(node.text) ? node.text : String(node.value);
  return scalar(text, tagOf(text), origin);
}

function readEntry(field: Field, tracer: Tracer): [string, Value] {
  let [key, typedKey] = [field.name, false];
  if (!tracer.json && field.entry && isTypedKey(key)) {
    const written = field.doc.text.slice(field.entry.keyStart, field.entry.keyEnd);
    // kubectl's reader has made `true` of a key such as `on`.
    if (written !== '' && String(readPlain(written).value) === key) [key, typedKey] = [written, isTypedKey(written)];
  }
  const value = readValue(field, tracer);
  return [key, typedKey || tracer.key ? { ...value, typedKey, keyOrigin: tracer.key?.(field) } : value];
}

export function readValue(field: Field, tracer: Tracer): Value {
  const { node } = field;
  const origin = tracer.value(field);
  if (!node) return scalar('null', 'null', origin);
  if (node.kind === 'scalar') return readScalar(node, field.doc, origin, tracer);
  if (node.kind === 'map') return mapOf(new Map(field.fields.map((entry) => readEntry(entry, tracer))), { origin });
  const items = field.items.map((item) => readValue(item, tracer));
  return listOfValues(items, { origin });
}

/** Keeps its identity while the document does, so that work on it can be memoized. */
export const rootOf = memoize((doc: Doc): Field => Field.rootOf(doc));

/** A file such as `patch.json`, which nothing but a kustomization shows to be YAML. */
const parseForeign = memoize((file: SourceFile): readonly Doc[] =>
  file.docs.map((doc) => ({ ...doc, ...parseDocument(doc.text, new Map()), yaml: true })),
);

export function docsOf(file: SourceFile, where: Field | null): readonly Doc[] {
  if (file.unread === 'foreign') return parseForeign(file);
  if (file.unread) decline(where, `${code(file.path)} cannot be read as YAML, so it is left out. See its own problem.`);
  if (file.docs.some(({ yaml }) => !yaml)) {
    refuse(where, `${code(file.path)} is Markdown, so kustomize stops. Keep only the YAML in it.`);
  }
  return file.docs;
}

/** What `textIn` does for a file, for a document in a string whose unfinished last line is `line`. */
function endingAt(line: string, node: Node): Node {
  if (node.kind === 'scalar') {
    const text = node.text.slice(0, -1);
    return node.style === 'block' && node.text.endsWith(`${line}\n`) ? { ...node, text, value: text } : node;
  }
  if (node.kind === 'list') {
    const last = node.items.at(-1);
    return last ? { ...node, items: node.items.with(-1, endingAt(line, last)) } : node;
  }
  const last = [...node.entries.values()].at(-1);
  if (!last) return node;
  return { ...node, entries: new Map(node.entries).set(last.key, { ...last, value: endingAt(line, last.value) }) };
}

function readInline(field: Field, node: Scalar, trimmed: boolean): readonly Doc[] {
  const text = trimmed ? node.text.trimEnd() : textIn(node, field.doc);
  const docs = readAllEmbedded(field.shared ? field : new Field(field.doc, { ...node, text }));
  const [last, line] = [docs.at(-1), text.slice(text.lastIndexOf('\n') + 1).trimStart()];
  return last?.root && line !== '' ? docs.with(-1, { ...last, root: endingAt(line, last.root) }) : docs;
}

const embeddedDocs = memoize((node: Scalar, doc: Doc, trimmed: boolean): readonly Doc[] =>
  readInline(new Field(doc, node), node, trimmed),
);

/** The documents in a string. `patches` trims it first, which costs a final block scalar its line break. */
export function docsIn(field: Field, trimmed = false): readonly Doc[] {
  if (field.node?.kind !== 'scalar') return [];
  return field.shared ? readInline(field, field.node, trimmed) : embeddedDocs(field.node, field.doc, trimmed);
}

const PAST_LIMITS = new Set<DiagnosticKind>(['too-deep', 'too-many-tokens', 'too-many-aliases']);
const HARMLESS = new Set<DiagnosticKind>(['duplicate-key', 'missing-separator', 'after-end-marker']);

export const spanOf = ({ file, doc }: Doc, { start, end }: { start: number; end: number }): Span => ({
  file,
  doc,
  start,
  end,
});

/** What a repeated key does: the last one counts in settings, the first in a merge patch, and a resource is refused. */
export type Repeats = 'allowed' | 'declined' | 'refused';

/** Stops at a document that kustomize cannot read. */
export function checkSyntax(doc: Doc, repeats: Repeats, place: (span: Span) => Span | null = (span) => span): void {
  const fault = doc.fatal ?? doc.diagnostics.find(({ kind }) => !HARMLESS.has(kind));
  if (fault) {
    const where = place(spanOf(doc, fault));
    if (PAST_LIMITS.has(fault.kind)) decline(where, 'This document is too large or too deep, so it is left out.');
    const detail = fault.kind === 'syntax' && fault.text ? ` (${fault.text.split('\n', 1)[0]?.slice(0, 120)})` : '';
    refuse(where, `This is not valid YAML${detail}, so kustomize stops. Correct it here.`);
  }
  const repeated = doc.diagnostics.find(({ kind }) => kind === 'duplicate-key' || kind === 'missing-separator');
  if (!repeated || repeats === 'allowed') return;
  const where = place(spanOf(doc, repeated));
  const twice = `${repeated.text ? code(repeated.text) : 'A key'} is written twice in one map`;
  if (repeats === 'refused') refuse(where, `${twice}, so kustomize stops. Keep one, or put \`---\` between resources.`);
  decline(where, `${twice}. kustomize then takes the first or stops, so this patch is left out. Keep one of them.`);
}

/** The first document of a file of settings. Later ones are ignored, as kustomize ignores them. */
export function settingsIn(file: SourceFile, where: Field | null): Field {
  const docs = docsOf(file, where);
  const doc = docs.find(({ root, fatal }) => root || fatal) ?? docs[0];
  if (!doc) refuse(where, `${code(file.path)} is empty, so kustomize stops.`);
  checkSyntax(doc, 'allowed');
  return rootOf(doc);
}
