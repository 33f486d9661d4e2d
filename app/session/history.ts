import { type Disk, diskFileAt, withDiskFiles } from '@slipway/core/view';
import { toast } from '../ui/toastStore.ts';
import { startAfresh } from './analysis.ts';
import { inThisWorkspace, workspaceValue } from './session.ts';
import { openFile, useView } from './view.ts';
import { type Contents, sameFiles, textOf, useWorkspace, withTexts, write } from './workspace.ts';

export interface ChangeKind {
  /** It puts other documents in the place of some, and does not edit them. */
  replaces?: boolean;
  /** It opens files from disk. The editor's undo key stops short of that, as in any editor. */
  fromDisk?: boolean;
}

/** One action on the workspace, which may touch many files and is undone as a whole. */
export interface Change extends ChangeKind {
  before: Contents;
  after: Contents;
  paths: string[];
  /** What it was announced as. */
  message: string | null;
  /** The file that was open before it. */
  activeFile: string | null;
  undone: boolean;
}

const MAX_KEPT = 50;
const history = workspaceValue((): Change[] => []);

function contents(): Contents {
  const { files, settings, example, disk } = useWorkspace.getState();
  return { files, settings, example, disk };
}

export function sayWorkspaceIsGone(): void {
  toast('Nothing was changed: that workspace was deleted. Restore it from the workspace menu.', { tone: 'warning' });
}

/** Announces a change to the open workspace. Undo goes back to that workspace, if the user has left it. */
export function toastWithUndo(message: string, undo: () => void): void {
  toast(message, { undo: inThisWorkspace(undo, sayWorkspaceIsGone) });
}

/** Writes a patch as one step, and announces it with an Undo button. It returns what undoes that step. */
export function commit(patch: Partial<Contents>, message: string | null, kind: ChangeKind = {}): () => boolean {
  const before = contents();
  const { activeFile } = useView.getState();
  if (kind.replaces) startAfresh();
  write(patch);
  const after = contents();
  const paths = [...new Set([...Object.keys(before.files), ...Object.keys(after.files)])].filter(
    (path) => textOf(before.files, path) !== textOf(after.files, path),
  );
  const change = { ...kind, before, after, paths, message, activeFile, undone: false };
  if (history().push(change) > MAX_KEPT) history().shift();
  if (message) toastWithUndo(message, () => void step(change, true));
  return () => step(change, true);
}

/** The side that the workspace was left on, and the other. */
const sidesOf = ({ before, after, undone }: Change): [Contents, Contents] =>
  undone ? [before, after] : [after, before];

/** Whether its files are still as it left them, so that flipping it loses nothing. */
function isIntact(change: Change): boolean {
  const { files } = useWorkspace.getState();
  const [left] = sidesOf(change);
  // An example comes back only in the place of all the files, never in among later ones.
  if (change.replaces && change.before.example) return sameFiles(files, left.files);
  return change.paths.every((path) => textOf(files, path) === textOf(left.files, path));
}

/** Text from an earlier reading comes back with that reading, or saving it would undo what changed on disk since. */
function flipDisk(now: Disk | undefined, from: Disk | undefined, to: Disk | undefined): Disk | undefined {
  if (!now || from === to) return now;
  const paths = Object.keys({ ...from?.files, ...to?.files }).filter(
    (path) => diskFileAt(from, path)?.text === diskFileAt(now, path)?.text,
  );
  return withDiskFiles(
    now,
    paths.map((path) => [path, diskFileAt(to, path)]),
  );
}

/** Undoes a change, or makes an undone one again. */
function flip(change: Change): void {
  const { paths } = change;
  const [from, to] = sidesOf(change);
  change.undone = !change.undone;
  const now = contents();
  const files = withTexts(
    now.files,
    paths.map((path) => [path, textOf(to.files, path)] as const),
  );
  if (change.replaces) startAfresh();
  write({
    files,
    settings: JSON.stringify(now.settings) === JSON.stringify(from.settings) ? to.settings : now.settings,
    example: sameFiles(files, to.files) ? to.example : null,
    disk: flipDisk(now.disk, from.disk, to.disk),
  });
}

/** False if it was refused. The user has then been told why. */
function step(change: Change, back: boolean): boolean {
  if (change.undone === back) return false;
  if (!history().includes(change) || !isIntact(change)) {
    toast('Nothing was changed: those files were edited since, and the newer text would be lost.', { tone: 'warning' });
    return false;
  }
  flip(change);
  const { activeFile } = change;
  if (back && activeFile !== null && Object.hasOwn(useWorkspace.getState().files, activeFile)) openFile(activeFile);
  return true;
}

const touches = ({ paths }: Change, path?: string): boolean =>
  path === undefined ? paths.length > 0 : paths.includes(path);

/** Undoes the newest change or, for the editor, the newest to one file. It never skips one to reach an older. */
export function undoLast(path?: string): void {
  const change = history().findLast((one) => !one.undone && touches(one, path));
  if (!change || (change.fromDisk && path !== undefined) || !step(change, true)) return;
  toast(change.message ? `Undone. ${change.message}` : 'Undone.', {
    action: { label: 'Redo', run: inThisWorkspace(() => void step(change, false), sayWorkspaceIsGone) },
  });
}

/** Makes again the earliest of the changes that were undone since the last one that stands. */
export function redoLast(): void {
  const change = history()[history().findLastIndex(({ undone }) => !undone) + 1];
  if (change) step(change, false);
}

/**
 * The editor is about to undo or redo `path` to `text`. If that step was part of a wider change, this moves the
 * whole change, and returns true.
 */
export function followStep(path: string, text: string): boolean {
  const change = history().findLast(
    (one) => !one.replaces && touches(one, path) && textOf(sidesOf(one)[1].files, path) === text && isIntact(one),
  );
  if (change) flip(change);
  return change !== undefined;
}
