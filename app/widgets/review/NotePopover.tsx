import { anchorOf } from '@slipway/core/review';
import { Popover } from 'radix-ui';
import type { ReactNode } from 'react';
import { useAnalysis } from '../../session/analysis.ts';
import { useComparison } from '../../session/comparison/store.ts';
import { addNote } from '../../session/review.ts';
import { Composer } from './Composer.tsx';
import { Thread } from './Thread.tsx';

export interface NotePopoverProps {
  subject: string;
  /** It opens beside this element, and gives the focus back to it. */
  opener: HTMLElement;
  onClose: () => void;
}

/** The notes on one row, and a box for another. Rows mount it only while it is open. */
export default function NotePopover({ subject, opener, onClose }: NotePopoverProps): ReactNode {
  const notes = useComparison((index) => index.notes.get(subject));
  const send = (text: string): void => {
    const { report } = useAnalysis.getState();
    if (report) addNote(anchorOf(report, subject), text);
  };
  return (
    <Popover.Root open onOpenChange={onClose}>
      <Popover.Anchor virtualRef={{ current: opener }} />
      <Popover.Portal>
        <Popover.Content
          className="floating popover stack"
          aria-label="Notes"
          align="end"
          sideOffset={6}
          collisionPadding={8}
          onInteractOutside={(event) => opener.contains(event.target as Node) && event.preventDefault()}
          onEscapeKeyDown={() => opener.focus()}
          // React passes a portal's events up to the row, which has uses of its own for them.
          onClick={(event) => event.stopPropagation()}
          onKeyDown={(event) => event.stopPropagation()}
        >
          {notes?.map((note) => (
            <Thread key={note.id} note={note} />
          ))}
          <Composer draftKey={subject} label="Note" action="Add note" onSend={send} />
        </Popover.Content>
      </Popover.Portal>
    </Popover.Root>
  );
}
