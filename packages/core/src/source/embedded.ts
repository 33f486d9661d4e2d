import type { Field } from './field.ts';
import type { Doc } from './file.ts';
import { lineEnd, lineStarts, nextLineStart } from './lines.ts';
import { type Move, moveParsed } from './move.ts';
import { parseDocument } from './parse.ts';
import { placeholderNames } from './placeholders.ts';
import { indexAt } from './span.ts';
import { splitFile } from './split.ts';
import type { Scalar } from './tree.ts';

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

/** No placeholder in it has been filled in. */
const isAsWritten = ({ placeholders, start, end, text }: Scalar, doc: Doc): boolean =>
  placeholders === 'none' || placeholderNames(text).length === placeholderNames(doc.text.slice(start, end)).length;

function* embeddedDocs(field: Field, scalar: Scalar): Generator<Doc, undefined> {
  const exact = field.doc.text[scalar.start] === '|' && isAsWritten(scalar, field.doc) && !field.shared;
  const outer: Move = exact ? literalOffsets(scalar, field.doc.text) : () => scalar.start;

  for (const piece of splitFile('', scalar.text)) {
    const parsed = parseDocument(scalar.text.slice(piece.start, piece.end), new Map());
    if (!parsed.root && !parsed.fatal) continue;
    yield {
      ...field.doc,
      ...moveParsed(parsed, field.doc.text, (offset) => outer(piece.start + offset)),
      placeholders: [],
      ...(!exact && { readOnly: true }),
    };
  }
}

/**
 * Reads the first YAML document inside a string, such as a ConfigMap entry. Its spans and edits point into the outer
 * document. They are exact for a literal block (`|`); for any other string they point at its start.
 */
export function readEmbedded(field: Field): Doc | undefined {
  if (field.node?.kind !== 'scalar') return undefined;
  const first = embeddedDocs(field, field.node).next().value;
  return first ?? { ...field.doc, root: null, fatal: null, diagnostics: [], placeholders: [] };
}

/** Like `readEmbedded`, for all the documents of a string that are not empty. */
export const readAllEmbedded = (field: Field): Doc[] =>
  field.node?.kind === 'scalar' ? [...embeddedDocs(field, field.node)] : [];
