/** The workspace's memory of the folders that it was read from. */
import { type Disk, type DiskFolder, openFolders, unsavedPaths } from '@slipway/core/view';
import { tidyPath } from '../paths.ts';
import type { Offered, Read } from '../readFiles.ts';
import { newId } from '../review.ts';
import { type Contents, useWorkspace } from '../workspace.ts';
import { keepHandle } from './handles.ts';

const firstStep = (path: string): string => tidyPath(path).split('/')[0] ?? '';

/** The record with these folders as they were just read, in the place of any earlier reading. */
export function recordFolders(offered: readonly Offered[], onDisk: Read['onDisk']): Disk | undefined {
  const { disk } = useWorkspace.getState();
  const names = new Set(Object.keys(onDisk).map(firstStep));
  if (names.size === 0) return disk;
  const folders = [...names].map((name): DiskFolder => {
    const members = offered.filter(({ path, inFolder }) => inFolder && firstStep(path) === name);
    const holdsGit = members.some(({ path }) => path.split('/')[1] === '.git');
    const earlier = disk?.folders.find((folder) => folder.name === name);
    const folder = { name, holdsGit, prefix: holdsGit ? undefined : earlier?.prefix };
    const root = members[0]?.root;
    if (!root) return folder;
    const handle = newId();
    keepHandle(handle, root);
    return { ...folder, handle };
  });
  const others = Object.entries(disk?.files ?? {}).filter(([path]) => !names.has(firstStep(path)));
  return {
    folders: [...(disk?.folders.filter(({ name }) => !names.has(name)) ?? []), ...folders],
    files: { ...Object.fromEntries(others), ...onDisk },
  };
}

/** Changes the record alone. The files stay as they are, so nothing is analysed again. */
export function updateDisk(change: (disk: Disk) => Disk): void {
  const { disk } = useWorkspace.getState();
  if (disk) useWorkspace.setState({ disk: change(disk) });
}

type State = Pick<Contents, 'disk' | 'files'>;

export const foldersWithHandles = ({ disk, files }: State): DiskFolder[] =>
  openFolders(disk, files).filter(({ handle }) => handle);

export const unsavedFolders = ({ disk, files }: State): DiskFolder[] =>
  openFolders(disk, files).filter(({ name }) => disk && unsavedPaths(disk, files, name).length > 0);
