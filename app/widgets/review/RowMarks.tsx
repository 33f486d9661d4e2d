import './marks.css';
import { isOpen, type Mark, plural } from '@slipway/core/view';
import { MessageSquare, MessageSquarePlus } from 'lucide-react';
import { lazy, memo, type ReactNode, Suspense, useState } from 'react';
import { useComparison } from '../../session/comparison/store.ts';
import { useRevealedSubject } from '../../session/revealedSubject.ts';
import { Button } from '../../ui/Button.tsx';
import { classes } from '../../ui/classes.ts';

/** A long list measures its rows as it draws them, which moves the row for a few frames. */
const FRAMES = 12;

/** Unlike `scrollIntoView`, this never moves the page, whose overflow is only hidden. */
function centre(element: HTMLElement): void {
  for (let pane = element.parentElement; pane; pane = pane.parentElement) {
    if (getComputedStyle(pane).overflowY !== 'auto') continue;
    const [row, box] = [element.getBoundingClientRect(), pane.getBoundingClientRect()];
    const margin = Math.min(64, box.height / 4);
    if (row.top < box.top + margin || row.bottom > box.bottom - margin)
      pane.scrollTop += row.top - box.top - box.height / 2;
  }
}

/** A `ref` that scrolls the panes around its element until it is in view. */
function bringIntoView(element: HTMLElement | null, frames = FRAMES): void {
  if (!element?.isConnected) return;
  centre(element);
  if (frames > 0) requestAnimationFrame(() => bringIntoView(element, frames - 1));
}

const NotePopover = lazy(() => import('./NotePopover.tsx'));

/** The review lists the rest. */
const MAX_MARKS = 6;

function MarkText({ mark: { kind, what, before, after } }: { mark: Mark }): ReactNode {
  const view = what.startsWith('as ') ? ` ${what}` : '';
  const word = { changed: what, added: `new${view}`, removed: `lost${view}` }[kind];
  // Access that is gained or lost has no other value to set against it.
  const oneSided = what === 'gains' || what === 'loses';
  return (
    <span className="mark">
      <span className="mark-what">{word}</span> {before !== null && <del>{before}</del>}
      {oneSided && after !== null && <ins>{after}</ins>}
      {kind === 'changed' && !oneSided && (
        <>
          {before === null && 'none'} → {after === null ? 'none' : <ins>{after}</ins>}
        </>
      )}
    </span>
  );
}

/** A row's old and new values against the baseline, and its notes. Put it last in the row. */
export const RowMarks = memo(function RowMarks({ subject }: { subject: string }): ReactNode {
  const marks = useComparison((state) => state.marks.get(subject));
  const notes = useComparison((state) => state.notes.get(subject));
  const revealed = useRevealedSubject((state) => state.subject === subject);
  const [opener, setOpener] = useState<HTMLElement | null>(null);
  const label = notes ? `${plural(notes.length, 'note')}, ${notes.filter(isOpen).length} open` : 'Add a note';
  // Several changes may leave the same mark, as two pools that grow do on their cluster's node IDs.
  const distinct = marks && [...new Map(marks.map((mark) => [JSON.stringify(mark), mark]))];
  return (
    <span
      ref={revealed ? bringIntoView : undefined}
      className={classes('row-marks', revealed && 'row-revealed')}
      data-subject={subject}
    >
      {distinct?.slice(0, MAX_MARKS).map(([key, mark]) => (
        <MarkText key={key} mark={mark} />
      ))}
      {distinct && distinct.length > MAX_MARKS && (
        <span className="caption">and {distinct.length - MAX_MARKS} more</span>
      )}
      <Button
        variant="ghost"
        size="small"
        icon={notes ? MessageSquare : MessageSquarePlus}
        className={`note-button note-button-${notes ? (notes.some(isOpen) ? 'open' : 'resolved') : 'none'}`}
        aria-label={label}
        aria-haspopup="dialog"
        aria-expanded={opener !== null}
        data-tip={label}
        onClick={({ currentTarget }) => setOpener(opener ? null : currentTarget)}
      >
        {notes?.length}
      </Button>
      {opener && (
        <Suspense>
          <NotePopover subject={subject} opener={opener} onClose={() => setOpener(null)} />
        </Suspense>
      )}
    </span>
  );
});
