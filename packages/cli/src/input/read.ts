import { createReadStream } from 'node:fs';
import { basename, dirname, isAbsolute, join, relative, resolve, sep } from 'node:path';
import { ignoreMatcher, isKustomization, KUSTOMIZATION_NAMES, pathsNamedBy, readFolder } from '@slipway/core/folder';
import { formatCount, groupBy, hasYamlName, listOf, PROJECT_FILE } from '@slipway/core/view';
import type { Flag } from '../command.ts';
import { Failure, reading, reasonOf } from '../failure.ts';
import { progress } from '../progress.ts';
import { tell, tellOnce } from '../terminal.ts';
import { decodeNamed, decodeUtf8, drain, type InputFile, readNamedFile } from './file.ts';
import { DISK, kindIn, type Tree } from './tree.ts';
import { ignoreFilesAbove, listFolder, posixWay } from './walk.ts';

export const EXCLUDE_FLAG: Flag = {
  name: 'exclude',
  value: 'PATTERN',
  help: 'Leaves out what matches, as a line of .gitignore would. Repeat it for each',
};

export interface InputOptions {
  /** Names count from the paths' own folder, wherever the command is run. */
  readonly ownRoot?: boolean;
  /** The folder that names count from. It must hold every path. */
  readonly root?: string;
  readonly exclude?: readonly string[] | undefined;
  readonly tree?: Tree;
  /** Does not count the skipped files on standard error. */
  readonly quiet?: boolean;
}

export interface Input {
  /** The folder that the names count from: the working folder if it holds every PATH, else the nearest that does. */
  readonly root: string;
  /** By relative POSIX path. */
  readonly files: Map<string, InputFile>;
  /** Folders and files that could not be opened, and so may hold more. */
  readonly unreadable: readonly string[];
  /** Why each other path was left out. */
  readonly skipped: ReadonlyMap<string, string>;
  /** The folders that were read because a kustomization names them. */
  readonly bases: readonly string[];
  readonly tree: Tree;
  /** Where to look for the settings, if no PATH holds any. */
  readonly projectFile: string;
}

export function holds(folder: string, path: string): boolean {
  const way = relative(folder, path);
  return way.split(sep)[0] !== '..' && !isAbsolute(way);
}

function rootOf(folders: readonly string[], preferred: string | undefined): string {
  const holdsAll = (root: string): boolean => folders.every((folder) => holds(root, folder));
  if (preferred && holdsAll(preferred)) return preferred;
  let root = folders[0] ?? process.cwd();
  while (!holdsAll(root) && dirname(root) !== root) root = dirname(root);
  return root;
}

/** What has been taken from a tree, and why the rest was not. Both are by absolute path. */
interface Found {
  readonly tree: Tree;
  readonly files: Map<string, InputFile>;
  readonly skipped: Map<string, string>;
}

