import { distance } from 'fastest-levenshtein';
import type { LineAnchor } from '../model/notes.ts';
import type { Workspace } from '../model/workspace.ts';
import { pairHomes } from './compare/namesakes.ts';
import { keyOf, linesOf, type OutlineLine, outline } from './outline.ts';

/** The files at one moment. Each is outlined once, and only if a note needs it. */
export class Snapshot {
  readonly texts: ReadonlyMap<string, string>;
  private readonly outlines = new Map<string, OutlineLine[]>();

  constructor(files: Workspace['files'], earlier?: Snapshot) {
    this.texts = new Map(Object.entries(files));
    for (const [file, lines] of earlier?.outlines ?? []) {
      if (earlier?.texts.get(file) === this.texts.get(file)) this.outlines.set(file, lines);
    }
  }

  lines(file: string): readonly OutlineLine[] {
    const text = this.texts.get(file);
    const lines = this.outlines.get(file) ?? (text === undefined ? [] : outline(text));
    this.outlines.set(file, lines);
    return lines;
  }

  anchorAt(file: string, line: number): LineAnchor | undefined {
    const found = this.lines(file)[line - 1];
    return found && { kind: 'line', file, line, ...found };
  }

  /** Whether the line is just where its anchor says. */
  holds(anchor: LineAnchor): boolean {
    const found = this.lines(anchor.file)[anchor.line - 1];
    return found !== undefined && isSame(anchor, found);
  }
}

const isBeside = (anchor: LineAnchor, line: OutlineLine): boolean => (anchor.within ?? line.within) === line.within;
const isSame = (anchor: LineAnchor, line: OutlineLine): boolean =>
  line.quote === anchor.quote && isBeside(anchor, line);

/** The same key with another value. The items of a list share their first key, so it does not name one of them. */
function isSameKey(anchor: LineAnchor, line: OutlineLine): boolean {
  const key = keyOf(anchor.quote);
  return key !== '' && !key.startsWith('-') && line.quote.startsWith(key) && isBeside(anchor, line);
}

function nearest(now: Snapshot, file: string, anchor: LineAnchor, fits: typeof isSame): LineAnchor | undefined {
  let best = Number.POSITIVE_INFINITY;
  now.lines(file).forEach((line, at) => {
    if (fits(anchor, line) && Math.abs(at + 1 - anchor.line) < Math.abs(best - anchor.line)) best = at + 1;
  });
  return now.anchorAt(file, best);
}

/** Where an edit left the line: shifted, or reworded in place. This finds it when a name above it has changed. */
function throughEdit(anchor: LineAnchor, before: Snapshot, now: Snapshot): LineAnchor | undefined {
  const { file, line } = anchor;
  const [old, fresh] = [before.texts.get(file), now.texts.get(file)];
  if (old === undefined || fresh === undefined || !before.holds(anchor)) return undefined;
  const [was, is] = [linesOf(old), linesOf(fresh)];
  const shortest = Math.min(was.length, is.length);
  let head = 0;
  while (head < shortest && was[head] === is[head]) head++;
  let tail = 0;
  while (tail < shortest - head && was.at(-tail - 1) === is.at(-tail - 1)) tail++;
  if (line <= head) return now.anchorAt(file, line);
  if (line > was.length - tail) return now.anchorAt(file, line + is.length - was.length);
  const inPlace = was.length === is.length ? now.anchorAt(file, line) : undefined;
  if (!inPlace?.quote) return undefined;
  const longest = Math.max(anchor.quote.length, inPlace.quote.length);
  const sameKey = keyOf(anchor.quote) !== '' && keyOf(anchor.quote) === keyOf(inPlace.quote);
  return sameKey || distance(anchor.quote, inPlace.quote) <= longest / 2 ? inPlace : undefined;
}

/** The files that hold a line, but for the anchor's own. */
export const twinsOf = (anchor: LineAnchor, snapshot: Snapshot): string[] =>
  [...snapshot.texts]
    .filter(
      ([file, text]) => file !== anchor.file && text.includes(anchor.quote) && nearest(snapshot, file, anchor, isSame),
    )
    .map(([file]) => file);

/** The same line in another file counts only if it was not there before. */
function inOtherFile(anchor: LineAnchor, before: Snapshot | undefined, now: Snapshot): LineAnchor | undefined {
  if (!before && now.texts.has(anchor.file)) return undefined;
  const known = new Set([anchor.file, ...(anchor.namesakes ?? []), ...(before ? twinsOf(anchor, before) : [])]);
  const { both } = pairHomes([...known], twinsOf(anchor, now), (file) => ({ environment: null, file, ordinal: 0 }));
  const file = both.find(([was]) => was === anchor.file)?.[1];
  return file === undefined ? undefined : nearest(now, file, anchor, isSame);
}

/** The anchor of the same line now, or undefined if it is gone. `before` is the moment before the latest edits. */
export function followLine(anchor: LineAnchor, now: Snapshot, before?: Snapshot): LineAnchor | undefined {
  if (now.holds(anchor)) return anchor;
  return (
    nearest(now, anchor.file, anchor, isSame) ??
    (before && throughEdit(anchor, before, now)) ??
    nearest(now, anchor.file, anchor, isSameKey) ??
    inOtherFile(anchor, before, now)
  );
}
