/** All output goes through here, so that nothing in a user's files can drive their terminal. */
import { EXIT, errorCode, reasonOf } from './failure.ts';
import { jsonPieces } from './formats/json.ts';
import { progress } from './progress.ts';

/** Control characters, line separators, and the marks that reorder text. */
const UNSAFE = /[\p{Cc}\u2028\u2029\u202a-\u202e\u2066-\u2069]/gu;

const escaped = (character: string): string => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;

/** One line of text, with each unsafe character written as its escape. */
export const harmless = (text: string): string => text.replace(UNSAFE, escaped);

/** Keeps line feeds and tabs. The escapes mean the same character in JSON and in double-quoted YAML. */
export const harmlessLines = (text: string): string =>
  text.replace(UNSAFE, (character) => ('\n\t'.includes(character) ? character : escaped(character)));

const STYLES = { bold: 1, dim: 2, red: 31, green: 32, yellow: 33, cyan: 36 } as const;
export type Style = keyof typeof STYLES;

function wantsColour(): boolean {
  const { NO_COLOR, FORCE_COLOR, TERM } = process.env;
  if (NO_COLOR) return false;
  if (FORCE_COLOR) return FORCE_COLOR !== '0';
  return process.stdout.isTTY && TERM !== 'dumb';
}

const colour = wantsColour();

/** Harmless text, in a style where standard output takes colour. */
export const paint = (text: string, style?: Style): string =>
  colour && style && text ? `\x1b[${STYLES[style]}m${harmless(text)}\x1b[0m` : harmless(text);

/** The text must be harmless already. */
export function print(text: string): void {
  progress.clear();
  process.stdout.write(text.endsWith('\n') ? text : `${text}\n`);
}

const CHUNK_CHARACTERS = 1_000_000;

export function printJson(value: unknown): void {
  let chunk = '';
  progress.clear();
  for (const piece of jsonPieces(value)) {
    if (chunk.length > CHUNK_CHARACTERS) {
      // As bytes, what a slow reader has not taken yet waits outside the heap.
      process.stdout.write(Buffer.from(harmlessLines(chunk)));
      chunk = '';
    }
    chunk += piece;
  }
  print(harmlessLines(chunk));
}

/** A line for the user that is not part of the result. */
export function tell(line: string): void {
  progress.clear();
  process.stderr.write(`${harmless(line)}\n`);
}

const told = new Set<string>();

/** Prints a line only the first time, since both sides of a review would say it. */
export function tellOnce(line: string): void {
  if (!told.has(line)) tell(line);
  told.add(line);
}

/** A reader that stops early, such as `head`, is no fault and leaves the exit status as it is. */
export function watchOutput(): void {
  process.stderr.on('error', () => undefined);
  process.stdout.on('error', (error) => {
    if (errorCode(error) === 'EPIPE') return;
    tell(`slipway: cannot write the output: ${reasonOf(error)}.`);
    process.exit(EXIT.failed);
  });
}
