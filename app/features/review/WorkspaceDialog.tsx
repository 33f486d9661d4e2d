import { plural } from '@slipway/core/view';
import type { ReactNode } from 'react';
import { closeReviewDialog } from '../../session/reviewPane.ts';
import { useLibrary } from '../../session/storage/library.ts';
import { readWorkspace } from '../../session/storage/workspaces.ts';
import { Button } from '../../ui/Button.tsx';
import { Dialog } from '../../ui/Dialog.tsx';
import { baselineFromDocument } from './baselineFiles.ts';

async function choose(key: string): Promise<void> {
  const design = await readWorkspace(key);
  closeReviewDialog();
  if (design) baselineFromDocument(design);
}

export default function WorkspaceDialog(): ReactNode {
  const { workspaces, open } = useLibrary();
  const others = workspaces.filter(({ key }) => key !== open);
  const description =
    others.length > 0
      ? 'The baseline is a copy of its files and settings as they are now.'
      : 'This browser has no other workspace. Create or duplicate one from the workspace menu.';
  return (
    <Dialog title="Compare with a workspace" description={description} size="small" onClose={closeReviewDialog}>
      {others.map(({ key, name, files }) => (
        <Button key={key} onClick={() => void choose(key)}>
          <span className="truncate">{name}</span> <span className="caption push">{plural(files, 'file')}</span>
        </Button>
      ))}
    </Dialog>
  );
}
