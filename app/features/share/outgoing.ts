import {
  type Blanked,
  contentDigest,
  encodeLink,
  joinBlanked,
  recordReleases,
  toDocument,
  type WorkspaceDocument,
} from '@slipway/core/view';
import { currentReport, runQuery } from '../../session/analysis/client.ts';
import { useAnalysis } from '../../session/analysis.ts';
import { edit, manager } from '../../session/storage/library.ts';
import { useView } from '../../session/view.ts';

export interface Outgoing {
  /** The credentials that were found, whether or not they were left out. */
  found: Blanked;
  workspace: WorkspaceDocument;
  /** Null if the workspace is too large for a link. */
  link: string | null;
}

/** For the open workspace, which the report describes. */
export const withReleases = (workspace: WorkspaceDocument): WorkspaceDocument =>
  recordReleases(workspace, useAnalysis.getState().report?.clusters ?? []);

export async function withoutSecrets(whole: WorkspaceDocument): Promise<Omit<Outgoing, 'link'>> {
  const { files, settings } = whole;
  const asked = { workspace: { files, settings }, baseline: whole.baseline, notes: whole.notes };
  const { workspace, baseline, notes, leftOut, variables, changed } = await runQuery('redactSecrets', asked);
  return { workspace: { ...whole, ...workspace, baseline, notes }, found: { leftOut, variables, changed } };
}

/** The open workspace as it would leave the browser. It throws if credentials cannot be looked for. */
export async function prepareOutgoing(includeSecrets: boolean): Promise<Outgoing> {
  await currentReport();
  // Even an untouched example is saved from now on, so that notes on it have somewhere to come back to.
  const { preview, environment } = useView.getState();
  edit({ preview, environment });
  if (!manager.active) throw new Error('No workspace is open yet.');
  const { now } = manager.active;
  const { blanked: received, ...whole } = withReleases(toDocument(now));
  const { found, workspace: redacted } = await withoutSecrets(whole);
  // What an earlier sender blanked is still blank, but its line numbers hold only while nothing was edited.
  const earlier = received && {
    ...received,
    changed: now.receivedDigest === contentDigest(now) ? received.changed : [],
  };
  const blanked = joinBlanked(includeSecrets ? undefined : found, earlier);
  const workspace = { ...(includeSecrets ? whole : redacted), ...(blanked && { blanked }), shared: true };
  const fragment = encodeLink(workspace);
  return { found, workspace, link: fragment && `${location.origin}${location.pathname}#${fragment}` };
}
