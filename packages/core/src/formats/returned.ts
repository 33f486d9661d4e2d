/** Comparing a received workspace with the copy that is already here. */
import { byCodeUnit } from '../base/collections.ts';
import { listOf, plural } from '../base/words.ts';
import { isShown, mergeNotes, type Note } from '../model/notes.ts';
import { NEWEST } from '../model/releases/table.ts';
import type { Workspace } from '../model/workspace.ts';
import type { WorkspaceDocument } from './document.ts';
import { digest } from './patch.ts';

const withSortedKeys = (_: string, value: unknown): unknown =>
  typeof value === 'object' && value !== null && !Array.isArray(value)
    ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => byCodeUnit(a, b)))
    : value;

const withDefaults = ({ files, settings }: Workspace): object => ({
  files,
  settings: {
    ...settings,
    variables: settings?.variables ?? {},
    defaultRelease: settings?.defaultRelease ?? NEWEST.id,
  },
});

const canonical = (workspace: WorkspaceDocument): string =>
  JSON.stringify([withDefaults(workspace), workspace.baseline && withDefaults(workspace.baseline)], withSortedKeys);

/** Whether two workspaces have the same files, settings and baseline. Their names, notes and views may differ. */
export const sameContent = (a: WorkspaceDocument, b: WorkspaceDocument): boolean => canonical(a) === canonical(b);

export const contentDigest = (workspace: WorkspaceDocument): string => digest(canonical(workspace));

/** The notes here that the received ones would delete. */
export function deletedBy(own: readonly Note[], received: readonly Note[]): Note[] {
  const deleted = new Set(received.flatMap((note) => (note.deleted ? note.id : [])));
  return own.filter((note) => !note.deleted && deleted.has(note.id));
}

/**
 * Merges received notes into those here. None is deleted or reworded, and none takes the sender's anchor unless the
 * sender moved it, since that anchor may have been blanked.
 */
export function acceptNotes(own: readonly Note[], received: readonly Note[]): Note[] {
  const known = new Map(own.map((note) => [note.id, note]));
  const accepted = received.map((note): Note => {
    const mine = known.get(note.id);
    if (!mine) return note;
    const { anchor, anchorVersion } = note.anchorVersion > mine.anchorVersion ? note : mine;
    const { replies, resolved, resolvedVersion } = note;
    return { ...mine, anchor, anchorVersion, replies, resolved, resolvedVersion };
  });
  return mergeNotes(own, accepted);
}

/** Whether merging a backup's notes into those here shows each of them as the backup has it. */
export function showsAllNotes(own: readonly Note[], backup: readonly Note[]): boolean {
  const merged = new Map(acceptNotes(own, backup).map((note) => [note.id, note]));
  return backup.every(
    ({ id, text, resolved, deleted }) =>
      deleted || (merged.get(id)?.text === text && merged.get(id)?.resolved === resolved),
  );
}

/** What received notes add, such as `2 new notes and 1 reply`. Null if they add nothing. */
export function whatIsNew(own: readonly Note[], received: readonly Note[]): string | null {
  const known = new Map(own.map((note) => [note.id, note]));
  let [notes, replies, changes] = [0, 0, 0];
  for (const note of acceptNotes(own, received)) {
    const before = known.get(note.id);
    replies += note.replies.length - (before?.replies.length ?? 0);
    if (!before) notes += Number(isShown(note));
    else if (before.resolved !== note.resolved) changes++;
  }
  const parts = [
    ...(notes > 0 ? [plural(notes, 'new note')] : []),
    ...(replies > 0 ? [plural(replies, 'reply', 'replies')] : []),
    ...(changes > 0 ? [`${plural(changes, 'change')} of status`] : []),
  ];
  return parts.length > 0 ? listOf(parts) : null;
}
