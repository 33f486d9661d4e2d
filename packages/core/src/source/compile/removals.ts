import { memoize } from '../../base/memo.ts';
import type { Field, Key } from '../field.ts';
import type { Doc } from '../file.ts';
import { columnOf, lineBreakOf, lineEnd, lineStart, nextLineStart, structureLines } from '../lines.ts';
import type { Edit, Span } from '../span.ts';
import type { Mapping, Node, Sequence } from '../tree.ts';
import { type Compiled, combine, isEditable, replaceText, setValue } from './values.ts';

const QUOTED_OR_COMMENT = /(?<=^|[\s[{,])(?:"(?:[^"\\]|\\.)*"|'[^']*')|(?<=^|\s)(#.*)/g;

function commentsIn(text: string): string[] {
  if (!text.includes('#')) return [];
  return [...structureLines(text)].flatMap((line) =>
    [...line.text.matchAll(QUOTED_OR_COMMENT)].flatMap((match) => match[1] ?? []),
  );
}

/** Deletes an entry or item of a block collection, from `start` to the end of its last line. Its comments stay. */
export function removeLines(doc: Doc, start: number, end: number): Edit {
  const { text } = doc;
  const first = lineStart(text, start);
  const lineBreak = lineBreakOf(text);
  const indent = ' '.repeat(start - first);
  const comments = commentsIn(indent + text.slice(start, lineEnd(text, end)));
  const next = nextLineStart(text, end);
  if (comments.length > 0) return replaceText(doc, start, lineEnd(text, end), comments.join(lineBreak + indent));
  if (text.slice(first, start).trim() === '') return replaceText(doc, first, next, '');
  // It shares its line with a list item's dash, which the next key takes over.
  const follows = text.startsWith(indent, next) && /[^\s#]/.test(text.charAt(next + indent.length));
  return replaceText(doc, start, follows ? next + indent.length : lineEnd(text, end), '');
}

type Extent = Pick<Span, 'start' | 'end'>;

interface Children {
  /** Of those that are written in the collection itself, in the order of the text. */
  readonly spans: readonly Extent[];
  readonly places: ReadonlyMap<Key | undefined, number>;
  /** With those that `<<` brings. */
  readonly count: number;
}

/** Kept for each collection, since every one of its children may have a fix that removes it. */
const childrenOf = memoize((node: Mapping | Sequence): Children => {
  const own =
    node.kind === 'list'
      ? node.items.map(({ start, end }, key) => ({ key, start, end }))
      : [...node.entries.values()]
          .filter(({ merged }) => !merged)
          .map(({ key, keyStart, value }) => ({ key, start: keyStart, end: value.end }))
          .sort((a, b) => a.start - b.start);
  const count = node.kind === 'list' ? own.length : node.entries.size;
  return { spans: own, places: new Map(own.map(({ key }, at) => [key, at])), count };
});

/** `gone` holds places in `spans`, in ascending order. */
function removeFromFlow(doc: Doc, spans: readonly Extent[], gone: readonly number[]): Edit[] {
  let lastKept = spans.length - 1;
  for (const at of gone.toReversed()) if (at === lastKept) lastKept--;
  return gone.map((at) => {
    const { start = 0, end = 0 } = spans[at] ?? {};
    return at < lastKept
      ? replaceText(doc, start, spans[at + 1]?.start ?? end, '')
      : replaceText(doc, spans[at - 1]?.end ?? start, end, '');
  });
}

/** Joins edits that touch or overlap. Only deletions can overlap here. */
function coalesce(edits: readonly Edit[]): Edit[] {
  const joined: Edit[] = [];
  for (const edit of edits) {
    const last = joined.at(-1);
    if (last && edit.start <= last.end)
      joined[joined.length - 1] = { ...last, end: edit.end, text: last.text + edit.text };
    else joined.push(edit);
  }
  return joined;
}

/** A ConfigMap entry is only a part of its document's text. */
const hasAlias = memoize(({ text, root }: Doc): boolean => /[\s[]\*\w/.test(text.slice(root?.start, root?.end)));

export interface RemoveOptions {
  /** How many levels of parents to remove as well, where they would be left empty. Otherwise they become `{}` or `[]`. */
  readonly prune?: number;
}

/** Removes several entries of one map, or items of one list. */
export function removeAll(fields: readonly Field[], { prune = 0 }: RemoveOptions = {}): Compiled {
  const written = fields.filter((field) => field.node);
  const parent = written[0]?.parent;
  if (written.length === 0) return [];
  if (!parent?.node || parent.node.kind === 'scalar' || !isEditable(parent) || !written.every(isEditable)) {
    return undefined;
  }
  const { doc } = parent;
  const holdsAnchor = ({ fullSpan }: Field): boolean =>
    /(?:^|\s)&\w/.test(doc.text.slice(fullSpan.start, fullSpan.end));
  if (hasAlias(doc) && written.some(holdsAnchor)) return undefined;

  const { spans, places, count } = childrenOf(parent.node);
  const gone = [...new Set(written.flatMap(({ key }) => places.get(key) ?? []))].sort((a, b) => a - b);
  const emptied = gone.length === count;
  if (emptied && prune > 0) return remove(parent, { prune: prune - 1 });
  const empty = parent.isMap ? {} : [];
  if (parent.node.flow) return emptied ? setValue(parent, empty) : coalesce(removeFromFlow(doc, spans, gone));
  if (emptied && !parent.entry) return setValue(parent, empty);

  const edits = removeBlocks(doc, parent.node, spans, gone);
  return emptied ? combine(setValue(parent, empty)?.slice(0, 1), edits) : edits;
}

/** Children on consecutive lines go as one stretch, so that a dash passes to the first key that stays. */
function removeBlocks(doc: Doc, node: Node, spans: readonly Extent[], gone: readonly number[]): Edit[] {
  const dash = `\n${' '.repeat(columnOf(doc.text, node.start))}-`;
  const dashAfter = (previous: Extent | undefined): number =>
    previous ? doc.text.indexOf(dash, previous.end) + dash.length - 1 : node.start;
  const stretches: { start: number; end: number }[] = [];
  for (const at of gone) {
    const { start: own = 0, end = 0 } = spans[at] ?? {};
    const start = node.kind === 'list' ? dashAfter(spans[at - 1]) : own;
    const last = stretches.at(-1);
    if (last && nextLineStart(doc.text, last.end) === lineStart(doc.text, start)) last.end = end;
    else stretches.push({ start, end });
  }
  return stretches.map(({ start, end }) => removeLines(doc, start, end));
}

export const remove = (field: Field, options?: RemoveOptions): Compiled => removeAll([field], options);
