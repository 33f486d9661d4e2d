import type { Memo } from '../base/memo.ts';
import type { Lowered, Reach, Refusal } from '../model/output.ts';
import type { Settings, Workspace } from '../model/workspace.ts';
import type { RenderedOutput } from '../render/output.ts';
import type { SourceFile } from '../source/file.ts';
import type { Operation } from '../source/operation.ts';
import type { TextEdit } from '../source/span.ts';
import type { WorkspaceIndex } from '../workspace/index.ts';
import type { Report } from './types.ts';

/**
 * A workspace, or one environment of it, and all that is known about that. Queries take this. In an environment,
 * `index` and the spans of `report` are those of the rendered output, while `workspace` and all edits are the user's.
 */
export interface Analysis {
  readonly workspace: Workspace;
  readonly index: WorkspaceIndex;
  readonly report: Report;
  /** Holds its intermediate results. A query runs in it, and so reuses them. */
  readonly memo: Memo;
  /** Set in an environment. Its spans lead to their origins. */
  readonly output?: RenderedOutput;
  /** The files that are deployed. In an environment, each has the path of the file that it mainly comes from. */
  readonly deployed: readonly SourceFile[];
  /** What is deployed, as if it were the user's files. For a trial whose edits will never be made. */
  readonly asDeployed: Analysis;
  /** One environment of the same workspace; for null, or a name that none has, the files that none takes. */
  environment(name: string | null, reach?: Reach): Analysis;
  /** A result with its spans in the workspace's files, and its items marked with the environment. */
  toSource<Result>(result: Result): Result;
  /** Operations on the fields of `index`, as edits of the workspace's files. */
  lower(operations: readonly Operation[]): Lowered | Refusal;
  /** Refuses edits of the workspace's files that would reach further than was asked. */
  admit(edits: readonly TextEdit[]): Lowered | Refusal;
  /** What the analysis would be after some edits, or with some settings replaced. It reuses this one's work. */
  withChanges(changes: { edits?: readonly TextEdit[]; settings?: Settings }): Analysis;
  /** Analyses another workspace, such as a baseline, and reuses this one's work where the files agree. */
  other(workspace: Workspace): Analysis;
}
