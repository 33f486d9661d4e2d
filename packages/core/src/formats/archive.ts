/** An export is a ZIP of `slipway.json`, `files/` and `baseline/`, so that any tool can get at the YAML. */

import { strToU8, zipSync } from 'fflate';
import { fromUtf8 } from '../base/bytes.ts';
import { freeName } from '../base/names.ts';
import { code } from '../base/words.ts';
import type { Workspace } from '../model/workspace.ts';
import { readFolderSync } from '../workspace/folder.ts';
import { SKIPPED_FOLDERS } from '../workspace/intake.ts';
import { DocumentSchema, readDocument, type WorkspaceDocument, writeDocument } from './document.ts';
import { damaged, failure, type ReadResult } from './failure.ts';
import { listZip, type ZipEntry, ZipError } from './unzip.ts';

type Files = Workspace['files'];

const MANIFEST = 'slipway.json';
/** A fixed date, so that one workspace always gives the same bytes. */
const MODIFIED = '2000-01-01T12:00:00';

export type Imported =
  | { kind: 'workspace'; workspace: WorkspaceDocument }
  /** A ZIP that Slipway did not write. `skipped` counts what was left out, by its reason. */
  | { kind: 'files'; files: Files; skipped: Record<string, number> };

/** A name that unpacks inside its folder on any system. */
function safeName(path: string): string {
  const steps = path.split('/').map((step) => step.replace(/[\p{Cc}\p{Cs}\\:*?"<>|]|^[. ]*$/gu, '_').slice(0, 200));
  return steps
    .join('/')
    .slice(-1000)
    .replace(/^[./]+(?=\/)|^\//, '_');
}

export function exportArchive(workspace: WorkspaceDocument): Uint8Array {
  const entries: Record<string, Uint8Array> = {};
  const taken = new Set<string>();
  /** Adds files to the ZIP, and gives the entry of each in place of its text. */
  const add = (folder: string, files: Files): Files =>
    Object.fromEntries(
      Object.entries(files).map(([path, text]) => {
        const name = freeName(`${folder}/${safeName(path)}`, (one) => taken.has(one.toLowerCase()), '~');
        taken.add(name.toLowerCase());
        entries[name] = strToU8(text);
        return [path, name];
      }),
    );
  const files = add('files', workspace.files);
  const baseline = workspace.baseline && { ...workspace.baseline, files: add('baseline', workspace.baseline.files) };
  const manifest = strToU8(`${writeDocument({ ...workspace, files, baseline }, 2)}\n`);
  return zipSync({ [MANIFEST]: manifest, ...entries }, { mtime: MODIFIED });
}

function reasonToSkip({ name, isLink }: ZipEntry): string | null {
  if (/^\/|^[a-z]:|(?:^|\/)\.\.(?:\/|$)|\p{Cc}/iu.test(name)) return 'unsafe path';
  if (/(?:^|\/)(?:__MACOSX\/|\.DS_Store$)/.test(name)) return 'system file';
  return isLink ? 'symbolic link' : (name.split('/').find((step) => SKIPPED_FOLDERS.includes(step)) ?? null);
}

/** The text files among some entries, by their paths below `folder`. */
function readFiles(entries: readonly ZipEntry[], folder: string): { files: Files; skipped: Record<string, number> } {
  const byPath = new Map<string, ZipEntry>();
  const reasons = entries.flatMap((entry) => {
    const path = entry.name.slice(folder.length);
    const reason = reasonToSkip(entry) ?? (byPath.has(path) ? 'repeated name' : null);
    if (reason === null) byPath.set(path, entry);
    return reason ?? [];
  });
  const fetch = (path: string) => byPath.get(path)?.read() ?? 'unreadable';
  const found = readFolderSync([...byPath.keys()], fetch, { decodeUtf8: fromUtf8 });
  const skipped: Record<string, number> = {};
  for (const reason of [...reasons, ...found.skipped.values()]) skipped[reason] = (skipped[reason] ?? 0) + 1;
  return { files: Object.fromEntries([...found.files].map(([path, { text }]) => [path, text])), skipped };
}

function readExport(entries: readonly ZipEntry[], manifest: ZipEntry): ReadResult<Imported> {
  const listed = readDocument(fromUtf8(manifest.read()), DocumentSchema, 'file');
  if (!listed.ok) return listed;
  const root = manifest.name.slice(0, -MANIFEST.length);
  const byName = new Map(entries.map((entry) => [entry.name, entry]));

  /** The files that the manifest lists, and any that were put beside them by hand. */
  function fill(folder: string, names: Files): Files {
    const texts = Object.entries(names).map(([path, name]) => {
      const entry = byName.get(root + name);
      if (!entry) throw new ZipError(damaged('file', `${code(MANIFEST)} lists ${code(name)}, which is missing`));
      return [path, fromUtf8(entry.read())];
    });
    const known = new Set(Object.values(names).map((name) => root + name));
    const added = entries.filter(({ name }) => name.startsWith(root + folder) && !known.has(name));
    return { ...readFiles(added, root + folder).files, ...Object.fromEntries(texts) };
  }
  const { files, baseline } = listed.value;
  const workspace = {
    ...listed.value,
    files: fill('files/', files),
    baseline: baseline && { ...baseline, files: fill('baseline/', baseline.files) },
  };
  return { ok: true, value: { kind: 'workspace', workspace } };
}

/** The folder that holds everything, as in a ZIP of a repository; empty if there is none. */
function wrapperOf(entries: readonly ZipEntry[]): string {
  const names = entries.filter((entry) => reasonToSkip(entry) === null).map(({ name }) => name);
  const folder = /^[^/]+\//.exec(names[0] ?? '')?.[0] ?? '';
  return names.every((name) => name.startsWith(folder)) ? folder : '';
}

/** Reads an export, also after it was unpacked and packed again, or any other ZIP of text files. */
export function importArchive(zip: Uint8Array): ReadResult<Imported> {
  try {
    const entries = listZip(zip)
      .map((entry) => ({ ...entry, name: entry.name.replaceAll('\\', '/').replace(/^(?:\.\/)+/, '') }))
      .filter(({ name }) => name !== '' && !name.endsWith('/'));
    const wrapper = wrapperOf(entries);
    const manifest = entries.find(({ name }) => name === wrapper + MANIFEST);
    if (manifest) return readExport(entries, manifest);
    const found = readFiles(entries, wrapper);
    if (Object.keys(found.files).length > 0) return { ok: true, value: { kind: 'files', ...found } };
    return failure('file', 'empty', 'holds no text files');
  } catch (error) {
    if (error instanceof ZipError) return error.failure;
    if (error instanceof RangeError) return damaged('file', 'its list of contents is wrong');
    throw error;
  }
}
