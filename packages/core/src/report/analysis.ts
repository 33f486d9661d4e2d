import type { Settings, Workspace } from '../model/workspace.ts';
import type { TextEdit } from '../source/span.ts';
import type { WorkspaceIndex } from '../workspace/index.ts';
import type { Report } from './types.ts';

/** A workspace and all that is known about it. Queries take this. */
export interface Analysis {
  readonly workspace: Workspace;
  readonly index: WorkspaceIndex;
  readonly report: Report;
  /** What the analysis would be after some edits, or with some settings replaced. It reuses this one's work. */
  withChanges(changes: { edits?: readonly TextEdit[]; settings?: Settings }): Analysis;
  /** Analyses another workspace, such as a baseline, and reuses this one's work where the files agree. */
  other(workspace: Workspace): Analysis;
}
