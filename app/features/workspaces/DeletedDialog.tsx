import { plural } from '@slipway/core/view';
import { RotateCcw, Trash2 } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { closeDialog } from '../../session/dialogs.ts';
import { useLibrary } from '../../session/storage/library.ts';
import type { WorkspaceSummary } from '../../session/storage/store.ts';
import { purgeWorkspace, restoreWorkspace } from '../../session/storage/workspaces.ts';
import { Button } from '../../ui/Button.tsx';
import { Dialog } from '../../ui/Dialog.tsx';

function DeletedRow({ summary }: { summary: WorkspaceSummary }): ReactNode {
  const { key, name, files, deletedAt = 0 } = summary;
  const [asking, setAsking] = useState(false);
  const when = new Date(deletedAt).toLocaleString(undefined, { dateStyle: 'medium', timeStyle: 'short' });
  const restore = (): void => {
    closeDialog();
    void restoreWorkspace(key);
  };
  // The button that asks becomes the one that declines, so that a double click or a second Enter deletes nothing.
  return (
    <li className="deleted-workspace row">
      <div className="grow">
        <strong>{name}</strong>
        <p className="caption" aria-live="polite">
          {asking ? 'Delete it for good? This cannot be undone.' : `${plural(files, 'file')}, deleted ${when}`}
        </p>
      </div>
      <div className="row push">
        <Button
          size="small"
          icon={asking ? Trash2 : RotateCcw}
          onClick={asking ? () => void purgeWorkspace(key) : restore}
        >
          {asking ? 'Delete' : 'Restore'}
        </Button>
        <Button size="small" variant="ghost" className="deleted-ask" onClick={() => setAsking(!asking)}>
          {asking ? 'Keep it' : 'Delete for good…'}
        </Button>
      </div>
    </li>
  );
}

export default function DeletedDialog(): ReactNode {
  const deleted = useLibrary((state) => state.deleted);
  return (
    <Dialog
      title="Deleted workspaces"
      description="They stay in this browser until you delete them for good."
      onClose={closeDialog}
    >
      {deleted.length === 0 ? (
        <p className="muted">There are none.</p>
      ) : (
        <ul>
          {deleted.map((summary) => (
            <DeletedRow key={summary.key} summary={summary} />
          ))}
        </ul>
      )}
    </Dialog>
  );
}
