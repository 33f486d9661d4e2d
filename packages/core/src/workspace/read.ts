import { byCodeUnit } from '../base/collections.ts';
import { LIMITS } from '../base/limits.ts';
import type { Workspace } from '../model/workspace.ts';
import { readFile, type SourceFile, unreadFile } from '../source/file.ts';
import { isNeverYaml } from '../source/file-types.ts';
import { type ResolvedSettings, resolveSettings, toText } from './settings.ts';

/** A workspace, parsed. */
export interface Sources {
  readonly settings: ResolvedSettings;
  /** In path order. */
  readonly files: ReadonlyMap<string, SourceFile>;
  /** The settings as given, and their variables, to tell whether they have changed. */
  readonly signature: { readonly settings: string; readonly variables: string };
}

/** Past so many characters, memory matters more than speed. */
const FRUGAL_FROM = 2_000_000;

/** Parses a workspace. Files, documents and settings that are as in `previous` keep their identity. */
export function readWorkspace(workspace: Workspace, previous?: Sources): Sources {
  const given = workspace.settings ?? {};
  const signature = { settings: toText(given), variables: toText(given.variables ?? {}) };
  // Two unusable values may have one signature.
  const same = previous?.signature.settings === signature.settings && previous.settings.findings.length === 0;
  const settings = same ? previous.settings : resolveSettings(given);
  const refill = previous?.signature.variables !== signature.variables;

  const files = new Map<string, SourceFile>();
  let room: number = LIMITS.workspaceCharacters;
  for (const path of Object.keys(workspace.files ?? {}).sort(byCodeUnit)) {
    const text = workspace.files[path] ?? '';
    if (typeof text !== 'string') {
      files.set(path, unreadFile(path, '', 'no-string'));
      continue;
    }
    const old = previous?.files.get(path);
    const counted = text.length > LIMITS.fileCharacters || isNeverYaml(path) ? 0 : text.length;
    if (counted > room) {
      files.set(path, unreadFile(path, text, 'workspace-full'));
      continue;
    }
    room -= counted;
    const unchanged = old?.text === text && old.unread !== 'workspace-full' && old.unread !== 'no-string' && !refill;
    // A document that cannot be read lists no placeholders, though one of them may be the cause.
    const reusable = refill ? old?.docs.filter((doc) => doc.placeholders.length === 0 && !doc.fatal) : old?.docs;
    const frugal = LIMITS.workspaceCharacters - room > FRUGAL_FROM;
    files.set(path, unchanged ? old : readFile(path, text, settings.variables, reusable, frugal));
  }
  return { settings, files, signature };
}
