/** Characters that terminals, web pages and word processors put into YAML. Each function lists the changes that undo one kind. */
import { isBlankOrComment, linesOf, structureLines } from './lines.ts';

export interface Change {
  readonly start: number;
  readonly end: number;
  readonly text: string;
}

/** A change for each match of a global pattern. `text` starts at `offset` in its file. */
export const replacing = (text: string, pattern: RegExp, by: string, offset = 0): Change[] =>
  Array.from(text.matchAll(pattern), ({ 0: found, index }) => ({
    start: offset + index,
    end: offset + index + found.length,
    text: by,
  }));

// biome-ignore lint/suspicious/noControlCharactersInRegex: they are what it looks for.
const ESCAPES = /\x1b(?:\[[\d;?]{0,40}[A-Za-z~]|\][^\x07\x1b\n]{0,2000}(?:\x07|\x1b\\)|\(B)/g;
// biome-ignore lint/suspicious/noControlCharactersInRegex: likewise.
const CONTROLS = /[\x01-\x08\x0b\x0c\x0e-\x1f\x7f-\x84\x86-\x9f]/g;

export const colourCodes = (text: string): Change[] => (text.includes('\x1b') ? replacing(text, ESCAPES, '') : []);

/** JSON has its own rules, and allows some of them in strings. */
export const controlCharacters = (text: string): Change[] =>
  /^\s*\{\s*"/.test(text.slice(0, 200)) ? [] : replacing(text, CONTROLS, '');

const ZERO_WIDTH = /[\u00ad\u200b-\u200f\u202a-\u202e\u2060\u2066-\u2069\ufeff]/g;
const QUOTE_OR_COMMENT = /["']|(?:^|\s)#|$/;

/** Only outside quotes, and among ASCII: other scripts and emoji need them. */
export function zeroWidthCharacters(text: string): Change[] {
  if (text.slice(1).search(ZERO_WIDTH) < 0 && (text[0] === '\uFEFF' || text.search(ZERO_WIDTH) < 0)) return [];
  let startsDocument = true;
  return [...structureLines(text)].flatMap((line) => {
    // kubectl takes a byte order mark at the start of each document.
    const from = startsDocument && line.text[0] === '\uFEFF' ? 1 : 0;
    startsDocument = line.text.startsWith('---', from) || (startsDocument && isBlankOrComment(line));
    const bare = line.text.slice(from, line.text.search(QUOTE_OR_COMMENT));
    return /[^\s -~]/.test(bare.replace(ZERO_WIDTH, '')) ? [] : replacing(bare, ZERO_WIDTH, '', line.start + from);
  });
}

const NO_BREAK = /[\u00a0\u2002-\u200a\u202f\u3000]|&nbsp;/g;
/** The indentation, dashes and key of a line, with the space after each. */
const SYNTAX = /^(?:\s|&nbsp;|-(?=\s))*(?:[\w./"'-]+:(?:\s|&nbsp;|$)+)?/;

export function noBreakSpaces(text: string): Change[] {
  if (text.search(NO_BREAK) < 0) return [];
  const syntaxOf = (line: string): string => SYNTAX.exec(line.slice(0, 1000))?.[0] ?? '';
  // A line with neither a key nor a dash may continue a text, where such a space is content.
  const isBroken = (syntax: string): boolean => /[:-]/.test(syntax) && syntax.search(NO_BREAK) >= 0;
  if (![...structureLines(text)].some((line) => isBroken(syntaxOf(line.text)))) return [];
  return [...linesOf(text)].flatMap((line) =>
    replacing(line.text.includes(' ') ? syntaxOf(line.text) : line.text, NO_BREAK, ' ', line.start),
  );
}

/** Autocorrect turns `-` into a long dash or a bullet, and `---` into one long dash. */
export function longDashes(text: string): Change[] {
  if (!/[–—•]/.test(text)) return [];
  return [...structureLines(text)].flatMap(({ start, text: line, indent }): Change[] => {
    if (/^-?[–—][-–—]{0,2}\s*$/.test(line)) return [{ start, end: start + line.length, text: '---' }];
    const isItem = /^[–—•] [\w./-]+:(?:\s|$)/.test(line.slice(indent));
    return isItem ? [{ start: start + indent, end: start + indent + 1, text: '-' }] : [];
  });
}
