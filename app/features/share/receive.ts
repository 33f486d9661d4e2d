/** Opening a workspace that came as a link or a file. It adds to the visitor's work, and never replaces any. */
import {
  acceptNotes,
  code,
  contentDigest,
  decodeLink,
  deletedBy,
  listOf,
  releaseDrift,
  sameContent,
  showsAllNotes,
  toDocument,
  toSaved,
  type WorkspaceDocument,
  whatIsNew,
} from '@slipway/core/view';
import { currentReport } from '../../session/analysis/client.ts';
import { activate, manager } from '../../session/storage/library.ts';
import { dismissNotice, notify } from '../../session/storage/notices.ts';
import type { WorkingCopy } from '../../session/storage/workingCopy.ts';
import { setSettings } from '../../session/workspace.ts';
import { toast } from '../../ui/toastStore.ts';
import { announce, blankedNotice, type Carrier, refuse } from './announce.ts';
import { narrowing, withoutSecrets } from './outgoing.ts';

/** The readable workspaces that hold a version of this design, the latest first. */
async function relativesOf({ id }: WorkspaceDocument): Promise<WorkingCopy[]> {
  await manager.sync(true);
  const summaries = manager.summaries.filter(({ designId }) => designId === id).sort((a, b) => b.savedAt - a.savedAt);
  const found = await Promise.all(summaries.map(({ key }) => manager.get(key).catch(() => null)));
  return found.flatMap((outcome) => (outcome?.ok ? [outcome.value] : []));
}

/** Whether sharing `own` gives the content of `link`, with or without its credentials and its unread files. */
async function isLinkOf(own: WorkspaceDocument, link: WorkspaceDocument): Promise<boolean> {
  const versions = [(await withoutSecrets(own)).workspace, own];
  if (versions.some((version) => sameContent(version, link))) return true;
  // The notes and the view may have moved on since, so the link's own files stand for what they brought along.
  const held = Object.keys({ ...link.files, ...link.baseline?.files });
  const narrow = await narrowing({ ...own, notes: [], environment: undefined }, held);
  return versions.some((version) => sameContent(narrow(version), link));
}

async function findSame(
  relatives: readonly WorkingCopy[],
  workspace: WorkspaceDocument,
): Promise<WorkingCopy | undefined> {
  for (const workingCopy of relatives) {
    if (sameContent(workingCopy.now, workspace)) return workingCopy;
    if (await isLinkOf(toDocument(workingCopy.now), workspace).catch(() => false)) return workingCopy;
  }
  return undefined;
}

async function checkReleases(workingCopy: WorkingCopy, { releases }: WorkspaceDocument): Promise<void> {
  const report = await currentReport();
  const drift = report && manager.active === workingCopy ? releaseDrift(releases, report.clusters) : null;
  if (!drift) return;
  if (drift.pin !== null) setSettings({ strimzi: drift.pin });
  const moved = drift.clusters.map(
    ({ cluster, shared, now }) => `${code(cluster)} by ${code(now)}, not ${code(shared)}`,
  );
  const wayOut = drift.pin
    ? `The release is set to ${code(drift.pin)}, as its author saw it.`
    : 'Pick a release to see what its author saw.';
  const message = `It would judge ${listOf(moved)}. ${wayOut}`;
  notify({ topic: 'release', tone: 'warning', title: 'Auto chooses otherwise than when this was shared.', message });
}

/** A received copy that nobody has edited, and that holds no credential which the revision has blanked. */
async function findRevisable(
  relatives: readonly WorkingCopy[],
  { blanked }: WorkspaceDocument,
): Promise<WorkingCopy | undefined> {
  const copy = relatives.find(({ now }) => now.received && now.receivedDigest === contentDigest(now));
  if (!copy || !blanked) return copy;
  const sent = await withoutSecrets(toDocument(copy.now)).catch(() => null);
  return sent && sent.found.leftOut.length + sent.found.variables.length === 0 ? copy : undefined;
}

