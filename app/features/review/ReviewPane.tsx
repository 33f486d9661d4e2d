import './review.css';
import { formatCount, isOpen } from '@slipway/core/view';
import { Download, X } from 'lucide-react';
import { lazy, type ReactNode, Suspense, useEffect, useRef } from 'react';
import { useComparison } from '../../session/comparison/store.ts';
import { useReview } from '../../session/review.ts';
import { closeReview, type PaneState, usePane } from '../../session/reviewPane.ts';
import { Button, IconButton } from '../../ui/Button.tsx';
import { ChangeList } from './ChangeList.tsx';
import { NoteList } from './NoteList.tsx';

const DIALOGS = {
  diff: lazy(() => import('./DiffDialog.tsx')),
  export: lazy(() => import('./ExportDialog.tsx')),
  link: lazy(() => import('./LinkDialog.tsx')),
  patch: lazy(() => import('./PatchDialog.tsx')),
  resource: lazy(() => import('./ResourceDiffDialog.tsx')),
  workspace: lazy(() => import('./WorkspaceDialog.tsx')),
};

function close(): void {
  closeReview();
  document.getElementById('review-button')?.focus();
}

export default function ReviewPane(): ReactNode {
  const { tab, dialog } = usePane();
  const changes = useComparison((state) => state.changes?.length ?? 0);
  const notes = useReview((state) => state.notes.filter(isOpen).length);
  const tabs = useRef<HTMLDivElement>(null);
  useEffect(() => {
    // The pane is at the far end of the tab order from its button.
    if (document.activeElement?.id === 'review-button')
      tabs.current?.querySelector<HTMLElement>('[aria-pressed="true"]')?.focus();
  }, []);
  const tabFor = (name: PaneState['tab'], title: string, count: number): ReactNode => (
    <button type="button" className="tab" aria-pressed={tab === name} onClick={() => usePane.setState({ tab: name })}>
      {title} {count > 0 && <span className="count">{formatCount(count)}</span>}
    </button>
  );
  const OpenDialog = dialog && DIALOGS[dialog];
  return (
    <>
      <div className="pane-header tab-header">
        <div ref={tabs} className="tabs">
          {tabFor('changes', 'Changes', changes)}
          {tabFor('notes', 'Notes', notes)}
        </div>
        <Button size="small" icon={Download} onClick={() => usePane.setState({ dialog: 'export' })}>
          Export
        </Button>
        <IconButton icon={X} label="Close the review" onClick={close} />
      </div>
      {tab === 'changes' ? <ChangeList /> : <NoteList />}
      <Suspense>{OpenDialog && <OpenDialog />}</Suspense>
    </>
  );
}
