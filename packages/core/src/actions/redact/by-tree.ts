/** Finding a Secret's values in a document that parses. */

import { groupBy } from '../../base/collections.ts';
import { LAST_APPLIED } from '../../base/names.ts';
import { columnOf, lineEnd, nextLineStart } from '../../source/lines.ts';
import type { Entry, Mapping, Node, Scalar } from '../../source/tree.ts';
import { aliasesIn } from './by-lines.ts';
import { BLANK, type Cut } from './cuts.ts';

const DATA_KEY = /^(?:string)?data$/i;
const OPEN_KEYS = new Set(['apiVersion', 'kind', 'metadata', 'type', 'immutable']);

function nodeAt(node: Node | undefined, ...path: string[]): Node | undefined {
  return path.reduce((at, key) => (at?.kind === 'map' ? at.entries.get(key)?.value : undefined), node);
}

function textAt(node: Node, ...path: string[]): string | undefined {
  const found = nodeAt(node, ...path);
  return found?.kind === 'scalar' ? found.text : undefined;
}

function itemsAt(node: Node, key: string): readonly Node[] {
  const found = nodeAt(node, key);
  return found?.kind === 'list' ? found.items : [];
}

function* nodesIn(node: Node): Generator<Node> {
  yield node;
  if (node.kind === 'list') for (const item of node.items) yield* nodesIn(item);
  if (node.kind === 'map') for (const entry of node.entries.values()) yield* nodesIn(entry.value);
}

const scalarsIn = (node: Node): Scalar[] => [...nodesIn(node)].filter((inner) => inner.kind === 'scalar');

/** In a whole Secret, a key that does not belong is a value that slipped out of `data`. A reference has no values. */
function secretEntries(secret: Mapping): Entry[] {
  const whole = secret.entries.has('metadata');
  return [...secret.entries.values()].filter(({ key }) => (whole ? !OPEN_KEYS.has(key) : DATA_KEY.test(key)));
}

