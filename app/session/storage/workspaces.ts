/** What the user can do with whole workspaces. */
import { code, emptyDocument, type Failure, toDocument, toSaved, type WorkspaceDocument } from '@slipway/core/view';
import { download } from '../../ui/download.ts';
import { toast } from '../../ui/toastStore.ts';
import { withoutSlash } from '../paths.ts';
import { newId } from '../review.ts';
import { activate, edit, manager, save } from './library.ts';
import { freeWorkspaceName } from './manager.ts';
import { dismissNotice, notify } from './notices.ts';
import { browserStore } from './store.ts';
import type { WorkingCopy } from './workingCopy.ts';

export const DEFAULT_NAME = 'Untitled design';

const nameOf = (key: string): string => manager.summaries.find((summary) => summary.key === key)?.name ?? DEFAULT_NAME;

function reportUnreadable(key: string, { message }: Failure): void {
  const saveRaw = async (): Promise<void> =>
    download('slipway-workspace.json', (await browserStore.read(key))?.json ?? '', 'application/json');
  const discard = (): void => {
    dismissNotice('unreadable');
    void deleteWorkspace(key);
  };
  notify({
    topic: 'unreadable',
    tone: 'warning',
    title: `“${nameOf(key)}” could not be opened, and is left as it was.`,
    message,
    actions: [
      { label: 'Download it', run: () => void saveRaw() },
      { label: 'Delete it', run: discard },
    ],
  });
}

/** Null if the workspace cannot be read. The user has then been told why. */
async function workingCopyOf(key: string): Promise<WorkingCopy | null> {
  const found = await manager.get(key).catch(() => null);
  if (found?.ok) return found.value;
  if (found) reportUnreadable(key, found);
  else toast(`${code(nameOf(key))} could not be read from the browser’s storage.`, { tone: 'error' });
  return null;
}

/** One of `useLibrary`'s workspaces, without opening it. Null if it cannot be read; the user has been told why. */
export async function readWorkspace(key: string): Promise<WorkspaceDocument | null> {
  const workingCopy = await workingCopyOf(key);
  return workingCopy && toDocument(workingCopy.now);
}

export async function openWorkspace(key: string): Promise<boolean> {
  const workingCopy = await workingCopyOf(key);
  if (workingCopy && workingCopy !== manager.active) activate(workingCopy);
  return workingCopy !== null;
}

/** Opens the workspace that was saved last and can be read. False if there is none. */
export async function openLatest(except: string | null): Promise<boolean> {
  for (const { key } of manager.summaries.toSorted((a, b) => b.savedAt - a.savedAt)) {
    if (key !== except && (await openWorkspace(key))) return true;
  }
  return false;
}

export function createWorkspace(name: string, files: WorkspaceDocument['files'] = {}): void {
  activate(manager.add(toSaved({ ...emptyDocument(newId(), name), files })));
}

export function renameWorkspace(name: string): void {
  edit({ name });
  void save();
}

/** Names a workspace that nobody has named after the one folder that holds all its files. */
export function nameAfterFolder(paths: readonly string[]): void {
  const [folder, another] = new Set(paths.map((path) => path.slice(0, path.indexOf('/') + 1)));
  if (!folder || another !== undefined || !manager.active?.now.name.startsWith(DEFAULT_NAME)) return;
  renameWorkspace(freeWorkspaceName(withoutSlash(folder), manager.summaries));
}

/** The copy gets a new ID, so notes that come back for the original do not reach it. */
export function duplicateWorkspace(): void {
  if (!manager.active) return;
  const { now } = manager.active;
  const copy = manager.add({ ...now, id: newId(), name: `${now.name} copy`, received: false });
  activate(copy);
  toast(`You are now in ${code(copy.now.name)}.`);
}

/** It stays among the deleted workspaces until the user removes it for good. */
export async function deleteWorkspace(key: string): Promise<void> {
  const name = code(nameOf(key));
  const open = manager.active?.key === key ? manager.active : null;
  if (open && !(await openLatest(key))) createWorkspace(DEFAULT_NAME);
  try {
    await manager.remove(key, open);
    toast(`Deleted the workspace ${name}. The workspace menu can restore it.`, {
      undo: () => void restoreWorkspace(key),
    });
  } catch {
    const run = (): void => void (manager.active?.key !== key && purgeWorkspace(key, true));
    toast(`${name} was not deleted: the browser’s storage is too full, or blocked, to keep it restorable.`, {
      tone: 'error',
      action: { label: 'Delete for good', run },
    });
  }
  await save();
}

/** Restores a deleted workspace, and opens it. */
export async function restoreWorkspace(key: string): Promise<void> {
  try {
    const found = await manager.restore(key);
    if (found?.ok) activate(found.value);
    else if (found) reportUnreadable(key, found);
    else toast('Nothing was restored: that workspace was deleted for good.', { tone: 'warning' });
  } catch {
    toast('Nothing was restored: the browser’s storage refused. Free some space, then try again.', { tone: 'error' });
  }
  await save();
}

export async function purgeWorkspace(key: string, always = false): Promise<void> {
  await manager
    .purge(key, always)
    .catch(() => toast('Nothing was deleted: the browser’s storage refused.', { tone: 'error' }));
  await save();
}

/** Keeps files that were replaced in the open workspace, as a deleted workspace of their own. */
export async function keepReplacedFiles(files: WorkspaceDocument['files']): Promise<void> {
  const name = `${manager.active?.now.name ?? DEFAULT_NAME} (replaced files)`;
  const { key } = manager.add(toSaved({ ...emptyDocument(newId(), name), files }));
  // If that is refused, they stay as an ordinary workspace.
  await manager.remove(key).catch(() => {});
  await save();
}
