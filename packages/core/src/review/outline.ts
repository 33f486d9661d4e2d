/** Names each line of a file by what stands above it. It reads indentation only, so it works on half-typed text. */
import { isBlankOrComment, isListItem, isSeparator, type Line, linesOf as readLines } from '../source/lines.ts';

export interface OutlineLine {
  /** Trimmed, and cut to its key inside a Kubernetes Secret. */
  quote: string;
  within: string;
}

const LONGEST_QUOTE = 200;
const KEY = /^(?:- +)*(?:[\w./-]+|"[\w./-]+"):(?=\s|$)/;
const HOLDS_SECRET = /\bkind\\?["']?\s*:\s*\\?["']?Secret(?:List)?\b/;

/** `replicas:` of `replicas: 3`, or nothing. */
export const keyOf = (quote: string): string => KEY.exec(quote)?.[0] ?? '';

/** FNV-1a. */
function hash(seed: number, text: string): number {
  let value = seed;
  for (let at = 0; at < text.length; at++) value = Math.imul(value ^ text.charCodeAt(at), 0x01000193);
  return value >>> 0;
}

function outlineDocument(lines: readonly Line[]): OutlineLine[] {
  const texts = lines.map(({ text }) => text);
  const secret = HOLDS_SECRET.test(texts.join('\n'));
  const quoteOf = (line = ''): string => (secret ? keyOf(line.trim()) : line.trim().slice(0, LONGEST_QUOTE));
  const identity = [/^kind:/, /^\s{0,4}name:/].map((key) => quoteOf(texts.find((line) => key.test(line))));
  const above = [{ depth: -1, within: hash(0x811c9dc5, identity.join()) }];
  return lines.map((line) => {
    const quote = quoteOf(line.text);
    // A list item may stand at the indentation of its key.
    const depth = line.indent + (isListItem(line) ? 0.5 : 0);
    const counts = !isBlankOrComment(line);
    while (counts && (above.at(-1)?.depth ?? -1) >= depth) above.pop();
    const within = above.at(-1)?.within ?? 0;
    if (counts) above.push({ depth, within: hash(within, quote.startsWith('-') ? quote : keyOf(quote)) });
    return { quote, within: within.toString(36) };
  });
}

export const linesOf = (text: string): string[] => text.split(/\r\n?|\n/);

export function outline(text: string): OutlineLine[] {
  const documents: Line[][] = [[]];
  for (const line of readLines(text)) {
    if (isSeparator(line.text)) documents.push([]);
    documents.at(-1)?.push(line);
  }
  return documents.flatMap(outlineDocument);
}
