/** The changes that one tab has made to a saved workspace, in a form that can be laid over another tab's. */

import * as v from 'valibot';
import { hashText } from '../base/hash.ts';
import { mergeNotes } from '../model/notes.ts';
import { readDocument, type Saved, SavedSchema } from './document.ts';
import type { ReadResult } from './failure.ts';

export interface Patch {
  /** The keys that changed, other than `files`. */
  set: Partial<Omit<Saved, 'files'>>;
  /** The files that changed, with null for one that was deleted. */
  files: [path: string, text: string | null][];
  /** For each changed part that two tabs could disagree on, digests of the values that it may replace. */
  replaces: [part: string, digests: string[]][];
}

/** Of the other keys, notes merge, and the rest are cheap enough for the later change to win. */
const GUARDED = ['settings', 'baseline'] as const;

export const digest = (value: unknown): string =>
  hashText(typeof value === 'string' ? value : `\0${JSON.stringify(value)}`);

const textOf = ({ files }: Saved, path: string): string | null =>
  Object.hasOwn(files, path) ? (files[path] ?? null) : null;

/**
 * What turns any of `bases` into `now`. There are two bases while a write is under way, since it may or may not land.
 * A `whole` patch also holds what has not changed, so it needs nothing to be laid over.
 */
export function patchBetween(bases: readonly Saved[], now: Saved, whole = bases.length === 0): Patch {
  const { files: _files, ...rest } = now;
  const set = Object.fromEntries(
    Object.entries(rest).filter(([key, value]) => whole || bases.some((base) => base[key as keyof Saved] !== value)),
  );
  const paths = [...new Set([now, ...bases].flatMap(({ files }) => Object.keys(files)))].filter(
    (path) => whole || bases.some((base) => textOf(base, path) !== textOf(now, path)),
  );
  const guard = (part: string, valueIn: (base: Saved) => unknown): Patch['replaces'][number] => [
    part,
    bases.map((base) => digest(valueIn(base))),
  ];
  return {
    set,
    files: paths.map((path) => [path, textOf(now, path)]),
    replaces: [
      ...GUARDED.filter((key) => key in set).map((key) => guard(key, (base) => base[key])),
      ...paths.map((path) => guard(`files/${path}`, (base) => textOf(base, path))),
    ],
  };
}

/** Lays a patch over a workspace. With `conflict`, the result lacks a change that `saved` has, so both must be kept. */
export function applyPatch(saved: Saved, patch: Patch): { saved: Saved; conflict: boolean } {
  const files = new Map(Object.entries(saved.files));
  for (const [path, text] of patch.files) {
    if (text === null) files.delete(path);
    else files.set(path, text);
  }
  const result: Saved = {
    ...saved,
    ...patch.set,
    files: patch.files.length > 0 ? Object.fromEntries(files) : saved.files,
    notes: patch.set.notes ? mergeNotes(saved.notes, patch.set.notes) : saved.notes,
  };
  const digestIn = (version: Saved, part: string): string => {
    const key = GUARDED.find((name) => name === part);
    return digest(key ? version[key] : textOf(version, part.slice('files/'.length)));
  };
  const conflict = patch.replaces.some(
    ([part, digests]) => ![...digests, digestIn(result, part)].includes(digestIn(saved, part)),
  );
  return { saved: result, conflict };
}

/** What a tab had not saved when it closed, by the key of each workspace. */
export interface Journal {
  patches: [key: string, patch: Patch][];
}

const JournalSchema = v.object({
  patches: v.array(
    v.tuple([
      v.string(),
      v.object({
        set: v.partial(v.omit(SavedSchema, ['files'])),
        files: v.array(v.tuple([v.string(), v.nullable(v.string())])),
        replaces: v.array(v.tuple([v.string(), v.array(v.string())])),
      }),
    ]),
  ),
});

export const readJournal = (json: string): ReadResult<Journal> => readDocument(json, JournalSchema, 'saved workspace');
