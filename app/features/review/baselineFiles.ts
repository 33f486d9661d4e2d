import { code, importArchive, LIMITS, plural, type WorkspaceDocument } from '@slipway/core/view';
import { offerFiles, readOffered } from '../../session/readFiles.ts';
import { inThisWorkspace } from '../../session/session.ts';
import { type Files, useWorkspace } from '../../session/workspace.ts';
import { toast } from '../../ui/toastStore.ts';
import { chooseBaseline } from './baseline.ts';

/** A workspace is judged by its own settings. Its notes and its own baseline stay behind. */
export const baselineFromDocument = ({ name, files, settings }: WorkspaceDocument): void =>
  chooseBaseline({ label: name, files, settings });

const refuse = (reason: string): void => toast(`The baseline was not changed. ${reason}`, { tone: 'warning' });

/** Bare files are judged by the present settings, so that only their text makes the difference. */
const baselineFrom = (label: string, files: Files): void =>
  chooseBaseline({ label, files, settings: useWorkspace.getState().settings });

async function fromZip(zip: File): Promise<void> {
  if (zip.size > LIMITS.archiveBytes)
    return refuse(`${code(zip.name)} is too large. Unpack it, and choose its folder.`);
  const [fromDocument, fromFiles] = [inThisWorkspace(baselineFromDocument), inThisWorkspace(baselineFrom)];
  const bytes = await zip.arrayBuffer().catch(() => null);
  if (!bytes) return refuse(`The browser could not read ${code(zip.name)}. Choose it again.`);
  const imported = importArchive(new Uint8Array(bytes));
  if (!imported.ok) refuse(imported.message);
  else if (imported.value.kind === 'workspace') await fromDocument(imported.value.workspace);
  else await fromFiles(zip.name, imported.value.files);
}

export async function baselineFromFiles(chosen: readonly File[]): Promise<void> {
  const [first] = chosen;
  if (!first) return;
  if (chosen.length === 1 && /\.zip$/i.test(first.name)) return fromZip(first);
  const fromFiles = inThisWorkspace(baselineFrom);
  const { files, skipped } = await readOffered(offerFiles(chosen));
  const paths = Object.keys(files);
  if (paths.length === 0) return refuse(skipped);
  const folder = first.webkitRelativePath.split('/')[0];
  await fromFiles(folder || (paths.length === 1 ? paths.join() : plural(paths.length, 'file')), files);
  if (skipped) toast(skipped);
}