function openApart(workspace: WorkspaceDocument, carrier: Carrier, receivedDigest?: string): WorkingCopy {
  const wanted = workspace.name.trim().slice(0, 200) || 'Unnamed';
  const name = manager.summaries.some((summary) => summary.name === wanted) ? `${wanted} (from a ${carrier})` : wanted;
  const hasOwn = manager.unsaved.length > 0 || manager.summaries.some(({ etag }) => etag !== '');
  const workingCopy = manager.add({
    ...toSaved({ ...workspace, name }, true),
    ...(receivedDigest && { receivedDigest }),
  });
  activate(workingCopy);
  toast(
    `Opened ${code(workingCopy.now.name)} as a new workspace.${hasOwn ? ' Your own work is in the workspace menu.' : ''}`,
  );
  void checkReleases(workingCopy, workspace);
  return workingCopy;
}

/** Opens the sender's version: in place of its earlier revision, or else as a new workspace. */
async function openVersion(workspace: WorkspaceDocument, carrier: Carrier): Promise<void> {
  const relatives = await relativesOf(workspace);
  const copy = await findRevisable(relatives, workspace);
  const notes = acceptNotes((copy ?? relatives[0])?.now.notes ?? [], workspace.notes);
  const receivedDigest = contentDigest(workspace);
  if (copy) {
    const earlier = copy.now;
    manager.hold(copy).now = { ...toSaved({ ...workspace, name: earlier.name, notes }, true), receivedDigest };
    activate(copy);
    const action = { label: 'Open the earlier one', run: () => openApart(toDocument(earlier), carrier) };
    if (earlier.receivedDigest !== receivedDigest)
      toast(`${code(earlier.name)} now shows this ${carrier}’s version.`, { action });
    void checkReleases(copy, workspace);
  } else openApart({ ...workspace, notes }, carrier, receivedDigest);
  announce(workspace, carrier, blankedNotice(workspace));
}

export async function receive(workspace: WorkspaceDocument, carrier: Carrier): Promise<void> {
  const relatives = await relativesOf(workspace);
  // Comparing needs the worker, which answers only once a workspace is open.
  if (!manager.active && relatives[0]) activate(relatives[0]);
  const isBackup = carrier === 'file' && !workspace.shared;
  const same = isBackup
    ? relatives.find(({ now }) => sameContent(now, workspace) && showsAllNotes(now.notes, workspace.notes))
    : await findSame(relatives, workspace);
  const original = relatives.find(({ now }) => !now.received);
  const home = same ?? original;
  const news = home ? whatIsNew(home.now.notes, workspace.notes) : null;
  for (const relative of relatives) {
    manager.hold(relative).now = { ...relative.now, notes: acceptNotes(relative.now.notes, workspace.notes) };
  }
  dismissNotice('received');

  if (same) {
    // A revision that changes only a blanked value has the same files.
    const showsBlanks = same.now.received && workspace.blanked !== undefined && sameContent(same.now, workspace);
    same.now = {
      ...same.now,
      preview: workspace.preview,
      environment: workspace.environment,
      ...(showsBlanks && { blanked: workspace.blanked }),
    };
    activate(same);
    const name = code(same.now.name);
    toast(news ? `Merged ${news} into ${name}.` : `You already have all of this ${carrier}, in ${name}.`);
    if (!isBackup) announce(workspace, carrier, showsBlanks ? blankedNotice(workspace) : undefined, news !== null);
  } else if (isBackup) {
    openApart(workspace, carrier);
    if (home && news) toast(`Also merged ${news} into ${code(home.now.name)}.`);
  } else if (original && (news || deletedBy(original.now.notes, workspace.notes).length > 0)) {
    activate(original);
    const remark = {
      title: news ? `Merged ${news}.` : 'Nothing was merged.',
      message: `The ${carrier}’s files, settings or baseline differ from yours, and yours are untouched.`,
      actions: [{ label: `Open the ${carrier}’s version`, run: () => void openVersion(workspace, carrier) }],
    };
    announce(workspace, carrier, remark, true);
  } else await openVersion(workspace, carrier);
}

/** False if a newer Slipway could open it. */
export async function receiveLink(link: string): Promise<boolean> {
  const decoded = decodeLink(link);
  if (decoded.ok) await receive(decoded.value, 'link');
  else refuse('link', decoded.message);
  return decoded.ok || decoded.kind !== 'newer';
}
