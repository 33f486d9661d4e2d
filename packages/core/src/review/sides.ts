import { redactSecrets } from '../actions/redact/index.ts';
import { groupBy } from '../base/collections.ts';
import type { DeployedResource } from '../model/deployed.ts';
import type { Note } from '../model/notes.ts';
import type { Baseline, Workspace } from '../model/workspace.ts';
import type { Analysis } from '../report/analysis.ts';
import type { Report } from '../report/types.ts';
import { toDocument } from './document.ts';
import { reviewHtml } from './html.ts';
import { reviewMarkdown } from './markdown.ts';
import type { ReviewInput } from './types.ts';

/** Two blanked values look alike, so only the original texts show whether a file or a resource changed. */
function withOriginalDigests(report: Report, original: Report): Report {
  if (report === original) return report;
  const { unread, unusedSupport, deployed } = original.detail;
  const placeOf = ({ environment, file, kind, namespace, name }: DeployedResource): string =>
    JSON.stringify([environment, file, kind, namespace, name]);
  const originals = groupBy(deployed.resources, placeOf);
  const resources = report.detail.deployed.resources.map((resource) => {
    const body = originals.get(placeOf(resource))?.shift()?.body ?? resource.body;
    return body === resource.body || body.digest === resource.body.digest
      ? resource
      : { ...resource, withheld: body.digest };
  });
  const { unrendered } = report.detail.deployed;
  return {
    ...report,
    detail: {
      ...report.detail,
      unread,
      unusedSupport,
      deployed: { resources, unrendered, absent: deployed.absent, digests: deployed.digests },
    },
  };
}

export interface ReviewOptions {
  /** Null where there are only notes. */
  baseline: Baseline | null;
  /** Names the files under review. */
  label: string;
  notes?: readonly Note[];
  /** Leaves credentials in. */
  keepSecrets?: boolean;
  /** The baseline's, where the caller has it already. */
  baselineReport?: Report;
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
    workspace === analysis.workspace
      ? analysis.report
      : (workspace === baseline && options.baselineReport) || analysis.other(workspace).report;
  const side = (workspace: Workspace, original: Workspace, name: string): ReviewInput['after'] => {
    const report = reportFor(workspace);
    return {
      label: name,
      files: workspace.files,
      report: workspace === original ? report : withOriginalDigests(report, reportFor(original)),
    };
  };
  return {
    before: shown.baseline && baseline && side(shown.baseline, baseline, shown.baseline.label),
    after: side(shown.workspace, analysis.workspace, label),
    notes: keepSecrets ? notes : redacted.notes,
    secrets: { values: secretValues, kept: keepSecrets, onlySecrets: redacted.onlySecrets, changed: redacted.changed },
  };
}

export interface ReviewExport {
  markdown: string;
  html: string;
  secrets: ReviewInput['secrets'];
}

/** Both exports, for a page that must not be sent the two reports. */
export function exportReview(analysis: Analysis, options: ReviewOptions): ReviewExport {
  const input = prepareReview(analysis, options);
  const document = toDocument(input);
  return { markdown: reviewMarkdown(input, document), html: reviewHtml(input, document), secrets: input.secrets };
}
