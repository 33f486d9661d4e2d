import { isMarkdownFile } from './file-types.ts';
import { linesOf, nextLineStart } from './lines.ts';

/** A stretch of a file. The pieces of a file follow each other with no gaps. */
export interface Piece {
  readonly start: number;
  readonly end: number;
  /** False for the prose and fences of Markdown, and for what leads up to a later byte order mark. */
  readonly yaml: boolean;
  /** Set where it is not a whole document, but cut from a `kind: List`. */
  readonly part?: 'item' | 'frame';
}

const FENCE = /^([ \t]*)(`{3,}|~{3,})[ \t]*([\w-]*)/;
const YAML_FENCES = new Set(['', 'yaml', 'yml', 'json']);

/** Cuts before each `---` line, as kubectl does. Where the whole text is indented, so may those lines be. */
function splitDocuments(text: string, from: number, to: number): Piece[] {
  const region = text.slice(from, to);
  const indent = /^(?:[ \t]*\r?\n){0,50}( *)/.exec(region)?.[1] ?? '';
  const flush = indent === '' || /\n[^\s#]/.test(region);
  const marker = `\n${flush ? '' : indent}---`;
  const pieces: Piece[] = [];
  let start = from;
  for (let at = region.indexOf(marker); at >= 0; at = region.indexOf(marker, at + 1)) {
    if (region.charAt(at + marker.length).trim() !== '') continue;
    pieces.push({ start, end: from + at + 1, yaml: true });
    start = from + at + 1;
  }
  pieces.push({ start, end: to, yaml: true });
  return pieces.flatMap((piece, at) => (at === 0 ? splitJsonStream(text, piece) : skipMark(text, piece)));
}

/** Files that were joined with `---` may each have kept their byte order mark, and kubectl takes that. */
function skipMark(text: string, piece: Piece): Piece[] {
  let at = nextLineStart(text, piece.start);
  while (at < piece.end && '#\r\n'.includes(text.charAt(at))) at = nextLineStart(text, at);
  if (at >= piece.end || text[at] !== '\uFEFF') return [piece];
  return [
    { start: piece.start, end: at + 1, yaml: false },
    { start: at + 1, end: piece.end, yaml: true },
  ];
}

/** kubectl reads JSON objects in a row, as `jq` prints them, where the file starts with one. */
function splitJsonStream(text: string, piece: Piece): Piece[] {
  if (!/^\s*\{\s*"/.test(text.slice(piece.start, piece.start + 200))) return [piece];
  const pieces: Piece[] = [];
  let { start } = piece;
  let closed: number | undefined;
  for (const { at, depth } of jsonBrackets(text, start, piece.end)) {
    if (depth > 0) continue;
    if (closed !== undefined && text[at] === '{' && text.slice(closed, at).trim() === '') {
      const end = closed + text.slice(closed, at).lastIndexOf('\n') + 1;
      pieces.push({ start, end, yaml: true });
      start = end;
    }
    closed = text[at] === '}' ? at + 1 : undefined;
  }
  return [...pieces, { start, end: piece.end, yaml: true }];
}

/** Each bracket outside the strings of JSON, with the number of pairs around it. */
export function* jsonBrackets(text: string, from: number, to: number): Generator<{ at: number; depth: number }> {
  let depth = 0;
  for (let at = from; at < to; at++) {
    const char = text[at];
    if (char === '"') for (at++; at < to && text[at] !== '"'; ) at += text[at] === '\\' ? 2 : 1;
    else if (char === '{' || char === '[') yield { at, depth: depth++ };
    else if (char === '}' || char === ']') yield { at, depth: --depth };
  }
}

function splitMarkdown(text: string, from: number): Piece[] {
  const regions: Piece[] = [];
  let open: { fence: string; indent: number; start: number; yaml: boolean } | undefined;
  for (const line of linesOf(text)) {
    const [, indent = '', fence, language = ''] = FENCE.exec(line.text.slice(line.start === 0 ? from : 0)) ?? [];
    if (fence === undefined) continue;
    if (!open) {
      const start = nextLineStart(text, line.start);
      const yaml = YAML_FENCES.has(language.toLowerCase()) || /^\s*apiVersion: /.test(text.slice(start, start + 80));
      open = { fence, indent: indent.length, start, yaml };
    } else if (fence.startsWith(open.fence) && language === '' && indent.length <= open.indent) {
      regions.push({ start: open.start, end: line.start, yaml: open.yaml });
      open = undefined;
    }
  }
  if (open) regions.push({ start: open.start, end: text.length, yaml: open.yaml });

  let done = from;
  const pieces = regions
    .filter((region) => region.yaml)
    .flatMap(({ start, end }) => {
      const prose = { start: done, end: start, yaml: false };
      done = end;
      return [prose, ...splitDocuments(text, start, end)];
    });
  return [...pieces, { start: done, end: text.length, yaml: false }];
}

/** A fence in column 1, or before all else, is never part of a resource. */
function isMarkdown(path: string, text: string): boolean {
  return isMarkdownFile(path) || /^\s*(?:```|~~~)/.test(text.slice(0, 200)) || text.includes('\n```');
}

/** The documents of a file. A byte order mark belongs to none of them. */
export function splitFile(path: string, text: string): Piece[] {
  const from = text.startsWith('\uFEFF') ? 1 : 0;
  return isMarkdown(path, text) ? splitMarkdown(text, from) : splitDocuments(text, from, text.length);
}
