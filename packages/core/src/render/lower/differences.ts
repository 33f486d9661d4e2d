import { addTo } from '../../base/collections.ts';
import { applyEdits } from '../../source/apply.ts';
import { compile } from '../../source/compile/index.ts';
import { Field, type Key } from '../../source/field.ts';
import type { Doc } from '../../source/file.ts';
import type { Operation } from '../../source/operation.ts';
import { parseDocument } from '../../source/parse.ts';
import type { Edit } from '../../source/span.ts';
import { splitFile } from '../../source/split.ts';
import { type Json, toJson } from '../../source/tree.ts';

export interface Difference {
  readonly op: 'add' | 'replace' | 'remove';
  readonly path: readonly Key[];
  readonly value?: Json;
}

const isMap = (value: Json | undefined): value is { [key: string]: Json } =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

/** What turns one value into another. A list that only grew or changed in place is told item by item, unless `wholeLists`. */
export function differences(
  before: Json | undefined,
  after: Json | undefined,
  wholeLists = false,
  path: readonly Key[] = [],
): Difference[] {
  if (after === undefined) return before === undefined ? [] : [{ op: 'remove', path }];
  if (before === undefined) return [{ op: 'add', path, value: after }];
  if (isMap(before) && isMap(after)) {
    const own = (map: typeof before, key: string): Json | undefined => (Object.hasOwn(map, key) ? map[key] : undefined);
    const keys = new Set([...Object.keys(before), ...Object.keys(after)]);
    return [...keys].flatMap((key) => differences(own(before, key), own(after, key), wholeLists, [...path, key]));
  }
  if (Array.isArray(before) && Array.isArray(after) && after.length >= before.length) {
    const inside = after.flatMap((item, at) => differences(before[at], item, wholeLists, [...path, at]));
    if (!wholeLists || inside.length === 0) return inside;
  }
  return before === after ? [] : [{ op: 'replace', path, value: after }];
}

export interface EditedDocument {
  readonly root: Field;
  /** What it says before and after. It may have become none, or several. */
  readonly before: Json | undefined;
  readonly after: readonly Json[];
}

const read = (text: string): Json[] =>
  splitFile('', text).flatMap(({ start, end }) => {
    const { root } = parseDocument(text.slice(start, end), new Map());
    return root ? [toJson(root)] : [];
  });

/** The documents that some operations change. Undefined if one is not an operation on a field. */
export function editedDocuments(operations: readonly Operation[]): EditedDocument[] | undefined {
  const byDoc = new Map<Doc, Edit[]>();
  for (const operation of operations) {
    if (operation.op === 'text') return undefined;
    for (const edit of compile(operation) ?? []) addTo(byDoc, operation.field.doc, edit);
  }
  return [...byDoc].map(([doc, edits]) => ({
    root: Field.rootOf(doc),
    before: read(doc.text)[0],
    after: read(applyEdits({ [doc.file]: doc.text }, edits)[doc.file] ?? ''),
  }));
}
