/** Opening a workspace that came as a link or a file. It adds to the visitor's work, and never replaces any. */
import {
  code,
  decodeLink,
  listOf,
  mergeNotes,
  releaseDrift,
  sameContent,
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
import { withoutSecrets } from './outgoing.ts';

type Carrier = 'link' | 'file';

export function refuse(carrier: Carrier, message: string): void {
  notify({
    topic: 'received',
    tone: 'error',
    title: `The ${carrier} was not opened, and nothing was changed.`,
    message,
  });
}

/** The readable workspaces that hold a version of this design, the latest first. */
async function relativesOf({ id }: WorkspaceDocument): Promise<WorkingCopy[]> {
  await manager.sync(true);
  const summaries = manager.summaries.filter(({ designId }) => designId === id).sort((a, b) => b.savedAt - a.savedAt);
  const found = await Promise.all(summaries.map(({ key }) => manager.get(key).catch(() => null)));
  return found.flatMap((outcome) => (outcome?.ok ? [outcome.value] : []));
}

async function findSame(
  relatives: readonly WorkingCopy[],
  workspace: WorkspaceDocument,
): Promise<WorkingCopy | undefined> {
  for (const workingCopy of relatives) {
    if (sameContent(workingCopy.now, workspace)) return workingCopy;
    const sent = await withoutSecrets(toDocument(workingCopy.now)).catch(() => null);
    if (sent && sameContent(sent.workspace, workspace)) return workingCopy;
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

function openApart(workspace: WorkspaceDocument, carrier: Carrier): WorkingCopy {
  const wanted = workspace.name.trim().slice(0, 200) || 'Unnamed';
  const name = manager.summaries.some((summary) => summary.name === wanted) ? `${wanted} (from a ${carrier})` : wanted;
  const workingCopy = manager.add(toSaved({ ...workspace, name }, true));
  activate(workingCopy);
  void checkReleases(workingCopy, workspace);
  return workingCopy;
}

export async function receive(workspace: WorkspaceDocument, carrier: Carrier): Promise<void> {
  const relatives = await relativesOf(workspace);
  // Comparing needs the worker, which answers only once a workspace is open.
  if (!manager.active && relatives[0]) activate(relatives[0]);
  const same = await findSame(relatives, workspace);
  const original = relatives.find((workingCopy) => !workingCopy.now.received);
  const home = same ?? original;
  const news = home ? whatIsNew(home.now.notes, workspace.notes) : null;
  const notes = mergeNotes(workspace.notes, ...relatives.map((workingCopy) => workingCopy.now.notes));
  for (const workingCopy of relatives) manager.hold(workingCopy).now = { ...workingCopy.now, notes };
  dismissNotice('received');

  if (same) {
    same.now = { ...same.now, preview: workspace.preview };
    activate(same);
    toast(
      news
        ? `Merged ${news} into ${code(same.now.name)}.`
        : `You already have all of this ${carrier}, in ${code(same.now.name)}.`,
    );
  } else if (original && news) {
    activate(original);
    notify({
      topic: 'received',
      tone: 'info',
      title: `Merged ${news}.`,
      message: `The ${carrier}’s files, settings or baseline differ from yours, and yours are untouched.`,
      actions: [{ label: `Open the ${carrier}’s version`, run: () => openApart({ ...workspace, notes }, carrier) }],
    });
  } else {
    const hasOwn = manager.unsaved.length > 0 || manager.summaries.some(({ etag }) => etag !== '');
    const { name } = openApart({ ...workspace, notes }, carrier).now;
    toast(`Opened ${code(name)} as a new workspace.${hasOwn ? ' Your own work is in the workspace menu.' : ''}`);
  }
}

/** False if a newer Slipway could open it. */
export async function receiveLink(link: string): Promise<boolean> {
  const decoded = decodeLink(link);
  if (decoded.ok) await receive(decoded.value, 'link');
  else refuse('link', decoded.message);
  return decoded.ok || decoded.kind !== 'newer';
}
