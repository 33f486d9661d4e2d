/**
 * The ways to change a document. Comments, quoting, indentation and line ends elsewhere are left as they are.
 * Each gives `undefined` where it cannot edit safely, such as behind an alias, and no operation where nothing changes.
 */
import { compile } from './compile/index.ts';
import { type RemoveOptions, removeLines as withoutLines } from './compile/removals.ts';
import type { Field } from './field.ts';
import type { Doc } from './file.ts';
import type { FieldOperation, Operation, TextOperation } from './operation.ts';
import type { DocumentRef } from './span.ts';
import type { Json } from './tree.ts';

export { combine, isEditable } from './compile/values.ts';

export type Edits = readonly Operation[] | undefined;

export function checked(operation: FieldOperation): Edits {
  const edits = compile(operation);
  return edits && (edits.length > 0 ? [operation] : []);
}

/** Sets a field, and creates the maps above it where they are missing. */
export const setValue = (field: Field, value: Json): Edits => checked({ op: 'set', field, value });

/** Sets a key of a resource itself. A new one goes first, where readers look for it. */
export const setFirst = (field: Field, value: string): Edits => checked({ op: 'set-first', field, value });

/** Sets several keys of one map. Separate calls to `setValue` would each create that map. */
export const setEntries = (field: Field, values: Readonly<Record<string, Json>>): Edits =>
  checked({ op: 'set-entries', field, values });

/** Puts other entries in the place of one entry of a block map. */
export const replaceEntry = (field: Field, entries: object): Edits => checked({ op: 'replace-entry', field, entries });

/** Appends to a list, and creates it where it is missing. */
export const appendItems = (field: Field, items: readonly Json[]): Edits => checked({ op: 'append', field, items });

/** Removes several entries of one map, or items of one list. */
export function removeAll(fields: readonly Field[], { prune = 0 }: RemoveOptions = {}): Edits {
  const children = fields.filter(({ node }) => node);
  if (!children[0]) return [];
  const field = children[0].parent;
  return field && checked({ op: 'remove', field, children, prune });
}

export const remove = (field: Field, options?: RemoveOptions): Edits => removeAll([field], options);

export const renameKey = (field: Field, key: string): Edits => checked({ op: 'rename', field, key });

/** Moves a field to another map of its document. `value` is what is written where its own text cannot be. */
export const moveField = (field: Field, to: Field, value: Json): Edits => checked({ op: 'move', field, to, value });

/** Puts quotes around a scalar as it is written, so that `010` becomes the string `010`. */
export const quoteValue = (field: Field): Edits => checked({ op: 'quote', field });

export const quoteKey = (field: Field): Edits => checked({ op: 'quote-key', field });

/** Turns a map or a scalar into a list that holds it as its one item. */
export const wrapInList = (field: Field): Edits => checked({ op: 'wrap', field });

/** Puts a list's only item, a map, in the place of the list. */
export const unwrapList = (field: Field): Edits => checked({ op: 'unwrap', field });

/** Turns `KEY: text` entries into items with `name` and `value`. */
export const pairsToItems = (field: Field): Edits => checked({ op: 'pairs-to-items', field });

/** Adds a comment of one line after a scalar that ends its line. */
export const addComment = (field: Field, text: string): Edits => checked({ op: 'comment', field, text });

/** Adds documents after the one that holds `field`. */
export const addDocuments = (field: Field, documents: readonly unknown[]): Edits =>
  checked({ op: 'add-documents', field, documents });

export const deleteDocument = (field: Field): Edits => checked({ op: 'delete-document', field });

export const replaceText = ({ file, doc }: DocumentRef, start: number, end: number, text: string): TextOperation => ({
  op: 'text',
  file,
  doc,
  start,
  end,
  text,
});

/** Deletes an entry or item of a block collection, from `start` to the end of its last line. Its comments stay. */
export const removeLines = (doc: Doc, start: number, end: number): TextOperation => ({
  op: 'text',
  ...withoutLines(doc, start, end),
});
