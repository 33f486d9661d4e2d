/** Finding a Secret's values in text that does not parse. It goes by indentation, and takes too much when in doubt. */
import { isSeparator, type Line, linesOf } from '../../source/lines.ts';
import { BLANK, type Cut, REDACTED } from './cuts.ts';

export const NAMES_A_SECRET =
  /\bkind[\\"' \t]{0,9}:[\s\\"']{0,80}Secret(?:List)?\b|\bstringData[\\"' ]{0,9}:|\btype"?: "?Opaque\b/;

const OPENER = /(?:^|[\s{,"'])(?:data|stringData|literals|[\w./-]{0,40}last-applied-configuration)[\\"' ]{0,9}(?::|$)/;
const KEY = /^[ \t-]*(?!-)(?:[\w./-]+[ \t]*:(?=\s|$)|"[\w./-]+"[ \t]*:)/;
const BESIDE_DATA = /^[ \t{-]*"?(?:apiVersion|kind|metadata|type|immutable|data|stringData)"?:|^\s*(?:---|```|EOF$)/;
const ABOVE_DATA =
  /^[ \t-]*"?(?:name|namespace|labels|annotations|spec|items|uid|resourceVersion|creationTimestamp)"?:/;
/** Brackets, an empty value, or the header of a block. */
const HARMLESS = /^(?:[{}[\], \t]*|"",?|[|>][-+]?)$/;

export const linesIn = (text: string): Line[] =>
  [...linesOf(text)].flatMap((line) => (line.indent < 0 ? [] : { ...line, text: line.text.trimEnd() }));

/** Cuts a line from a column on. */
function cutRest({ start, text }: Line, from: number): Cut[] {
  const rest = text.slice(from).trimStart();
  if (HARMLESS.test(rest)) return [];
  const end = start + text.length;
  if (from === 0) return [{ start, end, text: '', byGuess: true }];
  return [{ start: end - rest.length, end, text: rest.endsWith(',') ? `${BLANK},` : BLANK, byGuess: true }];
}

function endsBlock(line: Line, opener: Line): boolean {
  if (line.column <= opener.column && BESIDE_DATA.test(line.text)) return true;
  // `---` is all dashes, so it has no column of its own.
  return isSeparator(line.text) || (line.column < opener.column && ABOVE_DATA.test(line.text));
}

/** Cuts everything under `data` and its like, up to a line that is plainly not part of it. Keys stay. */
export function cutByLines(text: string): Cut[] {
  let block: { opener: Line; keyColumn: number | undefined } | undefined;
  let inScalar = false;
  return linesIn(text).flatMap((line) => {
    if (block && !endsBlock(line, block.opener)) {
      const key = KEY.exec(line.text)?.[0];
      if (key) block.keyColumn ??= line.column;
      if (key && line.column <= (block.keyColumn ?? 0)) {
        inScalar = /: +[|>][-+]?$/.test(line.text);
        return cutRest(line, key.length);
      }
      // The lines of a block keep their indentation, since template actions among them stay.
      const indent = inScalar ? line.text.search(/\S/) : 0;
      return cutRest(line, indent).map((cut) => (indent > 0 ? { ...cut, text: REDACTED } : cut));
    }
    const match = OPENER.exec(line.text);
    block = undefined;
    inScalar = false;
    if (!match) return /^\s*#(?!!)/.test(line.text) ? cutRest(line, 0) : [];
    const from = match.index + match[0].length;
    // Below a value that starts on this line, what looks like a key may be part of that value.
    const rest = line.text.slice(from).replace(/\{\{[^{}]*\}\}|\bdata:/g, '');
    block = { opener: line, keyColumn: HARMLESS.test(rest.trim()) ? undefined : line.column };
    return cutRest(line, from);
  });
}

export const aliasesIn = (text: string): string[] =>
  [...text.matchAll(/(?<![^\s[{,])\*([^\s,[\]{}]+)/g)].flatMap((match) => match[1] ?? []);

/** Cuts what stands at the named anchors, and at those that they name in turn. */
export function cutAnchored(text: string, aliases: readonly string[]): Cut[] {
  const lines = linesIn(text);
  const places = new Map<string, { at: number; from: number }[]>();
  lines.forEach((line, at) => {
    for (const { 0: whole, 1: name = '', index } of line.text.matchAll(/(?<![^\s[{,])&([^\s,[\]{}]+)/g)) {
      if (!places.has(name)) places.set(name, []);
      places.get(name)?.push({ at, from: index + whole.length });
    }
  });

  const cuts: Cut[] = [];
  const wanted = new Set(aliases);
  const takenFrom = new Map<Line, number>();
  const isTaken = (line: Line, from: number): boolean => from >= (takenFrom.get(line) ?? Number.POSITIVE_INFINITY);
  const take = (line: Line, from: number): void => {
    if (isTaken(line, from)) return;
    takenFrom.set(line, from);
    cuts.push(...cutRest(line, from));
    for (const name of aliasesIn(line.text.slice(from))) wanted.add(name);
  };
  for (const name of wanted) {
    for (const { at, from } of places.get(name) ?? []) {
      const owner = lines[at];
      if (!owner || isTaken(owner, from)) continue;
      take(owner, from);
      const column = KEY.test(owner.text) ? owner.column : owner.indent;
      for (let next = at + 1, line = lines[next]; line && line.column > column; line = lines[++next]) {
        take(line, 0);
      }
    }
  }
  return cuts;
}