/** A pattern with a slash counts from the folder that is read, and from the working folder too. */
function excluder(folder: string, patterns: readonly string[]): (path: string) => boolean {
  if (patterns.length === 0) return () => false;
  const text = patterns.map((pattern) => pattern.replace(/^\.\//, '/')).join('\n');
  const matches = ignoreMatcher([{ folder: '', text }]);
  const way = holds(process.cwd(), folder) ? posixWay(process.cwd(), folder) : '';
  const alsoFromHere = way !== '' && !matches(`${way}/`);
  return (path) => matches(path) || (alsoFromHere && matches(`${way}/${path}`));
}

function addFolder(folder: string, exclude: readonly string[], found: Found): void {
  const { tree } = found;
  const listing = listFolder(tree, folder, excluder(folder, exclude));
  function fetch(name: string): Buffer | string {
    const path = join(folder, name);
    try {
      return tree.bytesOf(path);
    } catch (error) {
      if (error instanceof Failure) throw error;
      if (!hasYamlName(name)) return 'unreadable';
      throw new Failure(`cannot read ${path}: ${reasonOf(error)}. If it is not needed, leave it out with --exclude.`);
    }
  }
  const onProgress = (done: number, total: number): void =>
    progress.show(`Reading files: ${formatCount(done)} of ${formatCount(total)}`);
  const reader = readFolder(listing.paths, { decodeUtf8, onProgress, above: ignoreFilesAbove(tree, folder) });
  let step = reader.next();
  for (; !step.done; step = reader.next(step.value.map(fetch)))
    tree.preload?.(step.value.map((name) => join(folder, name)));
  const { files, skipped } = step.value;
  for (const [name, file] of files) found.files.set(join(folder, name), { ...file, path: join(folder, name) });
  for (const [name, reason] of [...skipped, ...listing.skipped]) found.skipped.set(join(folder, name), reason);
}

/** Adds the bases that kustomizations name outside `folders`, so that one overlay can be checked by its path. */
function addBases(folders: string[], exclude: readonly string[], found: Found): void {
  // The loop also visits the files that it adds.
  for (const [path, { text }] of found.files) {
    if (!isKustomization(basename(path))) continue;
    for (const name of pathsNamedBy('', text).filter((named) => named.startsWith('..'))) {
      const base = resolve(dirname(path), name);
      const isBase = KUSTOMIZATION_NAMES.some((own) => kindIn(found.tree, join(base, own)));
      if (!isBase || folders.some((folder) => holds(folder, base))) continue;
      tellOnce(`Also reading ${posixWay(process.cwd(), base) || '.'}, which a kustomization names.`);
      folders.push(base);
      addFolder(base, exclude, found);
    }
  }
}

function tellSkipped(skipped: readonly [path: string, reason: string][]): void {
  const parts = [...groupBy(skipped, ([, reason]) => reason)].map(([reason, { length }]) => `${reason} (${length})`);
  if (parts.length > 0) tell(`Skipped: ${listOf(parts, 'and', parts.length)}.`);
}

export async function readInput(
  paths: readonly string[],
  { ownRoot, root: givenRoot, exclude = [], tree = DISK, quiet }: InputOptions = {},
): Promise<Input> {
  const found: Found = { tree, files: new Map(), skipped: new Map() };
  const piped: [string, InputFile][] = [];
  const folders: string[] = [];
  const parents: string[] = [];
  for (const given of new Set(paths)) {
    const path = resolve(given);
    const kind = given === '-' ? undefined : reading(given, () => tree.kindOf(given));
    if (kind === 'folder') {
      folders.push(path);
      addFolder(path, exclude, found);
    } else if (kind === 'file') {
      parents.push(dirname(path));
      found.files.set(path, readNamedFile(given, tree));
    } else {
      const label = kind ? given : 'standard input';
      const bytes = await drain(kind ? createReadStream(given) : process.stdin, label);
      piped.push([`${kind ? basename(given) : 'stdin'}.yaml`, decodeNamed(label, null, bytes)]);
    }
  }
  const named = folders.length;
  addBases(folders, exclude, found);
  const skipped = [...found.skipped].filter(([path]) => !found.files.has(path));
  if (!quiet) tellSkipped(skipped);

  const root = givenRoot ?? rootOf([...folders, ...parents], ownRoot ? undefined : process.cwd());
  const files = new Map([...found.files].map(([path, file]) => [posixWay(root, path), file]));
  for (const [wanted, file] of piped) {
    let name = wanted;
    while (files.has(name)) name = `_${name}`;
    files.set(name, file);
  }
  const legacy = [...files].flatMap(([name, { encoding, text }]) =>
    encoding === 'windows-1252' && !text.includes('\0') ? name : [],
  );
  if (legacy.length > 0)
    tellOnce(`Read as Latin-1, whose accents kubectl would lose: ${listOf(legacy)}. Save as UTF-8.`);
  const unreadable = skipped.flatMap(([path, reason]) =>
    reason === 'unreadable' || (reason === 'broken link' && hasYamlName(path)) ? posixWay(root, path) : [],
  );
  return {
    root,
    files,
    unreadable,
    skipped: new Map(skipped.map(([path, reason]) => [posixWay(root, path), reason])),
    bases: folders.slice(named).map((folder) => posixWay(root, folder)),
    tree,
    projectFile: PROJECT_FILE,
  };
}

/** For commands that have nothing to say without a file. Empty input is most often a failed step before a pipe. */
export async function requireInput(paths: readonly string[], options?: InputOptions): Promise<Input> {
  if (paths.length === 0) throw new Failure('give a PATH: a file, a folder, or - for standard input.');
  const input = await readInput(paths, options);
  if ([...input.files.values()].some(({ path, text }) => path !== null || text.trim() !== '')) return input;
  throw new Failure(`there is nothing to read in ${listOf(paths.map((p) => (p === '-' ? 'standard input' : p)))}.`);
}

/** A path that the user's shell and editor can open. */
export function shownPath({ root, files }: Input, name: string): string {
  return root === process.cwd() || !files.get(name)?.path ? name : join(root, name);
}
