/** Links that are made outside the studio. They hold what Share would put in. */
import { redactSecrets } from '../actions/redact/index.ts';
import { joinBlanked } from '../model/blanked.ts';
import type { Analysis } from '../report/analysis.ts';
import { emptyDocument, type WorkspaceDocument } from './document.ts';
import { encodeLink } from './link.ts';
import { recordReleases } from './releases.ts';

/** The fragment of a link to the analysed files, without their credentials. Null if they are too large for one. */
export function linkTo(
  analysis: Analysis,
  own: Pick<WorkspaceDocument, 'id' | 'name'> & Partial<Omit<WorkspaceDocument, 'files' | 'settings' | 'notes'>>,
): string | null {
  const { workspace, baseline, leftOut, variables, changed } = redactSecrets(analysis, { baseline: own.baseline });
  const blanked = joinBlanked({ leftOut, variables, changed }, undefined);
  const document = { ...emptyDocument(own.id, own.name), ...own, ...workspace, baseline };
  return encodeLink({
    ...recordReleases(document, analysis.report.clusters),
    ...(blanked && { blanked }),
    shared: true,
  });
}
