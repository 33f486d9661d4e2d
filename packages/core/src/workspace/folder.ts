/** Chooses the files of an opened folder, the same way in the studio, in a ZIP and on the command line. */
import { toBase64 } from '../base/bytes.ts';
import { baseName, folderOf, joinPath } from '../base/paths.ts';
import {
  hasYamlName,
  isBinaryFile,
  isKustomization,
  isMarkdownFile,
  isMeantAsYaml,
  isPackedChart,
  isSourceCode,
  isSupportFile,
  KUSTOMIZATION_NAMES,
} from '../source/file-types.ts';
import { type IgnoreFile, ignoreMatcher } from './gitignore.ts';
import { type Decoded, type DecodeUtf8, decodeFile, decodeWindows1252, SKIPPED_FOLDERS } from './intake.ts';
import { pathsNamedBy, prefixesReadBy } from './references.ts';

export { type IgnoreFile, ignoreMatcher, isKustomization, KUSTOMIZATION_NAMES, pathsNamedBy };

export interface FolderOptions {
  readonly decodeUtf8: DecodeUtf8;
  /** The ignore files of the folders above, and the way from the topmost of those to this folder. */
  readonly above?: { readonly path: string; readonly ignoreFiles: readonly IgnoreFile[] } | undefined;
  /** Told after each batch how many of the likely manifests have been read. */
  readonly onProgress?: (done: number, total: number) => void;
}

export interface FolderContents {
  readonly files: Map<string, Decoded>;
  /** Why each other path was left out, as a word that fits before "file". */
  readonly skipped: Map<string, string>;
}

/** A file's bytes, or the reason why there are none. */
export type Fetched = Uint8Array | string;

