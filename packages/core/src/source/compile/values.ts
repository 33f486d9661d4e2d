/**
 * Minimal text edits. Comments, quoting, indentation and line ends elsewhere are left as they are.
 * Each function gives `undefined` where it cannot edit safely, such as behind an alias.
 */
import { memoize } from '../../base/memo.ts';
import type { Field } from '../field.ts';
import type { Doc } from '../file.ts';
import { columnOf, lineBreakOf, lineEnd, lineStart } from '../lines.ts';
import { renderQuoted, renderYaml } from '../render.ts';
import type { Edit } from '../span.ts';
import type { Json, Mapping, Sequence } from '../tree.ts';

export type Compiled = readonly Edit[] | undefined;

export const replaceText = ({ file, doc }: Doc, start: number, end: number, text: string): Edit => ({
  file,
  doc,
  start,
  end,
  text,
});

/** All of the edits, or none if one of them cannot be made. */
export function combine<Step>(...parts: (readonly Step[] | undefined)[]): readonly Step[] | undefined {
  return parts.every((part) => part !== undefined) ? parts.flat() : undefined;
}

export const isEditable = (field: Field): boolean => !field.doc.readOnly && !field.shared && !field.node?.synthetic;

const isFlow = (field: Field | undefined): boolean =>
  field?.node !== undefined && field.node.kind !== 'scalar' && field.node.flow;

