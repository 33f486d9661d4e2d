import { create } from 'zustand';
import { HINT_MS } from '../../session/analysis.ts';
import { addFiles } from '../../session/files.ts';
import { type Offered, readOffered } from '../../session/readFiles.ts';
import { toast } from '../../ui/toastStore.ts';
import { followPreview } from '../previews/follow.ts';

/** How many batches of files are being read, and whether that has taken long enough to deserve a hint. */
export const useIntake = create<{ reading: number; slow: boolean }>(() => ({ reading: 0, slow: false }));

const count = (change: number): void =>
  useIntake.setState(({ reading }) => ({ reading: reading + change, slow: false }));

/** Shows that something is being taken in for as long as `work` runs. */
export async function whileReading(work: () => Promise<void>): Promise<void> {
  count(1);
  const hint = setTimeout(() => useIntake.setState({ slow: true }), HINT_MS);
  try {
    await work();
  } finally {
    clearTimeout(hint);
    count(-1);
  }
}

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
