import { code, listOf } from '@slipway/core/view';
import { recordFolders } from '../../session/disk/record.ts';
import { addFiles, ownContents } from '../../session/files.ts';
import { sayWorkspaceIsGone } from '../../session/history.ts';
import { reviewIfPatch } from '../../session/patches.ts';
import { freePath } from '../../session/paths.ts';
import { type Offered, type Read, readOffered } from '../../session/readFiles.ts';
import { whileReading } from '../../session/reading.ts';
import { keepBoth, type Overlap, recordOpening } from '../../session/reopen.ts';
import { inThisWorkspace } from '../../session/session.ts';
import { dismissNotice, type Notice, notify } from '../../session/storage/notices.ts';
import { keepReplacedFiles, nameAfterFolder } from '../../session/storage/workspaces.ts';
import { textOf } from '../../session/workspace.ts';
import { toast } from '../../ui/toastStore.ts';
import { followPreview } from '../previews/follow.ts';

/** Says what was displaced until the user has seen it. Text that may exist nowhere else is also kept in storage. */
export function reportDisplaced({ displaced, edited }: Omit<Overlap, 'gone'>, inFolder: boolean): void {
  // Files in a folder change on disk all the time. A lone file of the same name may well be another file.
  const paths = edited.length > 0 || inFolder ? edited : Object.keys(displaced);
  dismissNotice('replaced');
  if (paths.length === 0) return;
  const mine = Object.fromEntries(paths.map((path) => [path, textOf(displaced, path) ?? '']));
  const names = listOf(paths.map(code), 'and', 4);
  const run = (): void => {
    dismissNotice('replaced');
    keepBoth(mine);
  };
  const notice = { topic: 'replaced', actions: [{ label: 'Keep both', run }] } satisfies Partial<Notice>;
  if (edited.length === 0) {
    notify({ ...notice, tone: 'info', title: 'The name was taken.', message: `What you opened replaced ${names}.` });
    return;
  }
  void keepReplacedFiles(mine);
  const message = `What you opened replaced or removed ${names}. The earlier text is kept under “Deleted workspaces” in the workspace menu.`;
  notify({ ...notice, tone: 'warning', title: 'Edits that you made here may have been replaced.', message });
}

async function addOpened(offered: readonly Offered[], { files, skipped, onDisk }: Read): Promise<void> {
  if (!offered.some(({ inFolder }) => inFolder) && reviewIfPatch(files)) return;
  const overlap = recordOpening(offered, files);
  addFiles(files, { note: skipped, fromDisk: { ...overlap, disk: recordFolders(offered, onDisk) } });
  reportDisplaced(
    overlap,
    offered.some(({ inFolder }) => inFolder),
  );
  nameAfterFolder(Object.keys(ownContents().files));
  await followPreview(Object.keys(files));
}

/** Adds what the user opened, dropped or pasted, and says what was left out. A lone ZIP becomes a workspace. */
export function takeIn(offered: readonly Offered[] | Promise<readonly Offered[]>): Promise<void> {
  const add = inThisWorkspace(addOpened, sayWorkspaceIsGone);
  return whileReading(async () => {
    const all = await offered;
    const zip = all.length === 1 ? all.find(({ path, inFolder }) => !inFolder && /\.zip$/i.test(path)) : undefined;
    if (zip) return (await import('../share/transfer.ts')).importZip(zip);
    const read = await readOffered(all);
    if (Object.keys(read.files).length > 0) return add(all, read);
    toast(`Nothing was added. ${read.skipped || 'There are no files in it.'}`, { tone: 'warning' });
  });
}

/** Makes a new file of pasted text. It never replaces one of the user's own. */
export function pasteAsFile(text: string): void {
  if (text.trim() === '' || reviewIfPatch({ 'the patch': text })) return;
  const path = freePath('pasted.yaml', Object.keys(ownContents().files));
  addFiles({ [path]: text });
  void followPreview([path]);
}
