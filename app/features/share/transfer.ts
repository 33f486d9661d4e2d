/** Workspaces in and out as ZIP files. */
import {
  code,
  exportArchive,
  importArchive,
  LIMITS,
  listOf,
  plural,
  toDocument,
  type WorkspaceDocument,
} from '@slipway/core/view';
import type { Offered } from '../../session/readFiles.ts';
import { manager } from '../../session/storage/library.ts';
import type { WorkingCopy } from '../../session/storage/workingCopy.ts';
import { createWorkspace } from '../../session/storage/workspaces.ts';
import { download } from '../../ui/download.ts';
import { toast } from '../../ui/toastStore.ts';
import { followPreview } from '../previews/follow.ts';
import { refuse } from './announce.ts';
import { withReleases } from './outgoing.ts';
import { receive } from './receive.ts';

export function downloadArchive(workspace: WorkspaceDocument): void {
  const stem = workspace.name
    .toLowerCase()
    .match(/[\p{L}\p{N}]+/gu)
    ?.join('-')
    .slice(0, 80);
  download(`${stem ?? 'design'}.slipway.zip`, new Uint8Array(exportArchive(workspace)), 'application/zip');
}

/** The user's own copy, so nothing is left out. */
export function exportWorkspace(workingCopy: WorkingCopy): void {
  const workspace = toDocument(workingCopy.now);
  downloadArchive(workingCopy === manager.active ? withReleases(workspace) : workspace);
  toast(`Exported ${code(workspace.name)} whole, with any credentials. For a file without them, use Share.`);
}

export async function importZip({ path, open }: Offered): Promise<void> {
  const file = await open().catch(() => null);
  if (file && file.size > LIMITS.archiveBytes) {
    return refuse(
      'file',
      `This file is over ${LIMITS.archiveBytes / 1e6} MB. Unpack it and open the files that you need.`,
    );
  }
  const bytes = await file?.arrayBuffer().catch(() => null);
  if (!bytes) return refuse('file', 'The browser could not read it. Choose it again.');
  const imported = importArchive(new Uint8Array(bytes));
  if (!imported.ok) return refuse('file', imported.message);
  if (imported.value.kind === 'workspace') return receive(imported.value.workspace, 'file');

  const { files, skipped } = imported.value;
  const paths = Object.keys(files);
  const left = Object.entries(skipped).map(([reason, count]) => `${plural(count, 'file')} (${reason})`);
  createWorkspace(path.replace(/\.zip$/i, '') || 'Imported', files);
  toast(
    `Imported ${plural(paths.length, 'file')} as a new workspace.${left.length > 0 ? ` Skipped ${listOf(left, 'and', 9)}.` : ''}`,
  );
  await followPreview(paths);
}
