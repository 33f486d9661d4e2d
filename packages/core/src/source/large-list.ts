/** Reads a large `kind: List` a batch of items at a time. The parser needs some 100 bytes for each character that it holds. */
import { isBlankOrComment, isListItem, linesOf } from './lines.ts';
import { moveParsed } from './move.ts';
import type { Parsed } from './parse.ts';
import { jsonBrackets } from './split.ts';
import type { Mapping, Node } from './tree.ts';

const BATCH_CHARACTERS = 50_000;
/** An alias may reach from one batch into another. */
const ALIAS = /(?:[:-] |[[,] ?)\*\w[\w-]*(?:[ \t]*(?:\r?\n|$)|[,\]} ])/;

type Range = readonly [start: number, end: number];

function blockItems(text: string): Range[] {
  const key = /^items:[ \t]*\r?\n/m.exec(text);
  if (!key) return [];
  const from = key.index + key[0].length;
  const starts: number[] = [];
  let [indent, end] = [-1, text.length];
  for (const line of linesOf(text.slice(from))) {
    if (isBlankOrComment(line) || (indent >= 0 && line.indent > indent)) continue;
    if (!isListItem(line) || line.indent < indent) {
      end = from + line.start;
      break;
    }
    indent = line.indent;
    starts.push(from + line.start);
  }
  return starts.map((start, at) => [start, starts[at + 1] ?? end]);
}

function jsonItems(text: string): Range[] {
  const key = /"items": *\[/.exec(text);
  const items: Range[] = [];
  let start = 0;
  for (const { at, depth } of key ? jsonBrackets(text, key.index + key[0].length, text.length) : []) {
    if (depth < 0) break;
    if (depth > 0) continue;
    if (text[at] === '}' || text[at] === ']') items.push([start, at + 1]);
    else if (items.length > 0 && text.slice(items.at(-1)?.[1], at).trim() !== ',') return [];
    else start = at;
  }
  return items;
}

function inBatches(items: readonly Range[]): Range[] {
  const batches: [number, number][] = [];
  for (const [start, end] of items) {
    const last = batches.at(-1);
    if (last && end - last[0] <= BATCH_CHARACTERS) last[1] = end;
    else batches.push([start, end]);
  }
  return batches;
}

/** Undefined where it is no such list, or has an error. It is then read as one piece. */
export function parseLargeList(text: string, parse: (text: string) => Parsed): Parsed | undefined {
  if (text.length < 4 * BATCH_CHARACTERS || ALIAS.test(text)) return undefined;
  const json = /^\s*\{/.test(text.slice(0, 200));
  const ranges = json ? jsonItems(text) : blockItems(text);
  const [first, last] = [ranges[0], ranges.at(-1)];
  if (!first || !last || first === last) return undefined;

  // The document with its first item alone gives all that stands around the items.
  const outer = parse(text.slice(0, first[1]) + text.slice(last[1]));
  const frame = moveParsed(outer, text, (offset) =>
    offset < first[1] || (json && offset === first[1]) ? offset : offset + last[1] - first[1],
  );
  const entry = frame.root?.kind === 'map' ? frame.root.entries.get('items') : undefined;
  const list = entry?.value;
  if (!entry || list?.kind !== 'list' || list.items.length !== 1 || list.start > first[1] || list.end < first[0])
    return undefined;

  const parts = [frame];
  const items: Node[] = [...list.items];
  for (const [start, end] of inBatches(ranges.slice(1))) {
    const [before, after] = json ? ['{"items":[', ']}'] : ['items:\n', ''];
    const part = moveParsed(parse(before + text.slice(start, end) + after), text, (at) => at - before.length + start);
    const batch = part.root?.kind === 'map' ? part.root.entries.get('items')?.value : undefined;
    if (batch?.kind !== 'list') return undefined;
    for (const item of batch.items) items.push(item);
    parts.push(part);
  }
  const end = Math.max(list.end, items.at(-1)?.end ?? 0);
  const root = frame.root as Mapping;
  const entries = new Map(root.entries).set('items', { ...entry, value: { ...list, end, items } });
  return {
    ...frame,
    root: { ...root, end: Math.max(root.end, end), entries },
    diagnostics: parts.flatMap((part) => part.diagnostics),
    placeholders: parts.flatMap((part) => part.placeholders),
  };
}
