import type { Memo } from '../base/memo.ts';
import type { Refusal } from '../model/output.ts';
import type { Settings, Workspace } from '../model/workspace.ts';
import type { Operation } from '../source/operation.ts';
import type { TextEdit } from '../source/span.ts';
import type { WorkspaceIndex } from '../workspace/index.ts';
import type { Report } from './types.ts';

export interface Lowered {
  readonly ok: true;
  readonly edits: TextEdit[];
  /** What the user should know of where the edits land. */
  readonly notes: readonly string[];
}

/** A workspace and all that is known about it. Queries take this. */
export interface Analysis {
  readonly workspace: Workspace;
  readonly index: WorkspaceIndex;
  readonly report: Report;
  /** Holds its intermediate results. A query runs in it, and so reuses them. */
  readonly memo: Memo;
  /** Operations on the fields of `index`, as edits of the workspace's files. */
  lower(operations: readonly Operation[]): Lowered | Refusal;
  /** What the analysis would be after some edits, or with some settings replaced. It reuses this one's work. */
  withChanges(changes: { edits?: readonly TextEdit[]; settings?: Settings }): Analysis;
  /** Analyses another workspace, such as a baseline, and reuses this one's work where the files agree. */
  other(workspace: Workspace): Analysis;
}
