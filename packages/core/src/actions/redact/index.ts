import type { Note } from '../../model/notes.ts';
import type { Workspace } from '../../model/workspace.ts';
import type { Analysis } from '../../report/analysis.ts';
import { placeholderNames } from '../../source/placeholders.ts';
import { applyCuts } from './cuts.ts';
import { findCuts } from './find.ts';
import type { Omission, Redacted, RedactOptions } from './types.ts';

interface Outcome<Kept> {
  kept: Kept;
  leftOut: Omission[];
  variables: string[];
  /** Each line that changed, trimmed, and what it became. */
  lines: [string, string][];
}

function changedLines(before: string, after: string): [string, string][] {
  const lines = after.split('\n');
  return before.split('\n').flatMap((line, at) => (line === lines[at] ? [] : [[line.trim(), lines[at]?.trim() ?? '']]));
}

/** A placeholder that is only part of a value, and that the rest of the files use too, is no secret. */
function secretVariables(removed: readonly string[], files: Workspace['files']): Set<string> {
  const used = new Set(removed.length > 0 ? Object.values(files).flatMap(placeholderNames) : []);
  const isWholeValue = (text: string): boolean => /^["']?\$?\{+[^{}]*\}+["']?$/.test(text);
  return new Set(
    removed.flatMap((text) => placeholderNames(text).filter((name) => isWholeValue(text) || !used.has(name))),
  );
}

function redact<Kept extends Workspace>(workspace: Kept, inBaseline: boolean): Outcome<Kept> {
  const touched = Object.entries(workspace.files).flatMap(([file, text]) => {
    const cuts = findCuts(text);
    return cuts.length > 0 ? [{ file, text, cuts, result: applyCuts(text, cuts) }] : [];
  });
  const files = { ...workspace.files, ...Object.fromEntries(touched.map(({ file, result }) => [file, result])) };
  const removed = touched.flatMap(({ text, cuts }) => cuts.map(({ start, end }) => text.slice(start, end)));
  const secret = secretVariables(removed, files);
  const given = Object.entries(workspace.settings?.variables ?? {});
  const variables = given.flatMap(([name]) => (secret.has(name) ? name : []));
  const settings = {
    ...workspace.settings,
    variables: Object.fromEntries(given.filter(([name]) => !secret.has(name))),
  };
  return {
    kept: { ...workspace, files, ...(variables.length > 0 && { settings }) },
    leftOut: touched.map(({ file, cuts }) => ({
      file,
      inBaseline,
      secrets: [...new Set(cuts.flatMap((cut) => cut.secret ?? []))],
      values: cuts.length,
      byGuess: cuts.some((cut) => cut.byGuess),
    })),
    variables,
    lines: touched.flatMap(({ text, result }) => changedLines(text, result)),
  };
}

function redactQuote(note: Note, lines: ReadonlyMap<string, string>): Note {
  const quote = note.anchor.kind === 'line' ? lines.get(note.anchor.quote.trim()) : undefined;
  return note.anchor.kind === 'line' && quote !== undefined ? { ...note, anchor: { ...note.anchor, quote } } : note;
}

/** Blanks the values of Kubernetes Secrets in all that is about to leave the browser, and says what went. */
export function redactSecrets(analysis: Analysis, options: RedactOptions): Redacted {
  const own = redact(options.workspace ?? analysis.workspace, false);
  const base = options.baseline ? redact(options.baseline, true) : undefined;
  const lines = new Map(own.lines.concat(base?.lines ?? []));
  return {
    workspace: own.kept,
    baseline: base?.kept ?? null,
    notes: (options.notes ?? []).map((note) => redactQuote(note, lines)),
    leftOut: own.leftOut.concat(base?.leftOut ?? []),
    variables: [...new Set(own.variables.concat(base?.variables ?? []))],
  };
}
