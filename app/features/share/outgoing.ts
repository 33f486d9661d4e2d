import {
  type Blanked,
  contentDigest,
  encodeLink,
  joinBlanked,
  type Omission,
  recordReleases,
  toDocument,
  type WorkspaceDocument,
  withOnlyFiles,
} from '@slipway/core/view';
import { currentReport, runQuery } from '../../session/analysis/client.ts';
import { useAnalysis } from '../../session/analysis.ts';
import { edit, manager } from '../../session/storage/library.ts';
import { useView } from '../../session/view.ts';

/** What a link leaves out, unless its author asks for it. */
export interface Extras {
  secrets?: boolean;
  unreadFiles?: boolean;
}

export interface Outgoing {
  /** The paths of the files that no environment with a preview reads, whether or not they were left out. */
  unread: string[];
  /** The environments that the reader sees otherwise, because of a blanked value. */
  altered: string[];
  /** The credentials that were found, whether or not they were left out. */
  found: Blanked;
  workspace: WorkspaceDocument;
  /** Null if the workspace is too large for a link. */
  link: string | null;
}

/** For the open workspace, which the report describes. */
export const withReleases = (workspace: WorkspaceDocument): WorkspaceDocument =>
  recordReleases(workspace, useAnalysis.getState().report?.clusters ?? []);

export async function withoutSecrets(whole: WorkspaceDocument): Promise<Pick<Outgoing, 'workspace' | 'found'>> {
  const { files, settings } = whole;
  const asked = { workspace: { files, settings }, baseline: whole.baseline, notes: whole.notes };
  const { workspace, baseline, notes, leftOut, variables, changed } = await runQuery('redactSecrets', asked);
  return { workspace: { ...whole, ...workspace, baseline, notes }, found: { leftOut, variables, changed } };
}

type Narrow = (workspace: WorkspaceDocument) => WorkspaceDocument;

/** Gives a way to cut a version of `whole` down to the files that its link needs, with those of `keep`. */
export async function narrowing(whole: WorkspaceDocument, keep: readonly string[] = []): Promise<Narrow> {
  const { files, settings, baseline, notes, environment: shown } = whole;
  const needed = await runQuery('linkFiles', { workspace: { files, settings }, baseline, notes, shown, keep });
  return (version) => ({
    ...withOnlyFiles(version, new Set(needed.files)),
    baseline: version.baseline && withOnlyFiles(version.baseline, new Set(needed.baselineFiles)),
  });
}

function within({ files, baseline }: WorkspaceDocument, found: Blanked): Blanked {
  const isHeld = ({ file, inBaseline }: Omission): boolean =>
    Object.hasOwn((inBaseline ? baseline?.files : files) ?? {}, file);
  return { ...found, leftOut: found.leftOut.filter(isHeld) };
}

/** The open workspace as it would leave the browser. It throws if credentials cannot be looked for. */
export async function prepareOutgoing(extras: Extras, sideBySide?: string[]): Promise<Outgoing> {
  const report = await currentReport();
  const compared = report?.detail.environments.flatMap(({ name, files }) => (sideBySide?.includes(name) ? files : []));
  // Even an untouched example is saved from now on, so that notes on it have somewhere to come back to.
  const { preview, environment } = useView.getState();
  edit({ preview, environment });
  if (!manager.active) throw new Error('No workspace is open yet.');
  const { now } = manager.active;
  const { blanked: received, ...whole } = withReleases(toDocument(now));
  // A file that stays behind may be what shows that a value in another is a credential.
  const redacted = await withoutSecrets(whole);
  const chosen = extras.secrets ? whole : redacted.workspace;
  const narrowed = (await narrowing(whole, compared))(chosen);
  const sent = extras.unreadFiles ? chosen : narrowed;
  const found = within(sent, redacted.found);
  const { files, settings } = sent;
  const hasBlanks = !extras.secrets && found.leftOut.length + found.variables.length > 0;
  const altered = hasBlanks ? await runQuery('alteredByBlanks', { workspace: { files, settings } }) : [];
  // What an earlier sender blanked is still blank, but its line numbers hold only while nothing was edited.
  const earlier = received && {
    ...received,
    changed: now.receivedDigest === contentDigest(now) ? received.changed : [],
  };
  const blanked = joinBlanked(extras.secrets ? undefined : found, earlier);
  const workspace = { ...sent, ...(blanked && { blanked }), ...(sideBySide && { sideBySide }), shared: true };
  const fragment = encodeLink(workspace);
  const unread = Object.keys(whole.files).filter((path) => !Object.hasOwn(narrowed.files, path));
  return { found, unread, altered, workspace, link: fragment && `${location.origin}${location.pathname}#${fragment}` };
}
