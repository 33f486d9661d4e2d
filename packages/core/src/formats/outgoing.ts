/** Links that are made outside the studio. They hold what Share would put in. */
import { redactSecrets } from '../actions/redact/index.ts';
import { joinBlanked } from '../model/blanked.ts';
import { withOnlyFiles } from '../model/workspace.ts';
import type { Analysis } from '../report/analysis.ts';
import { linkFiles } from '../review/link-files.ts';
import { emptyDocument, type WorkspaceDocument } from './document.ts';
import { encodeLink } from './link.ts';
import { recordReleases } from './releases.ts';

/** The fragment of a link to the files that matter, without their credentials. Null if they are too large for one. */
export function linkTo(
  analysis: Analysis,
  own: Pick<WorkspaceDocument, 'id' | 'name'> & Partial<Omit<WorkspaceDocument, 'files' | 'settings' | 'notes'>>,
): string | null {
  const { workspace, baseline, leftOut, variables, changed } = redactSecrets(analysis, { baseline: own.baseline });
  const keep = analysis.report.detail.environments.flatMap(({ name, files }) =>
    own.sideBySide?.includes(name) ? files : [],
  );
  const needed = linkFiles(analysis, { workspace: analysis.workspace, baseline: own.baseline, keep });
  const [files, baselineFiles] = [new Set(needed.files), new Set(needed.baselineFiles)];
  const held = leftOut.filter(({ file, inBaseline }) => (inBaseline ? baselineFiles : files).has(file));
  const blanked = joinBlanked({ leftOut: held, variables, changed }, undefined);
  const document = {
    ...emptyDocument(own.id, own.name),
    ...own,
    ...withOnlyFiles(workspace, files),
    baseline: baseline && withOnlyFiles(baseline, baselineFiles),
  };
  return encodeLink({
    ...recordReleases(document, analysis.report.clusters),
    ...(blanked && { blanked }),
    shared: true,
  });
}
