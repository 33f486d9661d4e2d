/** A review as a reader gets it, whatever the format. Every text is a message: backticks mark quoted values. */

import { code, plural } from '../base/words.ts';
import { describeChanged } from '../model/blanked.ts';
import { isOpen, isShown, type Note, type Reply } from '../model/notes.ts';
import { BOOTSTRAP_ROW, describeSubject, parseSubject } from '../model/subject.ts';
import { anchorOf, describeAnchor, subjectsOf } from './anchors.ts';
import { MAX_NAMED } from './compare/addresses.ts';
import { compare } from './compare/index.ts';
import { MAX_NAMES } from './compare/resources.ts';
import { followLine, Snapshot } from './follow-lines.ts';
import { groupChanges } from './groups.ts';
import { locate } from './subjects.ts';
import type { Change, ReviewInput } from './types.ts';
import { COMPARED, caveatsOf, verdictOf } from './verdict.ts';

export interface ListedChange {
  summary: string;
  /** Null too where the change before it has the same. */
  remedy: string | null;
  /** Its file and line. */
  source: string | null;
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

function listChange(
  { area, summary, remedy, source, unread, environments, detail: { marks } }: Change,
  at: number,
  all: readonly Change[],
): ListedChange {
  const listed = marks.filter(({ subject }) => {
    const { type, row } = parseSubject(subject);
    return type === 'listener' ? row !== null && row !== BOOTSTRAP_ROW : type !== 'problem';
  });
  const isCut = listed.length / Math.max(1, environments.length) > (area === 'resource' ? MAX_NAMES : MAX_NAMED);
  const place =
    source && !unread ? `${code(`${source.file}:${source.line}`)}${source.side === 'before' ? ' before' : ''}` : null;
  return {
    summary,
    remedy: remedy === all[at - 1]?.remedy ? null : remedy,
    source: place,
    rows: isCut ? marks.map(({ subject, before, after }) => ({ name: describeSubject(subject), before, after })) : [],
  };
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

export function toDocument({ before, after, notes, secrets, remarks = [] }: ReviewInput): ReviewDocument {
  const changes = before ? compare(before.report, after.report).changes : [];
  const shown = notes.filter(isShown);
  const open = shown.filter(isOpen).length;
  return {
    title: `Review of ${code(after.label)}${before ? ` against ${code(before.label)}` : ''}`,
    verdict: before
      ? verdictOf(changes, before.report, after.report).sentence
      : 'No baseline is set, so nothing is compared.',
    remarks: before
      ? caveatsOf(before.report, after.report).concat(secrets.kept ? [] : describeChanged(secrets.changed), remarks)
      : [],
    sections: groupChanges(changes).map((group) => ({ ...group, changes: group.changes.map(listChange) })),
    notesTitle: `Notes (${open} open, ${shown.length - open} resolved)`,
    notes: listNotes(shown, after),
    footer: [...secretsRemark(secrets), ...(before ? [COMPARED] : [])],
  };
}
