import '../../widgets/review/marks.css';
import { formatCount, isOpen, plural, toFileRange } from '@slipway/core/view';
import { GitCompareArrows, MessageSquare, MessageSquarePlus } from 'lucide-react';
import { lazy, type ReactNode, Suspense } from 'react';
import { useAnalysis } from '../../session/analysis.ts';
import { useCommands } from '../../session/commands.ts';
import { useComparison } from '../../session/comparison/store.ts';
import { useReview } from '../../session/review.ts';
import { closeReview, noteOnLine, openReview, usePane } from '../../session/reviewPane.ts';
import { useView } from '../../session/view.ts';
import { textOf, useWorkspace } from '../../session/workspace.ts';
import { Button, IconButton } from '../../ui/Button.tsx';
import { ErrorBoundary } from '../../ui/ErrorBoundary.tsx';
import { baselineFromPresent } from './baseline.ts';

const ReviewPane = lazy(() => import('./ReviewPane.tsx'));

function noteAtCursor(): void {
  const { activeFile, cursor } = useView.getState();
  if (activeFile === null) return;
  const layout = useAnalysis.getState().report?.detail.layout ?? {};
  const offset = cursor ? toFileRange({ ...cursor, start: cursor.offset, end: cursor.offset }, layout).start : 0;
  const above = textOf(useWorkspace.getState().files, activeFile)?.slice(0, offset) ?? '';
  noteOnLine(activeFile, above.split(/\r\n?|\n/).length);
}

const LINE_NOTE = 'Add a note on the cursor’s line';

export function LineNoteButton(): ReactNode {
  return <IconButton icon={MessageSquarePlus} label={LINE_NOTE} onClick={noteAtCursor} />;
}

export function ReviewButton(): ReactNode {
  const open = usePane((state) => state.open);
  const changes = useComparison((state) => state.changes?.length ?? 0);
  const hasBaseline = useReview((state) => state.baseline !== null);
  const notes = useReview((state) => state.notes.filter(isOpen).length);
  const command = (title: string, run: () => void) => ({ title, run, group: 'Review', keywords: 'compare baseline' });
  useCommands([
    open ? command('Close the review', closeReview) : command('Open the review', openReview),
    command('Set the present state as the baseline', baselineFromPresent),
    command('Show the notes', () => openReview({ tab: 'notes' })),
    command(LINE_NOTE, noteAtCursor),
    ...(hasBaseline ? [command('Show the text diff', () => openReview({ dialog: 'diff' }))] : []),
    command('Export the review', () => openReview({ dialog: 'export' })),
  ]);
  const counts = [hasBaseline && plural(changes, 'change'), notes > 0 && plural(notes, 'open note')].filter(Boolean);
  return (
    <Button
      id="review-button"
      icon={GitCompareArrows}
      className="review-button"
      aria-expanded={open}
      data-tip={counts.join(', ') || 'Compare with a baseline, and leave notes'}
      onClick={() => (open ? closeReview() : openReview())}
    >
      <span className="wide-only">Review</span>
      {changes > 0 && <span className="count">{formatCount(changes)}</span>}
      {notes > 0 && (
        <span className="count review-notes roomy-only">
          <MessageSquare size={11} role="img" aria-label="open notes" aria-hidden={false} /> {notes}
        </span>
      )}
    </Button>
  );
}

/** The review's place in the frame. */
export function ReviewSlot(): ReactNode {
  const open = usePane((state) => state.open);
  if (!open) return null;
  return (
    <section className="pane review-pane" aria-label="Review" data-pane="review">
      <ErrorBoundary name="The review">
        <Suspense>
          <ReviewPane />
        </Suspense>
      </ErrorBoundary>
    </section>
  );
}
