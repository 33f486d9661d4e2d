/** A stretch of text to take out, and what to write in its place. */
export interface Cut {
  readonly start: number;
  readonly end: number;
  readonly text: string;
  /** The name of the Secret that it belongs to. */
  readonly secret?: string;
  readonly byGuess?: true;
}

/** An empty value in YAML, in JSON and in base64. */
export const BLANK = '""';

export const shifted = (cuts: readonly Cut[], by: number): Cut[] =>
  cuts.map((cut) => ({ ...cut, start: cut.start + by, end: cut.end + by }));

/** In order, with overlapping cuts joined, and without those that would change nothing. */
export function settle(text: string, cuts: readonly Cut[]): Cut[] {
  const settled: Cut[] = [];
  for (const cut of cuts.toSorted((a, b) => a.start - b.start || b.end - a.end)) {
    const last = settled.at(-1);
    if (!last || cut.start >= last.end) settled.push(cut);
    else settled[settled.length - 1] = { ...cut, ...last, end: Math.max(last.end, cut.end) };
  }
  return settled.filter((cut) => cut.end > cut.start && text.slice(cut.start, cut.end) !== cut.text);
}

/** Makes settled cuts. Their line breaks stay. */
export function applyCuts(text: string, cuts: readonly Cut[]): string {
  let result = '';
  let done = 0;
  for (const cut of cuts) {
    result += text.slice(done, cut.start) + cut.text + text.slice(cut.start, cut.end).replace(/[^\r\n]+/g, '');
    done = cut.end;
  }
  return result + text.slice(done);
}
