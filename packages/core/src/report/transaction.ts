import { type Lowered, type Refusal, type Rewrite, refuse } from '../model/output.ts';
import { applyEdits, editsBetween } from '../source/apply.ts';
import type { Edits } from '../source/edit.ts';
import type { TextEdit } from '../source/span.ts';
import type { Analysis } from './analysis.ts';

export const NOT_EDITABLE: Refusal = refuse(
  'Part of what must change is written through an alias, a merge or a placeholder. Write it out, or make the change by hand.',
);

/** Ends a transaction, with a reason for the user. */
export class Refused extends Error {
  sharedWith?: string[];
}

/** A change in several steps. Each sees the workspace as the one before left it, so steps may touch the same lines. */
export class Transaction {
  readonly notes: string[] = [];
  private readonly sharedWith = new Set<string>();
  private readonly start: Analysis;
  private latest: Analysis;
  private files: Record<string, string>;

  constructor(analysis: Analysis) {
    this.start = analysis;
    this.latest = analysis;
    this.files = analysis.workspace.files;
  }

  /** Of the workspace as it is now. It is worked out when it is asked for, so the last step costs none. */
  get analysis(): Analysis {
    const { workspace } = this.latest;
    if (workspace.files !== this.files) this.latest = this.latest.other({ ...workspace, files: this.files });
    return this.latest;
  }

  /** All steps so far, against the files as they were at the start. */
  get edits(): TextEdit[] {
    return editsBetween(this.start.workspace.files, this.files);
  }

  /** Makes operations on the fields of `analysis`. Throws `Refused`, and changes nothing, if they cannot be made. */
  edit(operations: Edits, reason: string = NOT_EDITABLE.reason): void {
    if (!operations) throw new Refused(reason);
    this.take(this.analysis.lower(operations));
  }

  /** Makes edits of the workspace's files, such as those of a problem's fix. */
  apply(edits: readonly TextEdit[]): void {
    this.take(this.latest.admit(edits));
  }

  private take(step: Lowered | Refusal): void {
    if (!step.ok) throw Object.assign(new Refused(step.reason), { sharedWith: step.sharedWith });
    this.notes.push(...step.notes);
    for (const name of step.sharedWith ?? []) this.sharedWith.add(name);
    if (step.edits.length > 0) this.files = applyEdits(this.files, step.edits);
  }

  toRewrite(title: string): Rewrite {
    return {
      ok: true,
      title,
      edits: this.edits,
      notes: [...new Set(this.notes)],
      ...(this.sharedWith.size > 0 && { sharedWith: [...this.sharedWith] }),
    };
  }
}

/** Runs steps that may throw `Refused`. */
export function refusing<Result>(steps: () => Result): Result | Refusal {
  try {
    return steps();
  } catch (error) {
    if (error instanceof Refused)
      return { ...refuse(error.message), ...(error.sharedWith && { sharedWith: error.sharedWith }) };
    throw error;
  }
}

/** A rewrite of one step. */
export function rewriteOf(
  analysis: Analysis,
  operations: Edits,
  { title, notes }: Pick<Rewrite, 'title' | 'notes'>,
): Rewrite | Refusal {
  const lowered = operations ? analysis.lower(operations) : NOT_EDITABLE;
  return lowered.ok ? { ...lowered, title, notes: [...notes, ...lowered.notes] } : lowered;
}
