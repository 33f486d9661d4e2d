/** The files of a chart, wherever they stand: in the workspace, or in an archive. */

import { LIMITS } from '../../../base/limits.ts';
import { memoize } from '../../../base/memo.ts';
import { folderOf, joinPath } from '../../../base/paths.ts';
import type { SourceFile } from '../../../source/file.ts';
import type { Span } from '../../../source/span.ts';
import { startOf } from '../../../source/span.ts';
import type { FileTree } from '../../file-tree.ts';
import { spanIn } from '../../source-map.ts';
import type { Origin } from '../../types.ts';
import { globMatcher } from './glob.ts';

export interface ChartFile {
  readonly source: SourceFile;
  /** The workspace's archive that holds it. Nothing inside one can be selected or edited. */
  readonly archive?: string | undefined;
}

export interface Folder {
  /** In the workspace. Inside an archive, it goes on from the archive's path. */
  readonly path: string;
  readonly archive?: string | undefined;
  /** Relative to it. */
  readonly names: readonly string[];
  /** Only what is read makes the release render again when it changes. */
  read(name: string): ChartFile | undefined;
}

export const spanOf = ({ source, archive }: ChartFile, start = 0, end = 0): Span =>
  archive === undefined ? spanIn(source, start, end) : startOf(archive);

export const packedOrigin = (how: Origin['how'], path: string, archive: string): Origin => ({
  how,
  span: startOf(archive),
  label: `\`${path.slice(archive.length + 1)}\` in the packed chart`,
});

/** The origin of a range of a file that is copied as it is. */
export const verbatimOrigin = (file: ChartFile, start: number, end: number): Origin =>
  file.archive === undefined
    ? { how: 'literal', span: spanOf(file, start, end), verbatim: true }
    : packedOrigin('literal', file.source.path, file.archive);

/** `names` are those of the parent that start with `prefix`. */
export const subfolder = (parent: Folder, prefix: string, names: readonly string[]): Folder => ({
  path: joinPath(parent.path, prefix),
  archive: parent.archive,
  names: names.map((name) => name.slice(prefix.length)),
  read: (name) => parent.read(prefix + name),
});

type IgnoreRule = (path: string, isFolder: boolean) => boolean;

/** Unlike git, Helm takes `!pattern` to leave out all that does not match. */
function ignoreRule(line: string): IgnoreRule {
  const pattern = line.replace(/^!/, '').replace(/\/$/, '');
  const matches = globMatcher(pattern.replace(/^\//, ''), 'shell');
  return (path, isFolder) => {
    const subject = pattern.includes('/') ? path : path.slice(path.lastIndexOf('/') + 1);
    return ((isFolder || !line.endsWith('/')) && matches(subject)) !== line.startsWith('!');
  };
}

const MAX_RULES = 500;

const keptNames = memoize((_chart: SourceFile, ignore: string, paths: readonly string[], folder: string): string[] => {
  const lines = ignore.split('\n').map((line) => line.trim());
  const rules = ['templates/.?*', ...lines.filter((line) => line && !line.startsWith('#'))]
    .slice(0, MAX_RULES)
    .map(ignoreRule);
  const folders = new Map<string, boolean>([['', false]]);
  const isIgnored = (path: string, isFolder: boolean): boolean => {
    const known = isFolder ? folders.get(path) : undefined;
    const ignored = known ?? (isIgnored(folderOf(path), true) || rules.some((rule) => rule(path, isFolder)));
    if (isFolder) folders.set(path, ignored);
    return ignored;
  };
  const names = paths
    .filter(({ length }) => length <= LIMITS.pathCharacters)
    .map((path) => (folder ? path.slice(folder.length + 1) : path));
  return names.filter((name) => !isIgnored(name, false));
});

/** A chart's folder in the workspace, less what its `.helmignore` leaves out. */
export function workspaceFolder(tree: FileTree, path: string): Folder {
  const prefix = path && `${path}/`;
  const chart = tree.file(`${prefix}Chart.yaml`);
  const names = chart
    ? keptNames(chart, tree.file(`${prefix}.helmignore`)?.text ?? '', tree.pathsUnder(path), path)
    : [];
  const kept = new Set(names);
  const read = (name: string): ChartFile | undefined => {
    const source = kept.has(name) ? tree.file(prefix + name) : undefined;
    return source && { source };
  };
  return { path, names, read };
}