/** What editors, merge tools, archivers and an interrupted `--fix` leave behind. */
const BACKUP =
  /(?:\.(?:orig|bak|rej|swp|tmp|slipway-\d+)|~|_(?:BACKUP|BASE|LOCAL|REMOTE)_\d+\.\w+)$|(?:^|\/)\.[#_][^/]*$/;

function reasonByName(path: string): string | undefined {
  if (BACKUP.test(path)) return 'backup';
  if (isBinaryFile(path) && !isPackedChart(path)) return 'binary';
  // Its examples would pass for resources.
  if (isMarkdownFile(path)) return 'Markdown';
  return isSourceCode(path) ? 'source code' : undefined;
}

/** A file with no extension that starts with a key may be a manifest that is not finished. */
const isBareYaml = (path: string, text: string): boolean => !baseName(path).includes('.') && /^\w+: \S/.test(text);

function decode(path: string, bytes: Uint8Array, decodeUtf8: DecodeUtf8): Decoded | null {
  if (isPackedChart(path)) return { text: toBase64(bytes), encoding: 'base64' };
  const decoded = decodeFile(bytes, decodeUtf8);
  // A manifest that is not text stays, so that it gets its error.
  return decoded ?? (/\.ya?ml$/i.test(path) ? { text: decodeWindows1252(bytes), encoding: 'windows-1252' } : null);
}

/** The nearest of `folders` above a path. */
function ownerOf(path: string, folders: ReadonlySet<string>): string | undefined {
  for (let folder = folderOf(path); ; folder = folderOf(folder)) {
    if (folders.has(folder)) return folder;
    if (folder === '') return undefined;
  }
}

/** Picks the paths that the kustomizations and charts among `files` may read, whatever they are called. */
function neededBy(files: ReadonlyMap<string, Decoded>, paths: readonly string[]): string[] {
  const charts = new Set([...files.keys()].filter((path) => baseName(path) === 'Chart.yaml').map(folderOf));
  const named = new Set<string>();
  const prefixes = new Set<string>();
  const helmIgnores: IgnoreFile[] = [];
  for (const [path, { text }] of files) {
    if (isKustomization(path)) {
      for (const target of pathsNamedBy(path, text)) {
        for (const name of ['', ...KUSTOMIZATION_NAMES]) named.add(joinPath(target, name));
      }
      if (text.includes('helmCharts:')) prefixes.add(`${joinPath(folderOf(path), 'charts')}/`);
    }
    const chart = ownerOf(path, charts);
    if (chart === undefined) continue;
    if (baseName(path) === '.helmignore') helmIgnores.push({ folder: folderOf(path), text });
    for (const prefix of prefixesReadBy(chart, text)) prefixes.add(prefix);
  }
  const isHelmIgnored = ignoreMatcher(helmIgnores);
  const starts = [...prefixes];
  return paths.filter((path) => {
    if (named.has(path)) return true;
    if (BACKUP.test(path)) return false;
    const chart = ownerOf(path, charts);
    const inner = chart === undefined ? '' : path.slice(chart === '' ? 0 : chart.length + 1);
    // Dependencies are often ignored by git, and Helm renders every file in `templates/`.
    const isDependency = inner.startsWith('charts/') && (isPackedChart(path) || baseName(path) === 'Chart.yaml');
    const isPart =
      /^(?:templates\/|crds\/|values\.yaml$)/.test(inner) ||
      (inner === baseName(path) && isSupportFile(path) && !inner.includes('.env'));
    return isDependency || isPart || (starts.some((start) => path.startsWith(start)) && !isHelmIgnored(path));
  });
}

/**
 * Reads a folder, given the paths of all its files. It yields the paths whose bytes it needs next, and is resumed
 * with those in the same order, so the caller does the I/O in its own way.
 */
export function* readFolder(
  paths: readonly string[],
  { decodeUtf8, above, onProgress }: FolderOptions,
): Generator<string[], FolderContents, readonly Fetched[]> {
  const files = new Map<string, Decoded>();
  const reasons = new Map<string, string>();
  function* take(wanted: readonly string[], keep: (path: string, text: string) => boolean, tell?: typeof onProgress) {
    // In batches, so that the bytes of what is not kept are soon let go.
    for (let from = 0; from < wanted.length; from += 64) {
      const batch = wanted.slice(from, from + 64);
      const fetched: readonly Fetched[] = yield batch;
      batch.forEach((path, at) => {
        const bytes = fetched[at] ?? 'unreadable';
        const file = typeof bytes === 'string' ? bytes : (decode(path, bytes, decodeUtf8) ?? 'binary');
        if (typeof file !== 'string' && keep(path, file.text)) files.set(path, file);
        else reasons.set(path, typeof file === 'string' ? file : 'unrelated');
      });
      tell?.(from + batch.length, wanted.length);
    }
  }

  const visible = paths.filter((path) => {
    const folder = path.split('/').find((step) => SKIPPED_FOLDERS.includes(step));
    if (folder) reasons.set(path, folder);
    return !folder;
  });
  const ignoreFiles = new Set(visible.filter((path) => baseName(path) === '.gitignore'));
  yield* take([...ignoreFiles], () => true);
  const top = above?.path ?? '';
  const own = [...files].map(([path, { text }]) => ({ folder: joinPath(top, folderOf(path)), text }));
  files.clear();
  // A folder that is opened by name is read, even if git ignores it.
  const outer = above && top !== '' && !ignoreMatcher(above.ignoreFiles)(`${top}/`) ? above.ignoreFiles : [];
  const isIgnored = ignoreMatcher([...outer, ...own]);

  const candidates = visible.filter((path) => {
    if (ignoreFiles.has(path)) return false;
    const reason = reasonByName(path) ?? (isIgnored(joinPath(top, path)) ? 'git-ignored' : undefined);
    // Support files are taken below, where something reads them: a stray `.env` holds only secrets.
    const left = reason ?? (isSupportFile(path) ? 'unrelated' : undefined);
    if (left) reasons.set(path, left);
    return !left;
  });
  yield* take(
    candidates,
    (path, text) => hasYamlName(path) || isMeantAsYaml(path, text) || isBareYaml(path, text),
    onProgress,
  );

  const tried = new Set(ignoreFiles);
  for (;;) {
    const needed = neededBy(
      files,
      visible.filter((path) => !files.has(path) && !tried.has(path)),
    );
    if (needed.length === 0) break;
    for (const path of needed) tried.add(path);
    yield* take(needed, () => true);
  }
  const skipped = paths.flatMap((path) => {
    const reason = !files.has(path) && reasons.get(path);
    return reason ? [[path, reason] as const] : [];
  });
  return { files, skipped: new Map(skipped) };
}

/** For callers whose I/O is synchronous. */
export function readFolderSync(
  paths: readonly string[],
  fetch: (path: string) => Fetched,
  options: FolderOptions,
): FolderContents {
  const reader = readFolder(paths, options);
  let step = reader.next();
  while (!step.done) step = reader.next(step.value.map(fetch));
  return step.value;
}
