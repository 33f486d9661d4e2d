import { Memo } from '../base/memo.ts';
import type { Workspace } from '../model/workspace.ts';
import { applyEdits } from '../source/apply.ts';
import { toTextEdits } from '../source/compile/index.ts';
import { WorkspaceIndex } from '../workspace/index.ts';
import { readWorkspace, type Sources } from '../workspace/read.ts';
import type { Analysis } from './analysis.ts';
import { buildReport, faultIn } from './pipeline.ts';

interface Run {
  readonly sources: Sources;
  readonly analysis: Analysis;
}

function toRun(workspace: Workspace, sources: Sources, memo: Memo, fault?: unknown): Run {
  const index = new WorkspaceIndex(sources);
  const report = buildReport(index, fault === undefined ? [] : [faultIn('the files', fault)]);
  const other = (next: Workspace): Analysis => run(next, sources, memo.trial()).analysis;
  const withChanges: Analysis['withChanges'] = ({ edits = [], settings }) =>
    other({ files: applyEdits(workspace.files, edits), settings: { ...workspace.settings, ...settings } });
  const lower: Analysis['lower'] = (operations) => ({
    ok: true,
    edits: toTextEdits(operations, index.layout),
    notes: [],
  });
  return { sources, analysis: { workspace, index, report, memo, lower, withChanges, other } };
}

function run(workspace: Workspace, previous: Sources | undefined, memo: Memo): Run {
  return memo.run(() => {
    try {
      return toRun(workspace, readWorkspace(workspace, previous), memo);
    } catch (error) {
      return toRun(workspace, readWorkspace({ files: {} }), memo, error);
    }
  });
}

export interface Engine {
  analyze(workspace: Workspace): Analysis;
}

/** Each analysis reuses the work of the one before. */
export function createEngine(): Engine {
  const memo = new Memo();
  let previous: Sources | undefined;
  return {
    analyze(workspace) {
      const { sources, analysis } = run(workspace, previous, memo);
      previous = sources;
      return analysis;
    },
  };
}
