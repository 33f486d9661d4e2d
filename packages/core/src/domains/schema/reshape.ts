/** Edits that change a document's structure, and carry its text over with its comments and quotes. */
import { combine, type Edits, isEditable, quoteValue, replaceText, setValue } from '../../source/edit.ts';
import type { Field } from '../../source/field.ts';
import { columnOf, lineBreakOf, lineEnd, lineStart, nextLineStart } from '../../source/lines.ts';
import { remove } from '../../source/remove.ts';
import { renderYaml } from '../../source/render.ts';
import type { Edit } from '../../source/span.ts';
import type { Json } from '../../source/tree.ts';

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
export function moveField(from: Field, to: Field, value: Json): Edits {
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
export function unwrapList(list: Field): Edits {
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
export function pairsToItems(map: Field): Edits {
  const { doc, node, fields } = map;
  if (node?.kind !== 'map' || node.flow)
    return setValue(
      map,
      fields.map(({ name, text = '' }) => ({ name, value: text })),
    );
  const below = lineBreakOf(doc.text) + ' '.repeat(columnOf(doc.text, node.start) + 2);
  return combine(
    ...fields.flatMap((field): Edits[] => {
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
