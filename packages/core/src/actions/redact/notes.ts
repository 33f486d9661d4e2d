/** A note's anchor repeats text from the files. What people wrote in the note itself stays as it is. */
import type { LineAnchor, Note } from '../../model/notes.ts';
import type { Report } from '../../report/types.ts';
import { type BlankedFile, blankText } from './workspace.ts';

const trimmedLines = (text: string): string[] => text.split(/\r\n?|\n/).map((line) => line.trim());

/** A quote is a copy of a line, maybe cut short or out of date. It stays only as far as the blanked files show it. */
function blankQuote(anchor: LineAnchor, files: readonly BlankedFile[]): LineAnchor {
  const own = files.filter(({ file }) => file === anchor.file);
  const quote = anchor.quote.trim();
  const copies = own.flatMap(({ before, after }) => {
    const blanked = trimmedLines(after);
    return trimmedLines(before).flatMap((line, at) => (line.startsWith(quote) ? (blanked[at] ?? '') : []));
  });
  const hasCuts = own.some(({ cuts }) => cuts.length > 0);
  // `within` is a hash of the list items above the line, against which a guess could be tested.
  const { within: _within, ...unhashed } = anchor;
  const kept = hasCuts || own.length === 0 ? unhashed : anchor;
  if (copies.length > 0) {
    const changed = copies.find((line) => !line.startsWith(quote));
    return changed === undefined ? kept : { ...kept, quote: changed.slice(0, quote.length + 20) };
  }
  const key = /^(?:- +)*"?[\w./-]+"?:(?=\s|$)/.exec(quote)?.[0] ?? '';
  const isPlain = kept === anchor && key !== '' && !/\b(?:value|default)\b/.test(key) && blankText(quote) === quote;
  return isPlain ? anchor : { ...unhashed, quote: key };
}

/** `reports` gives those of the blanked workspaces. A problem's fingerprint may quote text, so only theirs stay whole. */
export function blankNotes(notes: readonly Note[], files: readonly BlankedFile[], reports: () => Report[]): Note[] {
  let known: Set<string> | undefined;
  return notes.map((note) => {
    const { anchor } = note;
    if (anchor.kind === 'line') return { ...note, anchor: blankQuote(anchor, files) };
    const [, code, about] = /^problem:([^:]*:)(.+)/s.exec(anchor.subject) ?? [];
    if (!about) return note;
    known ??= new Set(reports().flatMap(({ problems }) => problems.map(({ detail }) => detail.fingerprint)));
    return known.has(`${code}${about}`) ? note : { ...note, anchor: { ...anchor, subject: `problem:${code}` } };
  });
}
