import { groupBy } from '../base/collections.ts';
import { lineStart, nextLineStart } from './lines.ts';
import type { TextEdit } from './span.ts';

function applyToText(text: string, edits: readonly TextEdit[]): string {
  let result = '';
  let done = 0;
  for (const edit of edits.toSorted((a, b) => a.start - b.start || a.end - b.end)) {
    result += text.slice(done, edit.start) + edit.text;
    done = Math.max(done, edit.end);
  }
  return result + text.slice(done);
}

/** The files with the edits made. Insertions at one offset keep their order. A file that is missing is created. */
export function applyEdits(
  files: Readonly<Record<string, string>>,
  edits: readonly TextEdit[],
): Record<string, string> {
  const result = new Map(Object.entries(files));
  for (const [file, own] of groupBy(edits, (edit) => edit.file)) {
    result.set(file, applyToText(result.get(file) ?? '', own));
  }
  return Object.fromEntries(result);
}

/** One edit for each file that differs, covering no more than the stretch that does. */
export function editsBetween(
  before: Readonly<Record<string, string>>,
  after: Readonly<Record<string, string>>,
): TextEdit[] {
  return Object.entries(after).flatMap(([file, text]) => {
    const old = Object.hasOwn(before, file) ? (before[file] ?? '') : '';
    if (old === text) return [];
    const shortest = Math.min(old.length, text.length);
    let start = 0;
    while (start < shortest && old[start] === text[start]) start++;
    // Whole lines, so that no edit ends inside a CRLF or a surrogate pair.
    start = lineStart(old, start);
    let tail = 0;
    while (tail < shortest - start && old.at(-tail - 1) === text.at(-tail - 1)) tail++;
    const end = nextLineStart(old, old.length - tail);
    return [{ file, start, end, text: text.slice(start, text.length - (old.length - end)) }];
  });
}
