/** Edits that change a document's structure, and carry its text over with its comments and quotes. */

import type { Field } from '../field.ts';
import { columnOf, lineBreakOf, lineEnd, lineStart, nextLineStart } from '../lines.ts';
import { renderQuoted, renderYaml } from '../render.ts';
import type { Edit } from '../span.ts';
import type { Json } from '../tree.ts';
import { remove } from './removals.ts';
import { type Compiled, combine, isEditable, quoteValue, replaceText, setValue } from './values.ts';

const overlap = (a: Edit, b: Edit): boolean => a.start < b.end && b.start < a.end;

/** Shifts every line but the first. */
const shifted = (text: string, by: number): string =>
  text.replace(/\n( *)(?=\S)/g, (_, indent: string) => `\n${' '.repeat(Math.max(0, indent.length + by))}`);

/** A removal and a writing that take the field's own lines along, where both places are in block style. */
function carryLines(from: Field, to: Field, removal: readonly Edit[]): [Edit[], Edit[]] | undefined {
  const { doc } = from;
  const { start, end } = from.fullSpan;
  const [writing, ...more] = setValue(to, 0) ?? [];
  const stub = `${to.name}: 0`;
  const ownLines = /^ *$/.test(doc.text.slice(lineStart(doc.text, start), start));
  const inBrackets = from.parent?.node?.kind === 'map' && from.parent.node.flow;
  if (!writing?.text.endsWith(`  ${stub}`) || more.length > 0 || !ownLines || inBrackets) return undefined;
  const head = writing.text.slice(0, -stub.length);
  const lines = shifted(
    doc.text.slice(start, lineEnd(doc.text, end)),
    columnOf(head, head.length) - columnOf(doc.text, start),
  );
  const deletion = replaceText(doc, lineStart(doc.text, start), nextLineStart(doc.text, end), '');
  return [[...removal.slice(0, -1), deletion], [{ ...writing, text: head + lines }]];
}

/** Moves a field to another map of its document. `value` is what is written where its own text cannot be. */
export function moveField(from: Field, to: Field, value: Json): Compiled {
  const plainRemoval = remove(from);
  const emptiedAndFilled = from.parent?.fields.length === 1 && to.path.length > from.path.length;
  if (!plainRemoval || emptiedAndFilled) return undefined;
  const [removal, writing] = (value === from.text && from.string === undefined
    ? undefined
    : carryLines(from, to, plainRemoval)) ?? [plainRemoval, setValue(to, value)];
  const { text } = from.doc;
  // A key is added at the end of its map's last line. Where that line goes, the one before it serves.
  const written = writing?.map((edit) => {
    const gone = removal.find((other) => other.text === '' && other.start < edit.start && edit.end <= other.end);
    if (!gone || gone.start === 0 || gone.start !== lineStart(text, gone.start)) return edit;
    const at = lineEnd(text, lineStart(text, gone.start - 1));
    return { ...edit, start: at, end: at };
  });
  return written?.some((edit) => removal.some((other) => overlap(edit, other))) ? undefined : combine(removal, written);
}

/** Puts a list's only item, a map, in the place of the list. */
export function unwrapList(list: Field): Compiled {
  const { doc, node, entry } = list;
  const item = list.get(0).node;
  if (node?.kind !== 'list' || item?.kind !== 'map' || node.alias || !isEditable(list)) return undefined;
  if (node.flow)
    return item.flow
      ? [replaceText(doc, node.start, item.start, ''), replaceText(doc, item.end, node.end, '')]
      : undefined;
  const column = columnOf(doc.text, node.start);
  const besideKey = entry !== undefined && columnOf(doc.text, entry.keyStart) === column;
  if (besideKey || item.start !== node.start + 2) return [replaceText(doc, node.start, node.start + 1, ' ')];
  return [replaceText(doc, node.start, item.end, shifted(doc.text.slice(item.start, item.end), -2))];
}

/** Turns `KEY: text` entries into items with `name` and `value`. */
export function pairsToItems(map: Field): Compiled {
  const { doc, node, fields } = map;
  if (node?.kind !== 'map' || node.flow)
    return setValue(
      map,
      fields.map(({ name, text = '' }) => ({ name, value: text })),
    );
  const below = lineBreakOf(doc.text) + ' '.repeat(columnOf(doc.text, node.start) + 2);
  return combine(
    ...fields.flatMap((field): Compiled[] => {
      const { start, end } = field.keySpan;
      if (!isEditable(field) || doc.text.slice(start, field.fullSpan.end).includes('\n')) return [undefined];
      const item = replaceText(
        doc,
        start,
        end,
        `- name: ${renderYaml(field.name, { flow: true }).trim()}${below}value`,
      );
      return [[item], field.string === undefined ? quoteValue(field) : []];
    }),
  );
}

/** Puts other entries in the place of one entry of a block map. A comment after it moves above them. */
export function replaceEntry(field: Field, entries: object): Compiled {
  const { doc, parent, fullSpan } = field;
  if (!isEditable(field) || parent?.node?.kind !== 'map' || parent.node.flow) return undefined;
  const end = lineEnd(doc.text, fullSpan.end);
  const comment = doc.text.slice(fullSpan.end, end).trim();
  const lines = [...(comment ? [comment] : []), ...renderYaml(entries).trimEnd().split('\n')];
  const indent = ' '.repeat(columnOf(doc.text, fullSpan.start));
  const text = lines.map((line, at) => (at > 0 && line !== '' ? indent : '') + line).join(lineBreakOf(doc.text));
  return [replaceText(doc, fullSpan.start, end, text)];
}

/** Sets a key of a document's own map. A new one goes first. */
export function setFirst(field: Field, value: string): Compiled {
  const { doc, parent } = field;
  const node = parent?.node;
  if (field.node || node?.kind !== 'map' || node.flow || doc.readOnly) return setValue(field, value);
  const indent = ' '.repeat(columnOf(doc.text, node.start));
  return [replaceText(doc, node.start, node.start, `${field.name}: ${value}${lineBreakOf(doc.text)}${indent}`)];
}

/** Puts quotes around a key as it is written. */
export function quoteKey(field: Field): Compiled {
  const { doc, entry } = field;
  if (!entry || !isEditable(field)) return undefined;
  const { keyStart, keyEnd } = entry;
  return [replaceText(doc, keyStart, keyEnd, renderQuoted(doc.text.slice(keyStart, keyEnd), 'double'))];
}

export function addDocuments({ doc }: Field, documents: readonly unknown[]): Compiled {
  // After an item of a List, `---` would cut the List in two.
  const indent = doc.text.slice(0, Math.max(0, doc.text.search(/\S/)));
  const render = (one: unknown): string =>
    doc.part ? renderYaml([one]).replace(/^(?=.)/gm, indent) : `---\n${renderYaml(one)}`;
  const text = (doc.text.endsWith('\n') ? '' : '\n') + documents.map(render).join('');
  return [replaceText(doc, doc.text.length, doc.text.length, text.replaceAll('\n', lineBreakOf(doc.text)))];
}

export function addComment(field: Field, text: string): Compiled {
  const { doc, node } = field;
  const endsLine = node?.kind === 'scalar' && node.style !== 'block' && lineEnd(doc.text, node.end) === node.end;
  return endsLine && isEditable(field) ? [replaceText(doc, node.end, node.end, ` # ${text}`)] : undefined;
}
