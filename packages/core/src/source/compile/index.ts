/** The last step of an edit: from operations to minimal changes of the text. */
import { flatMap } from '../../base/collections.ts';
import { memoize } from '../../base/memo.ts';
import type { Operation } from '../operation.ts';
import { type Layout, type TextEdit, toTextEdit } from '../span.ts';
import { removeAll } from './removals.ts';
import {
  addComment,
  addDocuments,
  moveField,
  pairsToItems,
  quoteKey,
  replaceEntry,
  setFirst,
  unwrapList,
} from './reshape.ts';
import {
  appendItems,
  type Compiled,
  quoteValue,
  renameKey,
  replaceText,
  setEntries,
  setValue,
  wrapInList,
} from './values.ts';

/** Undefined where the text cannot be changed safely, such as behind an alias. */
export const compile = memoize((operation: Operation): Compiled => {
  if (operation.op === 'text') return [operation];
  const { field } = operation;
  switch (operation.op) {
    case 'set':
      return setValue(field, operation.value);
    case 'set-first':
      return setFirst(field, operation.value);
    case 'set-entries':
      return setEntries(field, operation.values);
    case 'replace-entry':
      return replaceEntry(field, operation.entries);
    case 'append':
      return appendItems(field, operation.items);
    case 'remove':
      return removeAll(operation.children, operation);
    case 'rename':
      return renameKey(field, operation.key);
    case 'move':
      return moveField(field, operation.to, operation.value);
    case 'add-documents':
      return addDocuments(field, operation.documents);
    case 'comment':
      return addComment(field, operation.text);
    case 'quote':
      return quoteValue(field);
    case 'quote-key':
      return quoteKey(field);
    case 'wrap':
      return wrapInList(field);
    case 'unwrap':
      return unwrapList(field);
    case 'pairs-to-items':
      return pairsToItems(field);
    case 'delete-document':
      return [replaceText(field.doc, 0, field.doc.text.length, '')];
  }
});

/** Operations on the workspace's own documents, as edits of its files. */
export const toTextEdits = (operations: readonly Operation[], layout: Layout): TextEdit[] =>
  flatMap(operations, compile).map((edit) => toTextEdit(edit, layout));
