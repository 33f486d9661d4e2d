import type { Scalar } from '../../source/tree.ts';

/** A stretch of text to take out, and what to write in its place. */
export interface Cut {
  readonly start: number;
  readonly end: number;
  readonly text: string;
  /** The name of the Secret that it belongs to. */
  readonly secret?: string;
  /** It was found by indentation, in text that does not parse. */
  readonly byGuess?: true;
  /** It was found by its name or its shape, and not as part of a Secret. */
  readonly outsideSecret?: true;
  /** `text` is to be written as it is, even over placeholders and template actions. */
  readonly verbatim?: true;
}

/** What a value of a Secret becomes: it is empty in YAML, in JSON and in base64. */
export const BLANK = '""';

/** What any other credential becomes. It needs no quotes, is valid base64, and satisfies a chart's `required`. */
export const REDACTED = 'REDACTED';

export const redacting = (start: number, end: number, text = REDACTED): Cut => ({
  start,
  end,
  text,
  outsideSecret: true,
});

/** A number gets quotes too, since it may stand in JSON. */
export const redactingScalar = ({ start, end, style, value }: Scalar): Cut =>
  redacting(start, end, style === 'plain' && typeof value === 'string' ? REDACTED : `"${REDACTED}"`);

export const shifted = (cuts: readonly Cut[], by: number): Cut[] =>
  cuts.map((cut) => ({ ...cut, start: cut.start + by, end: cut.end + by }));

/** In order, with overlapping cuts joined. Of those, the one that starts first says what is written. */
export function mergeCuts(cuts: readonly Cut[]): Cut[] {
  const merged: Cut[] = [];
  for (const cut of cuts.toSorted((a, b) => a.start - b.start || b.end - a.end)) {
    const last = merged.at(-1);
    if (cut.end <= cut.start) continue;
    if (!last || cut.start >= last.end) merged.push(cut);
    else merged[merged.length - 1] = { ...last, secret: last.secret ?? cut.secret, end: Math.max(last.end, cut.end) };
  }
  return merged;
}

/** Makes merged cuts. Their line breaks stay. */
export function applyCuts(text: string, cuts: readonly Cut[]): string {
  let result = '';
  let done = 0;
  for (const cut of cuts) {
    result += text.slice(done, cut.start) + cut.text + text.slice(cut.start, cut.end).replace(/[^\r\n]+/g, '');
    done = cut.end;
  }
  return result + text.slice(done);
}