const isJson = (field: Field): boolean => isFlow(field.root) && /^\s*[[{][\s[{]*"/.test(field.doc.text.slice(0, 200));

const fitsOneLine = (value: Json): boolean =>
  typeof value !== 'object' || value === null || Object.keys(value).length === 0;

function inline(value: Json, at: Field): string {
  if (isJson(at)) return JSON.stringify(value);
  const { node } = at;
  if (typeof value === 'string' && node?.kind === 'scalar' && (node.style === 'single' || node.style === 'double')) {
    return renderQuoted(value, node.style);
  }
  // Rendered as a list item, a string is quoted wherever brackets would need it.
  const inBrackets = isFlow(at.parent) || isFlow(at) || (typeof value === 'string' && value.includes('\n'));
  return inBrackets
    ? renderYaml([value], { flow: true }).trim().slice(1, -1)
    : renderYaml(value, { flow: true }).trim();
}

const indentsLists = memoize(
  (doc: Doc): boolean => !/(?:^|\n)( *)[^\s#-][^\n]{0,200}:\r?\n\1- /.test(doc.text.slice(0, 20_000)),
);

/** `value` in block style. Each line starts with a line break and is indented to `column`. */
function block(value: Json, column: number, doc: Doc): string {
  const lines = renderYaml(value, { indentLists: indentsLists(doc) }).slice(0, -1);
  const lineBreak = lineBreakOf(doc.text);
  return lines
    .split('\n')
    .map((line) => lineBreak + (line === '' ? '' : ' '.repeat(column)) + line)
    .join('');
}

function replaceValue(field: Field, value: Json): Compiled {
  const { doc, node, entry } = field;
  if (!node || !isEditable(field) || (node.kind === 'scalar' && node.placeholders === 'filled')) return undefined;
  const replace = (start: number, end: number, text: string): Edit => replaceText(doc, start, end, text);
  const keepsBrackets = isFlow(field) && node.end - node.start > 2;
  const oneLine = fitsOneLine(value) || isFlow(field.parent) || keepsBrackets;
  const empty = node.start === node.end;
  if (!entry) {
    const column = columnOf(doc.text, node.start) + (empty ? 1 : 0);
    const text = oneLine ? inline(value, field) : block(value, column, doc).trimStart();
    return [replace(node.start, node.end, empty ? ` ${text}` : text)];
  }
  const colon = doc.text.slice(entry.keyEnd, node.start).indexOf(':');
  if (colon < 0) return [replace(entry.keyEnd, entry.keyEnd, `: ${inline(value, field)}`)];
  const afterColon = entry.keyEnd + colon + 1;
  // An anchor or a tag with no value after it may be in use elsewhere.
  if (empty && /^[ \t]*[&!]/.test(doc.text.slice(afterColon, lineEnd(doc.text, afterColon)))) return undefined;
  if (oneLine && empty) return [replace(afterColon, afterColon, ` ${inline(value, field)}`)];
  if (oneLine && (node.kind === 'scalar' || node.flow)) return [replace(node.start, node.end, inline(value, field))];

  // The key's line keeps its comment, and whatever stood below it goes.
  const keyLineEnd = lineEnd(doc.text, afterColon);
  const onKeyLine = !empty && node.start < keyLineEnd;
  const end = Math.max(keyLineEnd, node.end);
  if (oneLine) return [replace(afterColon, afterColon, ` ${inline(value, field)}`), replace(keyLineEnd, end, '')];
  const step = Array.isArray(value) && !indentsLists(doc) ? 0 : 2;
  const text = block(value, columnOf(doc.text, entry.keyStart) + step, doc);
  if (!onKeyLine) return [replace(keyLineEnd, end, text)];
  if (node.end >= keyLineEnd) return [replace(afterColon, node.end, text)];
  return [replace(afterColon, node.end, ''), replace(keyLineEnd, keyLineEnd, text)];
}

const endOfLastChild = memoize((node: Mapping | Sequence): number =>
  node.kind === 'list'
    ? (node.items.at(-1)?.end ?? 0)
    : [...node.entries.values()].reduce((end, { merged, value }) => (merged ? end : Math.max(end, value.end)), 0),
);

/** Adds the content of `addition`, a map or a list, to the end of a collection of the same kind. */
function extend(field: Field, node: Mapping | Sequence, addition: Json): Compiled {
  if (!isEditable(field) || node.alias) return undefined;
  const { doc } = field;
  if (!node.flow) {
    const end = lineEnd(doc.text, node.end);
    return [replaceText(doc, end, end, block(addition, columnOf(doc.text, node.start), doc))];
  }
  const last = endOfLastChild(node);
  if (last === 0)
    return node.end - node.start > 2 && node.kind === 'map' && node.entries.size > 0
      ? undefined
      : replaceValue(field, addition);
  return [replaceText(doc, last, last, `, ${inline(addition, field).slice(1, -1)}`)];
}

/** Sets a field, and creates the maps above it where they are missing. */
export function setValue(field: Field, value: Json): Compiled {
  if (field.node) return replaceValue(field, value);
  return field.parent && typeof field.key === 'string' ? setEntries(field.parent, { [field.key]: value }) : undefined;
}

/** Sets several keys of one map. Separate calls to `setValue` would each create that map. */
export function setEntries(map: Field, values: Readonly<Record<string, Json>>): Compiled {
  if (!map.exists) return setValue(map, values);
  if (map.node?.kind !== 'map') return undefined;
  const all = Object.entries(values);
  const added = all.filter(([key]) => !map.get(key).node);
  const replaced = all.filter(([key]) => map.get(key).node).map(([key, value]) => replaceValue(map.get(key), value));
  return combine(...replaced, added.length > 0 ? extend(map, map.node, Object.fromEntries(added)) : []);
}

/** Appends to a list, and creates it where it is missing. */
export function appendItems(list: Field, items: readonly Json[]): Compiled {
  if (!list.exists) return setValue(list, [...items]);
  if (items.length === 0) return [];
  return list.node?.kind === 'list' ? extend(list, list.node, [...items]) : undefined;
}

export function renameKey(field: Field, key: string): Compiled {
  const { doc, entry } = field;
  if (!entry || !isEditable(field) || field.parent?.node?.synthetic) return undefined;
  const quoted = doc.text[entry.keyStart] === '"';
  return [replaceText(doc, entry.keyStart, entry.keyEnd, quoted ? JSON.stringify(key) : renderYaml(key).trim())];
}

/** Puts quotes around a scalar as it is written, so that `010` becomes the string `010`. */
export function quoteValue(field: Field): Compiled {
  const { doc, node } = field;
  if (node?.kind !== 'scalar' || node.style !== 'plain' || node.alias || !isEditable(field)) return undefined;
  const written = doc.text.slice(node.start, node.end);
  return [replaceText(doc, node.start, node.end, renderQuoted(written, written.includes('\\') ? 'single' : 'double'))];
}

/** Turns a map or a scalar into a list that holds it as its one item. */
export function wrapInList(field: Field): Compiled {
  const { doc, node } = field;
  if (!node || !field.exists || !isEditable(field) || (node.kind === 'scalar' && node.style === 'block')) {
    return undefined;
  }
  const insert = (at: number, text: string): Edit => replaceText(doc, at, at, text);
  if (node.kind === 'scalar' || node.flow || node.alias) {
    const splits = node.kind === 'scalar' && node.style === 'plain' && /[,?[\]{}]|^:/.test(node.text);
    if (splits) return [replaceText(doc, node.start, node.end, `[${renderQuoted(node.text, 'double')}]`)];
    return [insert(node.start, '['), insert(node.end, ']')];
  }
  const column = columnOf(doc.text, node.start);
  const edits = [insert(node.start, '- ')];
  for (let at = lineStart(doc.text, node.end); at > node.start; at = lineStart(doc.text, at - 1)) {
    if (lineEnd(doc.text, at) - at > column) edits.push(insert(at, '  '));
  }
  return edits.sort((a, b) => a.start - b.start);
}
