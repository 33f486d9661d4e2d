import type { Blanked } from '../model/blanked.ts';
import type { Note } from '../model/notes.ts';
import type { Area } from '../model/problem.ts';
import type { UnreadPart } from '../model/unread.ts';
import type { Workspace } from '../model/workspace.ts';
import type { Report } from '../report/types.ts';

export type ChangeKind = 'added' | 'removed' | 'changed';

/** A difference in effect. Reformatted, reordered or moved text makes none. */
export interface Change {
  area: Area;
  /** Null for plain files. */
  environment: string | null;
  kind: ChangeKind;
  /** It can cut off what works today: a moved or lost address, a lost label or container, a new error. */
  disruptive: boolean;
  /** One sentence with the subject, the old value and the new. Backticks mark quoted values. */
  summary: string;
  /** Set where a file changed that was not understood. The effect is unknown, and `disruptive` says nothing. */
  unread?: Omit<UnreadPart, 'digest'>;
  /** Unstable: only the studio reads it. */
  detail: { subject: string; marks: Mark[] };
}

/** One value of one row of a preview, before and after. Null where there was, or is, no such value. */
export interface Mark {
  subject: string;
  /** What happened to the row as a whole. */
  kind: ChangeKind;
  /** Such as `address`. */
  what: string;
  before: string | null;
  after: string | null;
}

export interface ReviewSide {
  label: string;
  files: Workspace['files'];
  report: Report;
}

/** What an export is made from. */
export interface ReviewInput {
  before: ReviewSide | null;
  after: ReviewSide;
  notes: readonly Note[];
  /** How many credentials the files hold, whether they were left in, and which differ from the baseline's. */
  secrets: { values: number; kept: boolean; onlySecrets: boolean; changed: Blanked['changed'] };
}
