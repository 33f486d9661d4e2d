/** The actions of the workspace menu, which the command palette lists too. */

import { ArchiveRestore, Copy, FileDown, FileUp, Link, Pencil, Plus, Trash2 } from 'lucide-react';
import { openDialog } from '../../session/dialogs.ts';
import { downloadAll } from '../../session/downloads.ts';
import { offerFiles } from '../../session/readFiles.ts';
import { manager } from '../../session/storage/library.ts';
import { freeWorkspaceName } from '../../session/storage/manager.ts';
import type { WorkspaceSummary } from '../../session/storage/store.ts';
import {
  createWorkspace,
  DEFAULT_NAME,
  deleteWorkspace,
  duplicateWorkspace,
  renameWorkspace,
} from '../../session/storage/workspaces.ts';
import type { MenuItem } from '../../ui/Menu.tsx';
import type { Prompt } from '../../ui/PromptDialog.tsx';
import { takeIn } from '../files/intake.ts';
import { openLink } from '../share/address.ts';

function pickZip(): void {
  const input = Object.assign(document.createElement('input'), { type: 'file', accept: '.zip,application/zip' });
  input.onchange = () => void takeIn(offerFiles(input.files ?? []));
  input.click();
}

function exportOpen(): void {
  const workingCopy = manager.active;
  if (workingCopy)
    import('../share/transfer.ts').then(({ exportWorkspace }) => exportWorkspace(workingCopy)).catch(downloadAll);
}

export function workspaceActions(
  open: WorkspaceSummary,
  all: readonly WorkspaceSummary[],
  ask: (prompt: Prompt) => void,
): MenuItem[] {
  const nameIn =
    (summaries: readonly WorkspaceSummary[]) =>
    (name: string): string | null =>
      summaries.some((summary) => summary.name === name) ? 'Another workspace has that name.' : null;
  const create: Prompt = {
    title: 'New workspace',
    label: 'Name',
    initial: freeWorkspaceName(DEFAULT_NAME, all),
    verb: 'Create',
    faultIn: nameIn(all),
    run: createWorkspace,
  };
  const rename: Prompt = {
    title: 'Rename workspace',
    label: 'Name',
    initial: open.name,
    verb: 'Rename',
    faultIn: nameIn(all.filter((summary) => summary !== open)),
    run: renameWorkspace,
  };
  const link: Prompt = {
    title: 'Open a link',
    label: 'Link',
    hint: 'From any copy of Slipway. It is read here, and nothing is fetched.',
    initial: '',
    verb: 'Open',
    run: (text) => void openLink(text),
  };
  return [
    { label: 'New workspace…', icon: Plus, separated: true, onSelect: () => ask(create) },
    { label: 'Open a link…', icon: Link, onSelect: () => ask(link) },
    { label: 'Import a ZIP…', icon: FileUp, onSelect: pickZip },
    { label: 'Rename workspace…', icon: Pencil, separated: true, onSelect: () => ask(rename) },
    { label: 'Duplicate workspace', icon: Copy, onSelect: duplicateWorkspace },
    { label: 'Export workspace as ZIP', icon: FileDown, onSelect: exportOpen },
    { label: 'Delete workspace', icon: Trash2, destructive: true, onSelect: () => void deleteWorkspace(open.key) },
    { label: 'Deleted workspaces…', icon: ArchiveRestore, onSelect: () => openDialog({ name: 'deleted' }) },
  ];
}
