import type { Edits } from '../source/edit.ts';
import { Field } from '../source/field.ts';
import type { Span } from '../source/span.ts';
import type { Area, Blocked, DocumentFix, Finding, Severity } from './problem.ts';
import type { Settings } from './workspace.ts';

/** One file's text, or several files. */
export type Sample = string | Readonly<Record<string, string>>;

export interface RuleEntry {
  /** Stable, in kebab case. */
  readonly code: string;
  readonly area: Area;
  /** The usual one. A finding may differ, since severity follows the release. */
  readonly severity: Severity;
  readonly title: string;
  /** What goes wrong, and the way out, in a sentence or three. */
  readonly explanation: string;
  /** What its errors keep from being made. The cluster that they lie in lists them in `detail.blockedBy`. */
  readonly blocks?: Blocked;
  /** Its bad example gets a fix. The shared test holds the rule to this, either way. */
  readonly fixable?: true;
  /**
   * Shown in the reference, and tested: `bad` raises the code, each fix clears it, and `good` does not raise it.
   * Null only where no short text can raise it.
   */
  readonly example: { readonly bad: Sample; readonly good: Sample; readonly settings?: Settings } | null;
}

export interface FindingOptions {
  readonly severity?: Severity;
  /** Where that differs from the rule's. Null: nothing, as for a component that is made after the others. */
  readonly blocks?: Blocked | null;
  /** Those that could not be made are left out. */
  readonly fixes?: readonly (DocumentFix | undefined)[];
  /** A narrower place than the field's own span, such as its key. */
  readonly span?: Span;
  /** What it is about, where the field does not say so. It must not depend on files, lines or order. */
  readonly about?: string;
}

/** Its texts are left out, since the studio's worker loads them only for the catalog. */
export interface Rule extends Omit<RuleEntry, 'title' | 'explanation' | 'example'> {
  /** `where` is null only when no file is the cause. */
  at(where: Field | Span | null, message: string, options?: FindingOptions): Finding;
}

export function defineRule(entry: RuleEntry): Rule {
  return {
    ...entry,
    at: (where, message, options = {}) => ({
      area: entry.area,
      code: entry.code,
      severity: options.severity ?? entry.severity,
      message,
      span: options.span ?? (where instanceof Field ? where.span : where),
      about: options.about ?? (where instanceof Field ? where.identity : ''),
      blocks: options.blocks === null ? undefined : (options.blocks ?? entry.blocks),
      fixes: options.fixes?.filter((fix) => fix !== undefined) ?? [],
    }),
  };
}

const repair = (title: string, safe: boolean, edits: Edits): DocumentFix | undefined =>
  edits?.length ? { title, safe, edits } : undefined;

/** A fix that keeps the author's meaning, so that "fix all" may apply it. */
export const safeFix = (title: string, edits: Edits): DocumentFix | undefined => repair(title, true, edits);

/** A fix that the author must choose, since it guesses or changes what the files mean. */
export const suggestion = (title: string, edits: Edits): DocumentFix | undefined => repair(title, false, edits);
