import { downloadAll } from '../../session/downloads.ts';
import { manager, save, useLibrary } from '../../session/storage/library.ts';
import { dismissNotice, notify } from '../../session/storage/notices.ts';

function downloadUnsaved(): void {
  const workingCopies = new Set([manager.active, ...manager.unsaved].filter((workingCopy) => workingCopy !== null));
  import('../share/transfer.ts')
    .then(({ exportWorkspace }) => workingCopies.forEach(exportWorkspace))
    .catch(downloadAll);
}

function reportFault(error: unknown): void {
  const isFull = error instanceof DOMException && error.name === 'QuotaExceededError';
  const cause = isFull
    ? 'The browser’s storage for this site is full. Delete a workspace for good, under “Deleted workspaces”, or free some disk space'
    : 'The browser blocks storage for this site. Allow it to keep site data';
  notify({
    topic: 'store',
    tone: 'error',
    title: 'Your work is not being saved.',
    message: `${cause}, or download your work before you close this tab.`,
    actions: [
      { label: 'Download my work', run: downloadUnsaved },
      { label: 'Try again', run: () => void save() },
    ],
  });
}

/** Tells the user once for each run of failed saves, so that the notice can be dismissed. The menu goes on showing it. */
export function reportSaveFailures(): void {
  useLibrary.subscribe(({ status }, previous) => {
    if (status !== 'failing') dismissNotice('store');
    else if (previous.status !== 'failing') reportFault(manager.fault?.error);
  });
}
