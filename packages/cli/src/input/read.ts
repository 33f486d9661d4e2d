import { createReadStream, readFileSync, statSync } from 'node:fs';
import { basename, dirname, isAbsolute, join, relative, resolve, sep } from 'node:path';
import type { Readable } from 'node:stream';
import { type Decoded, decodeFile, LIMITS, listOf } from '@slipway/core/view';
import { Failure, reading, unreadable } from '../failure.ts';
import { tell } from '../terminal.ts';
import { countSkip, filesUnder, type Skipped } from './walk.ts';

export interface InputFile extends Decoded {
  /** Where it is on disk. Null for standard input and pipes. */
  readonly path: string | null;
  readonly bytes: Buffer;
}

export interface Input {
  /** The folder that the names count from: the working folder if it holds every PATH, else the nearest that does. */
  readonly root: string;
  /** By relative POSIX path. */
  readonly files: Map<string, InputFile>;
}

/** So many bytes hold more characters than a file may have, in any encoding. The core then reports the limit. */
const MAX_BYTES = LIMITS.fileCharacters * 3 + 6;

async function drain(stream: Readable, name: string): Promise<Buffer> {
  const chunks: Buffer[] = [];
  let size = 0;
  try {
    for await (const chunk of stream) {
      size += chunk.length;
      chunks.push(chunk);
      if (size > MAX_BYTES) break;
    }
  } catch (error) {
    throw unreadable(name, error);
  }
  return Buffer.concat(chunks);
}

async function bytesOf(path: string): Promise<Buffer> {
  const small = reading(path, () => (statSync(path).size <= MAX_BYTES ? readFileSync(path) : null));
  return small ?? drain(createReadStream(path), path);
}

/** A byte order mark stays in the text, so that a fixed file keeps it. */
const utf8 = new TextDecoder('utf-8', { ignoreBOM: true });

function decoded(path: string | null, bytes: Buffer): InputFile | null {
  const file = decodeFile(bytes, (all) => utf8.decode(all));
  return file && { ...file, path, bytes };
}

function named(name: string, path: string | null, bytes: Buffer): InputFile {
  const file = decoded(path, bytes);
  if (file) return file;
  throw new Failure(`cannot read ${name}: it is not text. Save it as UTF-8 or UTF-16.`);
}

export const readNamedFile = async (path: string): Promise<InputFile> =>
  named(path, resolve(path), await bytesOf(path));

function holds(folder: string, path: string): boolean {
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

function tellSkipped(skipped: Skipped): void {
  const parts = [...skipped].map(([reason, count]) => `${reason} (${count})`);
  if (parts.length > 0) tell(`Skipped: ${listOf(parts)}.`);
}

/** With `ownRoot`, names count from the paths' own folder, wherever the command is run. */
export async function readInput(paths: readonly string[], { ownRoot = false } = {}): Promise<Input> {
  const onDisk = new Map<string, InputFile>();
  const piped: [string, InputFile][] = [];
  const folders: string[] = [];
  const skipped: Skipped = new Map();
  for (const given of new Set(paths)) {
    const path = resolve(given);
    const stats = given === '-' ? undefined : reading(given, () => statSync(given));
    if (stats?.isDirectory()) {
      folders.push(path);
      for (const member of filesUnder(path, skipped)) {
        const file = decoded(member, await bytesOf(member));
        if (file) onDisk.set(member, file);
        else countSkip(skipped, 'binary');
      }
    } else if (stats?.isFile()) {
      folders.push(dirname(path));
      onDisk.set(path, await readNamedFile(given));
    } else {
      const label = stats ? given : 'standard input';
      const bytes = await drain(stats ? createReadStream(given) : process.stdin, label);
      piped.push([`${stats ? basename(given) : 'stdin'}.yaml`, named(label, null, bytes)]);
    }
  }
  tellSkipped(skipped);

  const root = rootOf(folders, ownRoot ? undefined : process.cwd());
  const files = new Map([...onDisk].map(([path, file]) => [relative(root, path).split(sep).join('/'), file]));
  for (const [wanted, file] of piped) {
    let name = wanted;
    while (files.has(name)) name = `_${name}`;
    files.set(name, file);
  }
  return { root, files };
}

/** For commands that have nothing to say without a file. Empty input is most often a failed step before a pipe. */
export async function requireInput(paths: readonly string[]): Promise<Input> {
  if (paths.length === 0) throw new Failure('give a PATH: a file, a folder, or - for standard input.');
  const input = await readInput(paths);
  if ([...input.files.values()].some(({ path, text }) => path !== null || text.trim() !== '')) return input;
  throw new Failure(`there is nothing to read in ${listOf(paths.map((p) => (p === '-' ? 'standard input' : p)))}.`);
}

/** A path that the user's shell and editor can open. */
export function shownPath({ root, files }: Input, name: string): string {
  return root === process.cwd() || !files.get(name)?.path ? name : join(root, name);
}
