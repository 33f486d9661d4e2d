/** Finding a Secret's values in a document that parses. */

import { groupBy } from '../../base/collections.ts';
import { LAST_APPLIED } from '../../base/names.ts';
import { columnOf, lineEnd, nextLineStart } from '../../source/lines.ts';
import type { Entry, Mapping, Node, Scalar } from '../../source/tree.ts';
import { aliasesIn } from './by-lines.ts';
import { BLANK, type Cut, REDACTED, redactingScalar } from './cuts.ts';

const DATA_KEY = /^(?:string)?data$/i;
const OPEN_KEYS = new Set(['apiVersion', 'kind', 'metadata', 'type', 'immutable']);
const METADATA_KEY =
  /^(?:name|generateName|namespace|labels|annotations|uid|resourceVersion|generation|selfLink|finalizers|ownerReferences|managedFields|(?:creation|deletion)\w+)$/;
const SENTENCE = /^\s*# [A-Z][a-z]*(?:,? [a-z]+)+\.$/;

function nodeAt(node: Node | undefined, ...path: string[]): Node | undefined {
  return path.reduce((at, key) => (at?.kind === 'map' ? at.entries.get(key)?.value : undefined), node);
}

export function textAt(node: Node, ...path: string[]): string | undefined {
  const found = nodeAt(node, ...path);
  return found?.kind === 'scalar' ? found.text : undefined;
}

export function itemsAt(node: Node, key: string): readonly Node[] {
  const found = nodeAt(node, key);
  return found?.kind === 'list' ? found.items : [];
}

export function* nodesIn(node: Node): Generator<Node> {
  yield node;
  if (node.kind === 'list') for (const item of node.items) yield* nodesIn(item);
  if (node.kind === 'map') for (const entry of node.entries.values()) yield* nodesIn(entry.value);
}

const scalarsIn = (node: Node): Scalar[] => [...nodesIn(node)].filter((inner) => inner.kind === 'scalar');

export const generatorsIn = (node: Node): readonly Node[] =>
  textAt(node, 'kind') === 'SecretGenerator' ? [node] : itemsAt(node, 'secretGenerator');

/** The entries of generators' `files`. One such as `password=secret.txt` holds a path, and no value. */
export const generatorFiles = (root: Node): Node[] =>
  [...nodesIn(root)]
    .flatMap((node) => [...generatorsIn(node), ...itemsAt(node, 'configMapGenerator')])
    .flatMap((generator) => itemsAt(generator, 'files'));

/** Whether this is a patch that may apply to a Secret. A target with no kind matches every kind. */
export const targetsSecret = (node: Node): boolean =>
  nodeAt(node, 'target')?.kind === 'map' && /secret/i.test(textAt(node, 'target', 'kind') ?? 'Secret');

/** In a whole Secret, a key that does not belong is a value that slipped out of `data`. A reference has no values. */
function secretEntries(secret: Mapping): Entry[] {
  const metadata = nodeAt(secret, 'metadata');
  const inMetadata = metadata?.kind === 'map' ? [...metadata.entries.values()] : [];
  return [
    ...[...secret.entries.values()].filter(({ key }) =>
      metadata ? !OPEN_KEYS.has(key) && key !== '$patch' : DATA_KEY.test(key),
    ),
    ...inMetadata.filter(({ key }) => !METADATA_KEY.test(key)),
  ];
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

/** The comments in a range around a node, which often hold a value in the clear, or an earlier one. */
function cutComments(text: string, value: Node, start: number, end: number): Cut[] {
  const scalars = value.alias ? [] : scalarsIn(value).filter((scalar) => scalar.start >= start);
  let from = start;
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

const emptying = ({ start, end }: Scalar): Cut => ({ start, end, text: BLANK });

/** A generator's literal keeps its key, without which kustomize refuses it. */
function cutLiteral(scalar: Scalar): Cut {
  const { start, end, style, text } = scalar;
  const key = /^[\w.-]+=/.exec(text)?.[0];
  if (!key) return emptying(scalar);
  if (style === 'plain') return { start: start + key.length, end, text: REDACTED };
  return { start, end, text: `"${key}${REDACTED}"`, verbatim: true };
}

export interface TreeCuts {
  readonly cuts: Cut[];
  /** The strings that stay, any of which may hold a document of its own. */
  readonly others: Scalar[];
  /** Those of them that are patches of a Secret. */
  readonly patches: ReadonlySet<Node | undefined>;
}

/** `named` are further values to take, which are no part of a Secret. */
export function cutByTree(text: string, root: Node, named: readonly Scalar[]): TreeCuts {
  const nodes = [...new Set(nodesIn(root))];
  const all = nodes.filter((node) => node.kind === 'scalar');
  const anchored = anchoredScalars(text, all);
  const cuts: Cut[] = [];
  const taken = new Set<Scalar>();
  const merged = new Set<string>();

  function take(value: Node | undefined, secret: string | undefined, cutOf = emptying): void {
    for (const found of value ? scalarsIn(value) : []) {
      for (const scalar of found.alias ? (anchored.get(found.text) ?? []) : [found]) {
        if (scalar.text !== '' && !taken.has(scalar)) {
          cuts.push({ ...cutOf(scalar), secret });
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
    for (const generator of generatorsIn(node)) {
      take(nodeAt(generator, 'literals'), textAt(generator, 'name'), cutLiteral);
    }
    const secret = textAt(node, 'metadata', 'name');
    const isSecret =
      textAt(node, 'kind')?.toLowerCase() === 'secret' ||
      listed.has(node) ||
      (textAt(node, 'type') === 'Opaque' && node.entries.has('data'));
    const entries = isSecret ? secretEntries(node) : [node.entries.get('stringData') ?? []].flat();
    for (const entry of entries) {
      take(entry.value, secret);
      // A merge can override a value, which is then in the text and not in the tree.
      const written = text.slice(entry.keyStart, entry.value.end);
      if (written.includes('<<')) for (const name of aliasesIn(written)) merged.add(name);
      const values = entry.value.kind === 'map' && !entry.value.alias ? [...entry.value.entries.values()] : [];
      const misread = values.flatMap((value) => cutMisread(text, value));
      for (const cut of cutComments(text, entry.value, entry.keyEnd, endWithComments(text, entry)).concat(misread))
        cuts.push({ ...cut, secret });
    }
    if (isSecret) take(nodeAt(node, 'metadata', 'annotations', LAST_APPLIED), secret);
    if (isSecret && node.entries.has('metadata')) {
      const [start, end] = node === root ? [0, text.length] : [node.start, node.end];
      for (const cut of cutComments(text, node, start, end)) {
        if (cut.start < node.end || !SENTENCE.test(text.slice(cut.start, cut.end))) cuts.push({ ...cut, secret });
      }
    }
  }
  const mergedStarts = new Set(anchorsIn(text).flatMap(({ name, start }) => (merged.has(name) ? start : [])));
  for (const node of nodes) if (mergedStarts.has(node.start)) take(node, undefined);
  for (const scalar of named) take(scalar, undefined, redactingScalar);
  const patches = new Set(nodes.filter(targetsSecret).map((node) => nodeAt(node, 'patch')));
  return { cuts, others: all.filter((scalar) => !scalar.alias && !taken.has(scalar)), patches };
}
