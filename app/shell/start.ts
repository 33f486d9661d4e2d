import { emptyDocument, toSaved } from '@slipway/core/view';
import { takeIn } from '../features/files/intake.ts';
import { followLinks, openAddress } from '../features/share/address.ts';
import { reportSaveFailures } from '../features/workspaces/saveFailure.ts';
import { newId } from '../session/review.ts';
import { STARTUP_SESSION } from '../session/session.ts';
import { recoverJournals } from '../session/storage/journal.ts';
import { activate, keepSaving, manager, remembered } from '../session/storage/library.ts';
import { freeWorkspaceName } from '../session/storage/manager.ts';
import { WorkingCopy } from '../session/storage/workingCopy.ts';
import { DEFAULT_NAME, openLatest, openWorkspace } from '../session/storage/workspaces.ts';
import { useWorkspace } from '../session/workspace.ts';

const loadStarter = () => import('../session/examples/starter.ts');

/** The example is not saved until something changes. */
async function openStarter(): Promise<void> {
  const starter = (await loadStarter().catch(() => null))?.STARTER;
  const { files = {}, settings = {} } = starter ?? {};
  const example = starter ? { id: starter.id, settings } : null;
  const design = emptyDocument(newId(), freeWorkspaceName(DEFAULT_NAME, manager.summaries));
  const saved = { ...toSaved(design), files, settings, example };
  // Two tabs on a first visit are in one workspace, as they would be on any later one.
  const key = manager.summaries.length + manager.deleted.length === 0 && !manager.fault ? 'first' : newId();
  activate(new WorkingCopy(key, saved, saved));
}

/** Opens the link in the address, else the workspace of the last visit, else the example; and saves from then on. */
export async function startStorage(): Promise<void> {
  reportSaveFailures();
  keepSaving();
  // A first visit will want the example, so that loads while the store opens.
  if (remembered() === null) loadStarter().catch(() => {});
  await manager.sync();
  const recovered = await recoverJournals(manager);
  const seen = location.hash;
  await openAddress();
  if (!manager.active) {
    const last = recovered.get(remembered() ?? '') ?? remembered();
    const resumed = last !== null && manager.summaries.some(({ key }) => key === last) && (await openWorkspace(last));
    if (!resumed && !(await openLatest(last))) await openStarter();
  }
  // Files that were opened before the store answered.
  const early = Object.entries(useWorkspace.of(STARTUP_SESSION).getState().files);
  if (early.length > 0)
    void takeIn(early.map(([path, text]) => ({ path, inFolder: false, open: async () => new Blob([text]) })));
  followLinks(seen);
}
