/** Taking in what changed on disk, while keeping what was changed here. */
import { code, diskFileAt, plural, withDiskFiles } from '@slipway/core/view';
import { toast } from '../../ui/toastStore.ts';
import { commit } from '../history.ts';
import { foldersOf, tidyPath } from '../paths.ts';
import type { Offered, Read } from '../readFiles.ts';
import { type Files, textOf, useWorkspace, withTexts } from '../workspace.ts';

/** Gives the text that was edited here and has made way, since its file changed on disk too. */
export function mergeFromDisk(folder: string, offered: readonly Offered[], { onDisk }: Read): Files {
  const { files, disk } = useWorkspace.getState();
  if (!disk) return {};
  const listed = new Set(offered.flatMap(({ path }) => [tidyPath(path), `${tidyPath(path)}/`]));
  // A file that was skipped this time is still on disk, and stays as it is.
  const isSkipped = (path: string): boolean => !onDisk[path] && [path, ...foldersOf(path)].some((it) => listed.has(it));
  const paths = Object.keys({ ...disk.files, ...onDisk }).filter(
    (path) => path.startsWith(`${folder}/`) && !isSkipped(path),
  );
  const incoming = paths.filter((path) =>
    [diskFileAt(disk, path)?.text, textOf(files, path)].every((text) => text !== onDisk[path]?.text),
  );
  const recorded = withDiskFiles(
    disk,
    paths.map((path) => [path, onDisk[path]]),
  );
  if (incoming.length === 0) {
    useWorkspace.setState({ disk: recorded });
    toast(`There is nothing new in ${code(folder)}.`);
    return {};
  }
  const texts = incoming.map((path) => [path, onDisk[path]?.text] as const);
  const message = `Reloaded ${plural(incoming.length, 'file')} that changed in ${code(folder)}.`;
  commit({ files: withTexts(files, texts), disk: recorded }, message, { replaces: true, fromDisk: true });
  const displaced = incoming.flatMap((path) => {
    const text = textOf(files, path);
    return text === undefined || text === diskFileAt(disk, path)?.text ? [] : [[path, text] as const];
  });
  return Object.fromEntries(displaced);
}
