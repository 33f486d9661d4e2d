import { type Design, encodeLink, type Redacted, recordReleases, toDesign } from '@slipway/core/view';
import { currentReport, runQuery } from '../../session/analysis/client.ts';
import { useAnalysis } from '../../session/analysis.ts';
import { edit, manager } from '../../session/storage/library.ts';
import { useView } from '../../session/view.ts';

export interface Outgoing extends Pick<Redacted, 'leftOut' | 'variables'> {
  design: Design;
  /** Null if the design is too large for a link. */
  link: string | null;
}

/** For the open workspace, which the report describes. */
export const withReleases = (design: Design): Design =>
  recordReleases(design, useAnalysis.getState().report?.clusters ?? []);

export async function withoutSecrets(design: Design): Promise<Omit<Outgoing, 'link'>> {
  const { files, settings } = design;
  const asked = { workspace: { files, settings }, baseline: design.baseline, notes: design.notes };
  const { workspace, baseline, notes, leftOut, variables } = await runQuery('redactSecrets', asked);
  return { design: { ...design, ...workspace, baseline, notes }, leftOut, variables };
}

/** The open workspace as it would leave the browser. It throws if Secrets are to be left out, and that fails. */
export async function prepareOutgoing(includeSecrets: boolean): Promise<Outgoing> {
  await currentReport();
  // Even an untouched example is saved from now on, so that notes on it have somewhere to come back to.
  edit({ preview: useView.getState().preview });
  if (!manager.active) throw new Error('No workspace is open yet.');
  const whole = withReleases(toDesign(manager.active.now));
  const redacted = await withoutSecrets(whole);
  const design = includeSecrets ? whole : redacted.design;
  const fragment = encodeLink(design);
  return { ...redacted, design, link: fragment && `${location.origin}${location.pathname}#${fragment}` };
}
