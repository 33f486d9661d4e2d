import { type CursorLine, type Entry, lengthBeforeComment, type Outline, unquote } from '../../source/outline.ts';
import { below, MAX_DEPTH, type Place, placeOf, type Surroundings } from './place.ts';

interface Token {
  /** The whole key or value under the cursor, without quotes. */
  readonly start: number;
  readonly end: number;
  /** It is between `[ ]` or `{ }`. */
  readonly flow: boolean;
  readonly quoted: boolean;
}

/** `place` is the map that the key goes into, or the list or scalar that a line with no colon belongs to. */
export interface KeySite extends Token {
  readonly role: 'key';
  readonly place: Place;
  readonly column: number;
  /** The colon is already there. */
  readonly renaming: boolean;
  /** It is the first key of a list item. */
  readonly opensItem: boolean;
  readonly siblings: ReadonlySet<string>;
}

export interface ValueSite extends Token {
  readonly role: 'value';
  readonly place: Place;
}

export type Site = KeySite | ValueSite;

interface Bracket {
  readonly place: Place;
  readonly isList: boolean;
  readonly keys: string[];
  /** The key whose value is being read. */
  key: string | undefined;
}

const FLOW_TOKEN = /\s*(?:([[\]{},])|("[^"]*"?|'[^']*'?|(?:[^\s[\]{},:]|:(?=[^\s,\]}])| +(?=[^\s[\]{},:]))+)|(:))/y;

function tokenOf(text: string, start: number, end: number, flow: boolean): Token {
  const quote = text[start];
  if (start === end || (quote !== '"' && quote !== "'")) return { start, end, flow, quoted: false };
  return { start: start + 1, end: end > start + 1 && text[end - 1] === quote ? end - 1 : end, flow, quoted: true };
}

const inside = ({ place, isList, key }: Bracket): Place => below(place, isList ? 0 : (key ?? ''));

function siteInBracket(open: Bracket, token: Token, renaming: boolean): Site {
  if (open.isList || open.key !== undefined) return { role: 'value', place: inside(open), ...token };
  return {
    role: 'key',
    place: open.place,
    column: 0,
    renaming,
    opensItem: false,
    siblings: new Set(open.keys),
    ...token,
  };
}

/** Follows the brackets of a one-line `[…]` or `{…}` up to the cursor. */
function flowSite(text: string, entry: Entry, place: Place, offset: number): Site | undefined {
  const written = entry.written;
  const cursor = offset - entry.valueStart;
  const stack: Bracket[] = [];
  let word = '';
  FLOW_TOKEN.lastIndex = 0;
  for (let match = FLOW_TOKEN.exec(written); match && stack.length < MAX_DEPTH; match = FLOW_TOKEN.exec(written)) {
    const [, mark, scalar, colon] = match;
    const end = FLOW_TOKEN.lastIndex;
    const start = end - (mark ?? scalar ?? colon ?? '').length;
    const open = stack.at(-1);
    if (scalar && open && start <= cursor && cursor <= end) {
      return siteInBracket(
        open,
        tokenOf(text, entry.valueStart + start, entry.valueStart + end, true),
        written[end] === ':',
      );
    }
    if (start >= cursor) break;
    if (scalar) word = unquote(scalar);
    else if (mark === '[' || mark === '{')
      stack.push({ place: open ? inside(open) : place, isList: mark === '[', keys: [], key: undefined });
    else if (mark === ']' || mark === '}') stack.pop();
    else if (open) {
      open.key = colon ? word : undefined;
      if (colon) open.keys.push(word);
    }
  }
  const open = stack.at(-1);
  return open && siteInBracket(open, { start: offset, end: offset, flow: true, quoted: false }, false);
}

function valueSite(text: string, entry: Entry, place: Place, offset: number): Site | undefined {
  const start = Math.min(entry.valueStart, offset);
  const end = Math.max(entry.valueStart + entry.written.length, offset);
  // Where a string belongs, a brace starts a template such as `{nodeId}`, and not a map.
  if (/^[[{]/.test(entry.written) && place.shape?.type !== 'string') return flowSite(text, entry, place, offset);
  const token = entry.written
    ? tokenOf(text, start, end, false)
    : { start: offset, end: offset, flow: false, quoted: false };
  return offset < token.start || offset > token.end ? undefined : { role: 'value', place, ...token };
}

function keySite(text: string, line: CursorLine, place: Place, offset: number): KeySite | undefined {
  const { entry, parent, column } = line;
  const start = Math.min(line.start, offset);
  const end = entry?.keyEnd ?? offset + (/^[^\s#]*/.exec(text.slice(offset, line.end))?.[0].length ?? 0);
  if (offset < line.start && line.start < line.end) return undefined;
  const siblings = new Set(parent.children.flatMap((child) => (child === entry ? [] : (child.key ?? []))));
  return {
    role: 'key',
    place,
    column,
    renaming: entry !== undefined,
    opensItem: line.dashed,
    siblings,
    ...tokenOf(text, start, end, false),
  };
}

function inComment(text: string, line: CursorLine, offset: number): boolean {
  const from = line.entry?.valueStart ?? line.start;
  const rest = text.slice(from, line.end);
  const length = lengthBeforeComment(rest);
  return length < rest.length && offset > from + length;
}

export function siteAt(
  text: string,
  offset: number,
  { root, line }: Outline,
  surroundings: Surroundings,
): Site | undefined {
  if (!line || inComment(text, line, offset)) return undefined;
  const { entry, parent } = line;
  if (entry && offset > entry.keyEnd) {
    return offset === entry.keyEnd + 1 ? undefined : valueSite(text, entry, placeOf(root, entry, surroundings), offset);
  }
  // `- {name: a, port: 1}` has a colon, but no key of its own.
  const place = placeOf(root, parent, surroundings);
  const holdsKeys = place.shape === undefined || place.shape.type === 'object' || place.shape.type === 'map';
  if (line.dashed && !entry) {
    if (text[offset - 1] === '-' && offset === parent.keyEnd) return undefined;
    if (!holdsKeys || /^[[{]/.test(parent.written)) return valueSite(text, parent, place, offset);
  }
  return keySite(text, line, place, offset);
}
