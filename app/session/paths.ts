import type { Files } from './workspace.ts';

/** Whether `path` is the file `root`, or lies in the folder `root`. */
export const isWithin = (path: string, root: string): boolean => path === root || path.startsWith(`${root}/`);

export const folderOf = (path: string): string => path.slice(0, path.lastIndexOf('/') + 1);

/** A relative POSIX path, from what a person typed or a browser gave. */
export function tidyPath(typed: string): string {
  return typed
    .split(/[\\/]/)
    .map((step) => step.trim())
    .filter((step) => step !== '' && step !== '.')
    .join('/');
}

/** Why `path` cannot name a new file, or be the new name of the file or folder `from`. Null if it can. */
export function pathFault(path: string, files: Files, from?: string): string | null {
  if (path === '') return 'Give a name, such as `kafka.yaml`.';
  if (path.split('/').includes('..')) return 'A path cannot lead upwards with `..`. Give it from the top folder.';
  const others = Object.keys(files).filter((other) => from === undefined || !isWithin(other, from));
  const taken = others.find((other) => isWithin(other, path) || isWithin(path, other));
  if (taken === undefined) return null;
  if (taken === path) return `\`${path}\` exists already. Choose another name.`;
  return isWithin(taken, path)
    ? `\`${path}\` is a folder already. Choose another name, or a name inside it.`
    : `\`${taken}\` is a file, so it cannot hold others. Choose another folder.`;
}
