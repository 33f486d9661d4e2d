import { describeAnchor, locate, Snapshot, subjectsOf } from '@slipway/core/review';
import { type Anchor, anchorKey, isShown, type LineAnchor, type Note } from '@slipway/core/view';
import { MessageSquare, X } from 'lucide-react';
import { type ReactNode, useMemo } from 'react';
import { useAnalysis } from '../../session/analysis.ts';
import { useComparison } from '../../session/comparison/store.ts';
import { addNote, useReview } from '../../session/review.ts';
import { usePane } from '../../session/reviewPane.ts';
import { IconButton } from '../../ui/Button.tsx';
import { Chip } from '../../ui/Chip.tsx';
import { Message } from '../../ui/Message.tsx';
import { EmptyState } from '../../widgets/EmptyState.tsx';
import { Composer } from '../../widgets/review/Composer.tsx';
import { Thread } from '../../widgets/review/Thread.tsx';
import { VirtualList } from '../../widgets/VirtualList.tsx';
import { goTo } from './goTo.ts';

/** The line, or the problem's message. */
function Quote({ anchor }: { anchor: Anchor }): ReactNode {
  const problem = useAnalysis(
    ({ report }) => anchor.kind === 'subject' && report && locate(report, subjectsOf(report, anchor)[0] ?? '')?.message,
  );
  if (anchor.kind === 'line') return anchor.quote && <code className="note-quote">{anchor.quote}</code>;
  return (
    problem && (
      <p className="caption">
        <Message text={problem} />
      </p>
    )
  );
}

function NoteCard({ note }: { note: Note }): ReactNode {
  const gone = useComparison((state) => state.gone.has(note.id));
  const subject = <Message text={describeAnchor(note.anchor)} />;
  return (
    <div className="note-card">
      {gone ? (
        <p className="note-subject">
          {subject} <Chip tone="assumed">No longer in the files</Chip>
        </p>
      ) : (
        <button type="button" className="note-subject" onClick={() => goTo(note.anchor)}>
          {subject}
        </button>
      )}
      <Quote anchor={note.anchor} />
      <Thread note={note} />
    </div>
  );
}

const stopWriting = (): void => usePane.setState({ writing: null });

function NewLineNote({ anchor }: { anchor: LineAnchor }): ReactNode {
  const send = (text: string): void => {
    addNote(anchor, text);
    stopWriting();
  };
  return (
    <div className="note-card note-new">
      <div className="row">
        <p className="note-subject grow">
          <Message text={describeAnchor(anchor)} />
        </p>
        <IconButton size="small" icon={X} label="Cancel this note" onClick={stopWriting} />
      </div>
      <Quote anchor={anchor} />
      <Composer
        key={anchorKey(anchor)}
        draftKey={anchorKey(anchor)}
        label="Note"
        action="Add note"
        autoFocus
        onSend={send}
      />
    </div>
  );
}

const textOf = (note: Note): string =>
  [
    describeAnchor(note.anchor),
    note.resolved ? 'resolved' : 'open',
    ...[note, ...note.replies].flatMap(({ author, text }) => [author, text]),
  ].join(' ');

/** Newest first, after those on the line that is being written on. Resolving a note leaves it where it is. */
export function NoteList(): ReactNode {
  const all = useReview((state) => state.notes);
  const target = usePane((state) => state.writing);
  const writing = useMemo(
    () => (target && new Snapshot(target.files).anchorAt(target.file, target.line)) ?? null,
    [target],
  );
  const notes = useMemo(() => {
    const isHere = (note: Note): number => Number(writing !== null && anchorKey(note.anchor) === anchorKey(writing));
    return all
      .filter(isShown)
      .reverse()
      .sort((a, b) => isHere(b) - isHere(a));
  }, [all, writing]);
  return (
    <>
      {writing && <NewLineNote anchor={writing} />}
      {notes.length > 0 && (
        <VirtualList fill label="Notes" items={notes} itemKey={({ id }) => id} searchText={textOf} rowHeight={140}>
          {(note) => <NoteCard note={note} />}
        </VirtualList>
      )}
      {notes.length === 0 && !writing && (
        <div className="review-empty">
          <EmptyState icon={MessageSquare} title="No notes yet">
            Use the speech bubble on a broker, label, sidecar or problem, or the one above the editor for a line. Notes
            travel in links and exports.
          </EmptyState>
        </div>
      )}
    </>
  );
}
