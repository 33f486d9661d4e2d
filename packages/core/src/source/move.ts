import type { ParseDiagnostic } from './diagnostics.ts';
import type { Parsed } from './parse.ts';
import type { Node } from './tree.ts';

export type Move = (offset: number) => number;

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

/** What was parsed from one text, with its offsets moved into another, `text`, that holds it in some other form. */
export function moveParsed({ root, fatal, diagnostics, placeholders }: Parsed, text: string, move: Move): Parsed {
  const moveRange = <Range extends { start: number; end: number }>(range: Range): Range => ({
    ...range,
    start: move(range.start),
    end: move(range.end),
  });
  const moveDiagnostic = (diagnostic: ParseDiagnostic): ParseDiagnostic => ({
    ...moveRange(diagnostic),
    ...(diagnostic.replaces && { replaces: moveRange(diagnostic.replaces) }),
  });
  return {
    text,
    root: root && moveNode(root, move, new Map()),
    fatal: fatal && moveDiagnostic(fatal),
    diagnostics: diagnostics.map(moveDiagnostic),
    placeholders: placeholders.map(moveRange),
  };
}
