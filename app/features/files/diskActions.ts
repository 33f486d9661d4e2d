/** Saving to an opened folder and reloading from it, with what the user is told. */
import { afterChanges, code, type DiskChange, type DiskFolder } from '@slipway/core/view';
import { offerFolder, type Saving, saveChanges } from '../../session/disk/folder.ts';
import { handleOf } from '../../session/disk/handles.ts';
import { foldersWithHandles, updateDisk } from '../../session/disk/record.ts';
import { mergeFromDisk } from '../../session/disk/reload.ts';
import { isAllowed } from '../../session/fileAccess.ts';
import { type Offered, type Read, readOffered } from '../../session/readFiles.ts';
import { whileReading } from '../../session/reading.ts';
import { inThisWorkspace } from '../../session/session.ts';
import { useWorkspace } from '../../session/workspace.ts';
import { toast } from '../../ui/toastStore.ts';
import { reportDisplaced } from './intake.ts';

/** The folder, or why it cannot be reached. */
async function reach({ name, handle }: DiskFolder, mode: 'read' | 'readwrite') {
  const root = handle === undefined ? undefined : await handleOf(handle);
  if (!root) return `The browser no longer knows where ${code(name)} is. Copy the patch, or open the folder again.`;
  if (!(await isAllowed(root, mode)))
    return `The browser was not allowed to use ${code(name)}. Try again, and allow it.`;
  const isThere = await root
    .keys()
    .next()
    .catch(() => null);
  return isThere ? root : `${code(name)} was moved or deleted. Copy the patch, or open the folder again.`;
}

export const markAsSaved = (changes: readonly DiskChange[]): void => updateDisk((disk) => afterChanges(disk, changes));

/** A text says why the folder could not be reached. */
export async function saveToFolder(folder: DiskFolder, changes: readonly DiskChange[]): Promise<Saving | string> {
  const record = inThisWorkspace(markAsSaved);
  const root = await reach(folder, 'readwrite');
  if (typeof root === 'string') return root;
  const saving = await saveChanges(root, changes);
  if (saving.saved.length > 0) await record(saving.saved);
  return saving;
}

export function reloadFromDisk(folders = foldersWithHandles(useWorkspace.getState())): Promise<void> {
  const merge = inThisWorkspace((name: string, offered: Offered[], read: Read) => {
    const displaced = mergeFromDisk(name, offered, read);
    if (Object.keys(displaced).length > 0) reportDisplaced({ displaced, edited: Object.keys(displaced) }, true);
  });
  return whileReading(async () => {
    for (const folder of folders) {
      const root = await reach(folder, 'read');
      const unreadable = (): string => `${code(folder.name)} could not be read. Open the folder again.`;
      const offered = typeof root === 'string' ? root : await offerFolder(root, folder.name).catch(unreadable);
      if (typeof offered === 'string') toast(`Nothing was reloaded. ${offered}`, { tone: 'warning' });
      else await merge(folder.name, offered, await readOffered(offered));
    }
  });
}
