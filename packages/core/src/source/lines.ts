export const lineStart = (text: string, offset: number): number =>
  offset <= 0 ? 0 : text.lastIndexOf('\n', offset - 1) + 1;

/** Where the line that holds `offset` ends, before its line break. */
export function lineEnd(text: string, offset: number): number {
  const end = text.indexOf('\n', offset);
  if (end < 0) return text.length;
  return end > offset && text[end - 1] === '\r' ? end - 1 : end;
}

export function nextLineStart(text: string, offset: number): number {
  const end = text.indexOf('\n', offset);
  return end < 0 ? text.length : end + 1;
}

/** The column of `offset`, from 0. */
export const columnOf = (text: string, offset: number): number => offset - lineStart(text, offset);

/** That of the first line. */
export const lineBreakOf = (text: string): string => (text[text.indexOf('\n') - 1] === '\r' ? '\r\n' : '\n');

export function lineStarts(text: string): number[] {
  const starts = [0];
  for (let at = text.indexOf('\n'); at >= 0; at = text.indexOf('\n', at + 1)) starts.push(at + 1);
  return starts;
}

/** A line and its indentation. Whatever must work on text that does not parse is built on these. */
export interface Line {
  readonly start: number;
  /** Without its line break. */
  readonly text: string;
  /** The column of its first visible character; -1 where it is blank. */
  readonly indent: number;
  /** The column of its content, after any list dashes. */
  readonly column: number;
}

/** Every line, the empty one after a last line break too. */
export function* linesOf(text: string): Generator<Line> {
  const breaks = /\r\n?|\n|$/g;
  for (let start = 0; ; start = breaks.lastIndex) {
    const end = breaks.exec(text)?.index ?? text.length;
    const line = text.slice(start, end);
    yield { start, text: line, indent: line.search(/\S/), column: line.search(/[^\s-]|$/) };
    if (end === text.length) return;
  }
}

export const isBlankOrComment = ({ text, indent }: Line): boolean => indent < 0 || text[indent] === '#';

export const isListItem = ({ text, indent }: Line): boolean =>
  text[indent] === '-' && text.charAt(indent + 1).trim() === '';

export const isSeparator = (line: string): boolean => /^---(?:\s|$)/.test(line);

const BLOCK_HEADER = /[:-] [ &!\w]{0,80}[|>][-+\d]{0,2}\s*(?:#.*)?$/;

/** The lines that are neither blank nor inside a block scalar. */
export function* structureLines(text: string): Generator<Line> {
  let blockOwner = -1;
  for (const line of linesOf(text)) {
    if (line.indent < 0 || (blockOwner >= 0 && line.indent > blockOwner)) continue;
    const opensBlock = !isBlankOrComment(line) && BLOCK_HEADER.test(line.text.slice(0, 500));
    const keyColumn = line.text.includes(': ') ? line.column : line.indent;
    blockOwner = opensBlock ? keyColumn : -1;
    yield line;
  }
}
