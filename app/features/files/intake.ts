import { addFiles } from '../../session/files.ts';
import { type Offered, readOffered } from '../../session/readFiles.ts';
import { whileReading } from '../../session/reading.ts';
import { toast } from '../../ui/toastStore.ts';
import { followPreview } from '../previews/follow.ts';

/** Adds what the user opened, dropped or pasted, and says what was left out. A lone ZIP becomes a workspace. */
export function takeIn(offered: readonly Offered[] | Promise<readonly Offered[]>): Promise<void> {
  return whileReading(async () => {
    const all = await offered;
    const zip = all.length === 1 ? all.find(({ path, inFolder }) => !inFolder && /\.zip$/i.test(path)) : undefined;
    if (zip) return (await import('../share/transfer.ts')).importZip(zip);
    const { files, skipped } = await readOffered(all);
    const paths = Object.keys(files);
    if (paths.length === 0)
      return toast(`Nothing was added. ${skipped || 'There are no files in it.'}`, { tone: 'warning' });
    addFiles(files, { note: skipped });
    await followPreview(paths);
  });
}
