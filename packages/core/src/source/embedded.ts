import type { ParseDiagnostic } from './diagnostics.ts';
import type { Field } from './field.ts';
import type { Doc } from './file.ts';
import { lineEnd, lineStarts, nextLineStart } from './lines.ts';
import { parseDocument } from './parse.ts';
import { placeholderNames } from './placeholders.ts';
import { indexAt } from './span.ts';
import { splitFile } from './split.ts';
import type { Node, Scalar } from './tree.ts';

type Move = (offset: number) => number;

/** In a literal block, each line of the value is the end of one line of the source. */
function literalOffsets(scalar: Scalar, source: string): Move {
  const inner = lineStarts(scalar.text);
  let at = scalar.start;
  const outer = inner.map((start) => {
    at = nextLineStart(source, at);
    return Math.max(at, lineEnd(source, at) - (lineEnd(scalar.text, start) - start));
  });
  return (offset) => {
    const line = indexAt(inner, offset);
    return Math.min(scalar.end, (outer[line] ?? 0) + offset - (inner[line] ?? 0));
  };
}

function moveNode(node: Node, move: Move, moved: Map<Node, Node>): Node {
  const known = moved.get(node);
  if (known) return known;
  const range = { start: move(node.start), end: move(node.end) };
  let result: Node;
  if (node.kind === 'scalar') result = { ...node, ...range };
  else if (node.kind === 'list') {
    result = { ...node, ...range, items: node.items.map((item) => moveNode(item, move, moved)) };
  } else {
    const entries = [...node.entries].map(([key, entry]) => {
      const value = moveNode(entry.value, move, moved);
      return [key, { ...entry, keyStart: move(entry.keyStart), keyEnd: move(entry.keyEnd), value }] as const;
    });
    result = { ...node, ...range, entries: new Map(entries) };
  }
  moved.set(node, result);
  return result;
}

/** No placeholder in it has been filled in. */
const isAsWritten = ({ placeholders, start, end, text }: Scalar, doc: Doc): boolean =>
  placeholders === 'none' || placeholderNames(text).length === placeholderNames(doc.text.slice(start, end)).length;

/**
 * Reads the first YAML document inside a string, such as a ConfigMap entry. Its spans and edits point into the outer
 * document. They are exact for a literal block (`|`); for any other string they point at its start.
 */
export function readEmbedded(field: Field): Doc | undefined {
  const scalar = field.node;
  if (scalar?.kind !== 'scalar') return undefined;
  const exact = field.doc.text[scalar.start] === '|' && isAsWritten(scalar, field.doc) && !field.shared;
  const outer: Move = exact ? literalOffsets(scalar, field.doc.text) : () => scalar.start;

  for (const piece of splitFile('', scalar.text)) {
    const parsed = parseDocument(scalar.text.slice(piece.start, piece.end), new Map());
    if (!parsed.root && !parsed.fatal) continue;
    const move: Move = (offset) => outer(piece.start + offset);
    const moveDiagnostic = ({ replaces, ...diagnostic }: ParseDiagnostic): ParseDiagnostic => ({
      ...diagnostic,
      start: move(diagnostic.start),
      end: move(diagnostic.end),
      ...(replaces && { replaces: { start: move(replaces.start), end: move(replaces.end) } }),
    });
    return {
      ...field.doc,
      root: parsed.root && moveNode(parsed.root, move, new Map()),
      fatal: parsed.fatal && moveDiagnostic(parsed.fatal),
      diagnostics: parsed.diagnostics.map(moveDiagnostic),
      placeholders: [],
      ...(!exact && { readOnly: true }),
    };
  }
  return { ...field.doc, root: null, fatal: null, diagnostics: [], placeholders: [] };
}