/** Where an entry ends, with the comment on its last line and the commented-out lines that go on from it. */
function endWithComments(text: string, { keyStart, keyEnd, value }: Entry): number {
  const restOfLine = /[ \t,]*(?:#[^\r\n]*)?(?=\r?\n|$)/y;
  const last = Math.max(keyEnd, value.end);
  restOfLine.lastIndex = last;
  if (!restOfLine.test(text)) return last;
  let end = restOfLine.lastIndex;
  const column = columnOf(text, keyStart);
  for (let next = nextLineStart(text, end); next < text.length; next = nextLineStart(text, next)) {
    const line = text.slice(next, lineEnd(text, next));
    if (line.trim() === '') continue;
    // An entry is commented out either where it stood, or with the mark in front of its indentation.
    if (!line.trimStart().startsWith('#') || line.search(/[^\s#]|$/) <= column + 2) break;
    end = next + line.length;
  }
  return end;
}

/** Comments among the values and just after them, which often hold a value in the clear, or an earlier one. */
function cutComments(text: string, entry: Entry): Cut[] {
  const { keyEnd, value } = entry;
  const end = endWithComments(text, entry);
  const scalars = value.alias ? [] : scalarsIn(value).filter((scalar) => scalar.start >= keyEnd);
  let from = keyEnd;
  return [...scalars.toSorted((a, b) => a.start - b.start), { start: end, end }].flatMap((scalar) => {
    const gap = from;
    from = Math.max(from, scalar.end);
    return [...text.slice(gap, scalar.start).matchAll(/(?<![ \t])[ \t]*(?<=\s)#[^\r\n]*|^#[^\r\n]*/g)].map(
      ({ 0: comment, index }) => ({ start: gap + index, end: gap + index + comment.length, text: '' }),
    );
  });
}

/** A password that starts with `!`, `&` or `{` is read as a tag, an anchor or a map, and so not as a scalar's content. */
function cutMisread(text: string, { keyEnd, value, merged }: Entry): Cut[] {
  if (merged || value.alias) return [];
  const before = text.slice(keyEnd, value.start);
  const mark = before.search(value.start === value.end ? /[!&]/ : /!/);
  if (mark >= 0) return [{ start: keyEnd + mark, end: value.end, text: BLANK }];
  return value.kind === 'scalar' ? [] : [{ start: value.start, end: value.end, text: value.flow ? BLANK : '' }];
}

/** Each anchor's name, and where the value that it marks starts. */
const anchorsIn = (text: string): { name: string; start: number }[] =>
  [...text.matchAll(/&([^\s,[\]{}]+)(?:\s+|!\S*|#[^\n]*)*/g)].map(({ 0: whole, 1: name = '', index }) => ({
    name,
    start: index + whole.length,
  }));

/** The scalars that each anchor stands in front of, by their content. An alias has that content too. */
function anchoredScalars(text: string, scalars: readonly Scalar[]): Map<string, Scalar[]> {
  const anchored = new Set(anchorsIn(text).map(({ start }) => start));
  return groupBy(
    scalars.filter((scalar) => !scalar.alias && anchored.has(scalar.start)),
    (scalar) => scalar.text,
  );
}

export interface TreeCuts {
  readonly cuts: Cut[];
  /** The strings that stay, any of which may hold a document of its own. */
  readonly others: Scalar[];
}

export function cutByTree(text: string, root: Node): TreeCuts {
  const nodes = [...new Set(nodesIn(root))];
  const all = nodes.filter((node) => node.kind === 'scalar');
  const anchored = anchoredScalars(text, all);
  const cuts: Cut[] = [];
  const taken = new Set<Scalar>();
  const merged = new Set<string>();

  function take(value: Node | undefined, secret: string | undefined): void {
    for (const found of value ? scalarsIn(value) : []) {
      for (const scalar of found.alias ? (anchored.get(found.text) ?? []) : [found]) {
        if (scalar.text !== '' && !taken.has(scalar)) {
          cuts.push({ start: scalar.start, end: scalar.end, text: BLANK, secret });
        }
        taken.add(scalar);
      }
    }
  }

  // The API server lists Secrets without their `kind`.
  const listed = new Set(
    nodes.flatMap((node) => (textAt(node, 'kind') === 'SecretList' ? itemsAt(node, 'items') : [])),
  );
  for (const node of nodes) {
    if (node.kind !== 'map') continue;
    for (const generator of itemsAt(node, 'secretGenerator')) {
      take(nodeAt(generator, 'literals'), textAt(generator, 'name'));
    }
    const secret = textAt(node, 'metadata', 'name');
    const isSecret = textAt(node, 'kind')?.toLowerCase() === 'secret' || listed.has(node);
    const entries = isSecret ? secretEntries(node) : [node.entries.get('stringData') ?? []].flat();
    for (const entry of entries) {
      take(entry.value, secret);
      // A merge can override a value, which is then in the text and not in the tree.
      const written = text.slice(entry.keyStart, entry.value.end);
      if (written.includes('<<')) for (const name of aliasesIn(written)) merged.add(name);
      const values = entry.value.kind === 'map' && !entry.value.alias ? [...entry.value.entries.values()] : [];
      const misread = values.flatMap((value) => cutMisread(text, value));
      for (const cut of cutComments(text, entry).concat(misread)) cuts.push({ ...cut, secret });
    }
    if (isSecret) take(nodeAt(node, 'metadata', 'annotations', LAST_APPLIED), secret);
  }
  const mergedStarts = new Set(anchorsIn(text).flatMap(({ name, start }) => (merged.has(name) ? start : [])));
  for (const node of nodes) if (mergedStarts.has(node.start)) take(node, undefined);
  return { cuts, others: all.filter((scalar) => !scalar.alias && !taken.has(scalar)) };
}
