import { applyEdits as applyToFiles, type Fix, type TextEdit } from '@slipway/core/view';
import { toast } from '../ui/toastStore.ts';
import { useAnalysis } from './analysis.ts';
import { commit } from './history.ts';
import { openFile, useView } from './view.ts';
import { type Files, textOf, useWorkspace, withTexts } from './workspace.ts';

const revisions = new WeakMap<object, number>();

/** Records the revision of every edit inside a result of the worker. */
export function recordRevision(result: unknown, revision: number): void {
  const pending = [result];
  while (pending.length > 0) {
    const value = pending.pop();
    if (typeof value !== 'object' || value === null) continue;
    if ('file' in value && 'start' in value && 'text' in value) revisions.set(value, revision);
    else for (const child of Object.values(value)) pending.push(child);
  }
}

/** The text of each file that the edits touch, after them. A missing file counts as empty. */
export function editedTexts(files: Files, edits: readonly TextEdit[]): Map<string, string> {
  const edited = applyToFiles(files, edits);
  return new Map(edits.map(({ file }) => [file, textOf(edited, file) ?? '']));
}

export interface ApplyOptions {
  /** What the toast says. Null for no toast, where the control itself shows the result. */
  message?: string | null;
  /** The revision that the offsets belong to. Edits from the worker know theirs; others default to the report's. */
  revision?: number;
}

/** Applies edits as one undo step, creating missing files. False if they belong to another revision. */
export function applyEdits(edits: readonly TextEdit[], { message = null, revision }: ApplyOptions = {}): boolean {
  const workspace = useWorkspace.getState();
  const assumed = revision ?? useAnalysis.getState().revision;
  if (edits.some((edit) => (revisions.get(edit) ?? assumed) !== workspace.revision)) {
    toast('Nothing was changed: the files were edited after this was worked out. Try again.', { tone: 'warning' });
    return false;
  }
  const [first] = edits;
  if (!first) return true;
  const texts = editedTexts(workspace.files, edits);
  commit({ files: withTexts(workspace.files, texts) }, message);
  // The editor shows what changed, and its undo key then reverts it.
  if (!texts.has(useView.getState().activeFile ?? '')) openFile(first.file);
  return true;
}

export function applyFix(fix: Fix): boolean {
  return applyEdits(fix.edits, { message: `Applied: ${fix.title}` });
}
