/** Holding a workspace that has come back against the copy that is already here. */
import { byCodeUnit } from '../base/collections.ts';
import { listOf, plural } from '../base/words.ts';
import { isShown, mergeNotes, type Note } from '../model/notes.ts';
import { NEWEST } from '../model/releases/table.ts';
import type { Workspace } from '../model/workspace.ts';
import type { WorkspaceDocument } from './document.ts';

const sorted = (record: object): unknown[] => Object.entries(record).sort(([a], [b]) => byCodeUnit(a, b));

function canonical({ files, settings }: Workspace): string {
  const { variables = {}, defaultRelease = NEWEST.id, ...rest } = settings ?? {};
  return JSON.stringify([sorted(files), sorted(variables), defaultRelease, sorted(rest)]);
}

/** Whether two workspaces have the same files, settings and baseline. Their names, notes and views may differ. */
export const sameContent = (a: WorkspaceDocument, b: WorkspaceDocument): boolean =>
  canonical(a) === canonical(b) && (a.baseline && canonical(a.baseline)) === (b.baseline && canonical(b.baseline));

/** What received notes add, such as `2 new notes and 1 reply`. Null if they add nothing. */
export function whatIsNew(own: readonly Note[], received: readonly Note[]): string | null {
  const known = new Map(own.map((note) => [note.id, note]));
  let [notes, replies, changes] = [0, 0, 0];
  for (const note of mergeNotes(own, received)) {
    const before = known.get(note.id);
    replies += note.replies.length - (before?.replies.length ?? 0);
    if (!before) notes += Number(isShown(note));
    else if (before.resolved !== note.resolved || before.deleted !== note.deleted) changes++;
  }
  const parts = [
    ...(notes > 0 ? [plural(notes, 'new note')] : []),
    ...(replies > 0 ? [plural(replies, 'reply', 'replies')] : []),
    ...(changes > 0 ? [`${plural(changes, 'change')} of status`] : []),
  ];
  return parts.length > 0 ? listOf(parts) : null;
}
