/** A review as a reader gets it, whatever the format. Every text is a message: backticks mark quoted values. */
import { code, plural } from '../base/words.ts';
import { describeChanged } from '../model/blanked.ts';
import { isOpen, isShown, type Note, type Reply } from '../model/notes.ts';
import { describeSubject } from '../model/subject.ts';
import { anchorOf, describeAnchor, subjectsOf } from './anchors.ts';
import { MAX_NAMED } from './compare/addresses.ts';
import { compare } from './compare/index.ts';
import { followLine, Snapshot } from './follow-lines.ts';
import { locate } from './subjects.ts';
import type { Change, ReviewInput } from './types.ts';
import { COMPARED, caveatsOf, verdictOf } from './verdict.ts';

export interface ListedChange {
  summary: string;
  /** Every row, where there are too many for the sentence to name them all. */
  rows: { name: string; before: string | null; after: string | null }[];
}

export interface ListedNote {
  heading: string;
  /** The line, or the problem's message. */
  quote: string;
  /** The note and its replies. Their texts are plain, with no meaning in backticks. */
  entries: { byline: string; text: string }[];
}

export interface ReviewDocument {
  title: string;
  verdict: string;
  remarks: string[];
  sections: { title: string; disruptive: boolean; changes: ListedChange[] }[];
  notesTitle: string;
  notes: ListedNote[];
  footer: string[];
}

function listChange({ summary, detail: { marks } }: Change): ListedChange {
  const isCut = marks.length > MAX_NAMED;
  const rows = marks.map(({ subject, before, after }) => ({ name: describeSubject(subject), before, after }));
  return { summary, rows: isCut ? rows : [] };
}

function entryOf({ author, text, createdAt }: Reply): ListedNote['entries'][number] {
  const date = new Date(createdAt);
  const day = Number.isNaN(date.getTime()) ? '' : `, ${date.toISOString().slice(0, 10)}`;
  return { byline: `${author ?? 'Unsigned'}${day}`, text: text || 'This note was deleted.' };
}

function listNotes(notes: readonly Note[], { files, report }: ReviewInput['after']): ListedNote[] {
  const snapshot = new Snapshot(files);
  return notes
    .toSorted((a, b) => Number(a.resolved) - Number(b.resolved))
    .map((note) => {
      const { anchor } = note;
      const [subject, ...others] = anchor.kind === 'subject' ? subjectsOf(report, anchor) : [];
      const found =
        anchor.kind === 'line'
          ? followLine(anchor, snapshot)
          : subject === undefined
            ? undefined
            : others.length > 0
              ? anchor
              : anchorOf(report, subject);
      const shown = found ?? anchor;
      const state = `${note.resolved ? 'resolved' : 'open'}${found ? '' : ', no longer in the files'}`;
      return {
        heading: `${describeAnchor(shown)} (${state})`,
        quote:
          shown.kind === 'line' ? shown.quote : (locate(report, subject ?? '')?.message?.replaceAll('`', '') ?? ''),
        entries: [note, ...note.replies].map(entryOf),
      };
    });
}

function secretsRemark({ values, kept, onlySecrets }: ReviewInput['secrets']): string[] {
  if (values === 0) return [];
  const count = `${plural(values, 'value')} of Kubernetes Secrets${onlySecrets ? '' : ' or other credentials'}`;
  return [kept ? `This review may show ${count}.` : `${count} ${values === 1 ? 'is' : 'are'} left out.`];
}

export function toDocument({ before, after, notes, secrets }: ReviewInput): ReviewDocument {
  const changes = before ? compare(before.report, after.report).changes : [];
  const section = (title: string, disruptive: boolean, unread = false): ReviewDocument['sections'] => {
    const own = changes.filter((change) => change.disruptive === disruptive && Boolean(change.unread) === unread);
    return own.length > 0 ? [{ title: `${title} (${own.length})`, disruptive, changes: own.map(listChange) }] : [];
  };
  const shown = notes.filter(isShown);
  const open = shown.filter(isOpen).length;
  return {
    title: `Review of ${code(after.label)}${before ? ` against ${code(before.label)}` : ''}`,
    verdict: before
      ? verdictOf(changes, before.report, after.report).sentence
      : 'No baseline is set, so nothing is compared.',
    remarks: before
      ? caveatsOf(before.report, after.report).concat(secrets.kept ? [] : describeChanged(secrets.changed))
      : [],
    sections: [
      ...section('Disruptive', true),
      ...section('Not understood', false, true),
      ...section('Not disruptive', false),
    ],
    notesTitle: `Notes (${open} open, ${shown.length - open} resolved)`,
    notes: listNotes(shown, after),
    footer: [...secretsRemark(secrets), ...(before ? [COMPARED] : [])],
  };
}
