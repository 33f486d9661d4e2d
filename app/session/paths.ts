import { code, folderOf, freeFileName, isUnder } from '@slipway/core/view';
import type { Files } from './workspace.ts';

/** The folders that hold a path, innermost first. Each ends in a slash, which tells it from a file of the same name. */
export function foldersOf(path: string): string[] {
  const folder = folderOf(path);
  return folder === '' ? [] : [`${folder}/`, ...foldersOf(folder)];
}

export const withoutSlash = (path: string): string => path.replace(/\/$/, '');

/** The file of this name if there is one, else the files in that folder. A closing slash always means the folder. */
export function pathsAt(files: Files, target: string): string[] {
  if (Object.hasOwn(files, target)) return [target];
  return Object.keys(files).filter((path) => path.startsWith(`${withoutSlash(target)}/`));
}

/** `path`, or the first of `path-2`, `path-3`… that names no file and no folder. */
export function freePath(path: string, taken: Iterable<string>): string {
  const others = [...taken];
  return freeFileName(path, (candidate) => others.some((other) => isUnder(other, candidate)));
}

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
  if (from !== undefined && path === withoutSlash(from)) return null;
  const moving = new Set(from === undefined ? [] : pathsAt(files, from));
  const others = Object.keys(files).filter((other) => !moving.has(other));
  const taken = others.find((other) => isUnder(other, path) || isUnder(path, other));
  if (taken === undefined) return null;
  if (taken === path) return `${code(path)} exists already. Choose another name.`;
  return isUnder(taken, path)
    ? `${code(path)} is a folder already. Choose another name, or a name inside it.`
    : `${code(taken)} is a file, so it cannot hold others. Choose another folder.`;
}
