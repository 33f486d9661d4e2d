/** A long `kind: List` is cut into its items, each of which then counts as a document. An edit to one leaves the others as they are. */
import { type Parsed, parseDocument, skipDocument } from './parse.ts';
import type { Variables } from './placeholders.ts';
import type { Piece } from './split.ts';

/** A shorter list is analysed again in no time. */
const LEAST_CHARACTERS = 200_000;

const ITEMS = /^items: *\r?\n( *)- (?=\w)/m;

/** It is a List, with nothing in it to report but its items. */
function isBareFrame(text: string): boolean {
  const { root, diagnostics, placeholders } = parseDocument(text, new Map());
  const [kind, items] = ['kind', 'items'].map((key) =>
    root?.kind === 'map' ? root.entries.get(key)?.value : undefined,
  );
  const isList = kind?.kind === 'scalar' && kind.value === 'List' && items?.kind === 'scalar' && items.text === '';
  return isList && diagnostics.length + placeholders.length === 0;
}

/** The text before the items, each item, and the text after them. Any other piece stays whole. */
export function splitList(file: string, piece: Piece): Piece[] {
  if (!piece.yaml || piece.end - piece.start < LEAST_CHARACTERS) return [piece];
  const text = file.slice(piece.start, piece.end);
  const head = ITEMS.exec(text);
  if (!head) return [piece];
  const dash = `${head[1]}- `;
  const first = head.index + head[0].length - dash.length;
  const outdented = new RegExp(`\\n {0,${dash.length - 2}}[^\\s#]`, 'g');
  outdented.lastIndex = first;
  const starts = [first];
  do starts.push((outdented.exec(text)?.index ?? text.length - 1) + 1);
  while (text.startsWith(dash, starts.at(-1)));
  if (!isBareFrame(text.slice(0, first) + text.slice(starts.at(-1)))) return [piece];
  const bounds = [0, ...starts, text.length];
  const pieces = bounds.slice(1).map(
    (end, at): Piece => ({
      start: piece.start + (bounds[at] ?? 0),
      end: piece.start + end,
      yaml: true,
      part: at === 0 || at === starts.length ? 'frame' : 'item',
    }),
  );
  return pieces.filter(({ start, end }) => end > start);
}

/** Undefined where an item is not a faultless map by itself. The list must then be read whole, as kubectl judges it. */
export function parseListPart(
  text: string,
  part: NonNullable<Piece['part']>,
  variables: Variables,
): Parsed | undefined {
  if (part === 'frame') return skipDocument(text);
  const parsed = parseDocument(text.replace('-', ' '), variables);
  const { root, diagnostics } = parsed;
  const isResource = root?.kind === 'map' && root.entries.has('kind') && root.start === text.indexOf('-') + 2;
  return isResource && diagnostics.length === 0 ? { ...parsed, text } : undefined;
}
