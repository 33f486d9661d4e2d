import type { Command } from '../../session/commands.ts';
import { openDialog } from '../../session/dialogs.ts';
import { foldersWithHandles, unsavedFolders } from '../../session/disk/record.ts';
import { useWorkspace } from '../../session/workspace.ts';

export const showChanges = (): void => openDialog({ name: 'changes' });

export const reloadFolders = (): void => void import('./diskActions.ts').then((it) => it.reloadFromDisk());

export function diskCommands(): Command[] {
  const state = useWorkspace.getState();
  const save = { title: 'Save to the folder, or copy a patch', keywords: 'git apply diff disk', run: showChanges };
  const reload = { title: 'Reload from disk', keywords: 'folder refresh', run: reloadFolders };
  return [
    ...(unsavedFolders(state).length > 0 ? [save] : []),
    ...(foldersWithHandles(state).length > 0 ? [reload] : []),
  ].map((command) => ({ ...command, group: 'Files' }));
}
