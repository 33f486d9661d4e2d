import { encodeLink, type Redacted, recordReleases, toDocument, type WorkspaceDocument } from '@slipway/core/view';
import { currentReport, runQuery } from '../../session/analysis/client.ts';
import { useAnalysis } from '../../session/analysis.ts';
import { edit, manager } from '../../session/storage/library.ts';
import { useView } from '../../session/view.ts';

export interface Outgoing extends Pick<Redacted, 'leftOut' | 'variables'> {
  workspace: WorkspaceDocument;
  /** Null if the workspace is too large for a link. */
  link: string | null;
}

/** For the open workspace, which the report describes. */
export const withReleases = (workspace: WorkspaceDocument): WorkspaceDocument =>
  recordReleases(workspace, useAnalysis.getState().report?.clusters ?? []);

export async function withoutSecrets(workspace: WorkspaceDocument): Promise<Omit<Outgoing, 'link'>> {
  const { files, settings } = workspace;
  const asked = { workspace: { files, settings }, baseline: workspace.baseline, notes: workspace.notes };
  const { workspace: kept, baseline, notes, leftOut, variables } = await runQuery('redactSecrets', asked);
  return { workspace: { ...workspace, ...kept, baseline, notes }, leftOut, variables };
}

/** The open workspace as it would leave the browser. It throws if Secrets are to be left out, and that fails. */
export async function prepareOutgoing(includeSecrets: boolean): Promise<Outgoing> {
  await currentReport();
  // Even an untouched example is saved from now on, so that notes on it have somewhere to come back to.
  edit({ preview: useView.getState().preview });
  if (!manager.active) throw new Error('No workspace is open yet.');
  const whole = withReleases(toDocument(manager.active.now));
  const redacted = await withoutSecrets(whole);
  const workspace = includeSecrets ? whole : redacted.workspace;
  const fragment = encodeLink(workspace);
  return { ...redacted, workspace, link: fragment && `${location.origin}${location.pathname}#${fragment}` };
}
