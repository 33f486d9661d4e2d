import type { Blanked } from '../model/blanked.ts';
import type { ChangeKind, Consequence } from '../model/consequence.ts';
import type { DeployedResource } from '../model/deployed.ts';
import type { Note } from '../model/notes.ts';
import type { Area } from '../model/problem.ts';
import type { UnreadPart } from '../model/unread.ts';
import type { Workspace } from '../model/workspace.ts';
import type { Report } from '../report/types.ts';

export type { ChangeKind, Consequence };

/** The line that makes a change. What is removed has it on the side `before`. */
export interface ChangeSource {
  file: string;
  line: number;
  side: 'before' | 'after';
}

export type ResourceRef = Pick<DeployedResource, 'environment' | 'file' | 'kind' | 'namespace' | 'name'>;

/** One resource on each side. Null where that side lacks it. */
export interface ResourceSides {
  before: ResourceRef | null;
  after: ResourceRef | null;
}

/** A difference in effect. Reformatted, reordered or moved text makes none. */
export interface Change {
  /** `resource` for a field, or a whole resource. */
  area: Area | 'access' | 'resource';
  /** Null for plain files, and for a change that several environments share. */
  environment: string | null;
  /** Every environment that the change reaches. */
  environments: string[];
  kind: ChangeKind;
  consequence: Consequence;
  /** It loses data, cuts off what works today, or will not be carried out. A rolling restart alone is not. */
  disruptive: boolean;
  /** One sentence with the subject, the old value and the new. Backticks mark quoted values. */
  summary: string;
  /** The way round, where there is one. */
  remedy: string | null;
  source: ChangeSource | null;
  /** Set where a file changed that was not understood. The effect is unknown, and `disruptive` says nothing. */
  unread?: Omit<UnreadPart, 'digest'>;
  /** Unstable: only the studio reads it. */
  detail: { subject: string; marks: Mark[]; resources: ResourceSides[] };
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
  /** What else a reader must know, such as files that were not read. */
  remarks?: readonly string[];
  /** Opens the review in the studio. The address is null where the files are too large for a link. */
  link?: { address: string | null } | undefined;
  /** How many credentials the files hold, whether they were left in, and which differ from the baseline's. */
  secrets: { values: number; kept: boolean; onlySecrets: boolean; changed: Blanked['changed'] };
}
