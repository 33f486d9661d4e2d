import { redactSecrets } from '../actions/redact/index.ts';
import type { Note } from '../model/notes.ts';
import type { Baseline, Workspace } from '../model/workspace.ts';
import type { Analysis } from '../report/analysis.ts';
import type { Report } from '../report/types.ts';
import type { ReviewInput } from './types.ts';

/** The report of another workspace, such as a baseline. */
export const reportOf = (analysis: Analysis, { workspace }: { workspace: Workspace }): Report =>
  analysis.other(workspace).report;

export interface ReviewOptions {
  /** Null where there are only notes. */
  baseline: Baseline | null;
  /** Names the files under review. */
  label: string;
  notes?: readonly Note[];
  /** Leaves credentials in. */
  keepSecrets?: boolean;
}

/**
 * All that `reviewMarkdown` and `reviewHtml` need. A problem may quote a value, so the files are analysed again
 * once the credentials are out of them.
 */
export function prepareReview(analysis: Analysis, options: ReviewOptions): ReviewInput {
  const { baseline, label, notes = [], keepSecrets = false } = options;
  const redacted = redactSecrets(analysis, { baseline: baseline ?? undefined, notes });
  const secretValues = redacted.leftOut.reduce((sum, { values }) => sum + values, redacted.variables.length);
  const shown = keepSecrets || secretValues === 0 ? { workspace: analysis.workspace, baseline } : redacted;
  const reportFor = (workspace: Workspace): Report =>
    workspace === analysis.workspace ? analysis.report : analysis.other(workspace).report;
  const side = (workspace: Workspace, original: Workspace, name: string): ReviewInput['after'] => {
    const report = reportFor(workspace);
    // Two blanked values look alike, so only the original texts show whether an unread file changed.
    const { unread, unusedSupport } = (workspace === original ? report : reportFor(original)).detail;
    return {
      label: name,
      files: workspace.files,
      report: { ...report, detail: { ...report.detail, unread, unusedSupport } },
    };
  };
  return {
    before: shown.baseline && baseline && side(shown.baseline, baseline, shown.baseline.label),
    after: side(shown.workspace, analysis.workspace, label),
    notes: keepSecrets ? notes : redacted.notes,
    secrets: { values: secretValues, kept: keepSecrets, onlySecrets: redacted.onlySecrets, changed: redacted.changed },
  };
}
