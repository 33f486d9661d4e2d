/** Relative POSIX paths, as the keys of a workspace's files. The top folder is the empty path. */

/** The folder of a path, with no trailing slash; empty at the top. */
export const folderOf = (path: string): string => path.slice(0, Math.max(0, path.lastIndexOf('/')));

/** Joins a folder and a relative path, and cancels `.` and `..` steps as text. */
export function joinPath(folder: string, relative: string): string {
  const steps: string[] = [];
  for (const step of `${folder}/${relative}`.split('/')) {
    if (step === '..' && steps.length > 0 && steps.at(-1) !== '..') steps.pop();
    else if (step !== '' && step !== '.') steps.push(step);
  }
  return steps.join('/');
}

export const baseName = (path: string): string => path.slice(path.lastIndexOf('/') + 1);

/** Whether `path` is the file `root`, or lies in the folder `root`. */
export const isUnder = (path: string, root: string): boolean =>
  root === '' || path === root || (path.startsWith(root) && path[root.length] === '/');

/** The way from a folder to a path. Both count from the top. */
export function relativePath(folder: string, path: string): string {
  const [from = [], to = []] = [folder, path].map((one) => joinPath('', one).split('/').filter(Boolean));
  const shared = from.findIndex((step, at) => step !== to[at]);
  const common = shared === -1 ? from.length : shared;
  return [...from.slice(common).map(() => '..'), ...to.slice(common)].join('/');
}

/** A deep path by its last three steps, for a sentence. */
export function shortPath(path: string): string {
  const steps = path.split('/');
  return steps.length > 4 ? ['…', ...steps.slice(-3)].join('/') : path;
}
