import type { Note, Reply } from '@slipway/core/view';
import { Check, Reply as ReplyIcon, RotateCcw, Trash2 } from 'lucide-react';
import { type ReactNode, useRef, useState } from 'react';
import { toastWithUndo } from '../../session/history.ts';
import { addReply, newId, receiveNotes, setResolved } from '../../session/review.ts';
import { Button, IconButton } from '../../ui/Button.tsx';
import { Chip } from '../../ui/Chip.tsx';
import { Composer } from './Composer.tsx';

function Words({ words: { author, text, createdAt }, children }: { words: Reply; children?: ReactNode }): ReactNode {
  return (
    <div>
      <div className="row">
        <strong className="truncate">{author ?? 'Unsigned'}</strong>
        <span className="caption">
          {new Date(createdAt).toLocaleString(undefined, { dateStyle: 'medium', timeStyle: 'short' })}
        </span>
        {children}
      </div>
      <p className={text ? 'note-text' : 'muted'}>{text || 'This note was deleted.'}</p>
    </div>
  );
}

function remove(note: Note): void {
  receiveNotes([{ ...note, deleted: true }]);
  // Another tab or a link may hold the deletion by now, so the note comes back under a new ID.
  const undo = (): void => receiveNotes([{ ...note, id: newId() }]);
  toastWithUndo('Deleted the note.', undo);
}

export function Thread({ note }: { note: Note }): ReactNode {
  const [replying, setReplying] = useState(false);
  const replyButton = useRef<HTMLButtonElement>(null);
  const reply = (text: string): void => {
    addReply(note.id, text);
    setReplying(false);
    replyButton.current?.focus();
  };
  return (
    <div className="thread">
      <Words words={note}>{note.resolved && <Chip tone="ok">Resolved</Chip>}</Words>
      {note.replies.map((words) => (
        <div key={words.id} className="thread-reply">
          <Words words={words} />
        </div>
      ))}
      <div className="row">
        <Button
          ref={replyButton}
          size="small"
          icon={ReplyIcon}
          aria-expanded={replying}
          onClick={() => setReplying(!replying)}
        >
          Reply
        </Button>
        <Button
          size="small"
          icon={note.resolved ? RotateCcw : Check}
          onClick={() => setResolved(note.id, !note.resolved)}
        >
          {note.resolved ? 'Reopen' : 'Resolve'}
        </Button>
        {note.replies.length === 0 && (
          <IconButton size="small" className="push" icon={Trash2} label="Delete note" onClick={() => remove(note)} />
        )}
      </div>
      {replying && <Composer draftKey={note.id} label="Reply" action="Send reply" autoFocus onSend={reply} />}
    </div>
  );
}
