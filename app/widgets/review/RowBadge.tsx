import { isOpen, plural } from '@slipway/core/view';
import type { ReactNode } from 'react';
import { useComparison } from '../../session/comparison/store.ts';
import { Chip } from '../../ui/Chip.tsx';

/** `RowMarks` in brief, for the rows of a picker, which can hold no button. */
export function RowBadge({ subject }: { subject: string }): ReactNode {
  const isNew = useComparison(({ marks }) => marks.get(subject)?.[0]?.kind === 'added');
  const changed = useComparison(({ touched }) => touched.has(subject));
  const notes = useComparison((index) => index.notes.get(subject)?.filter(isOpen).length ?? 0);
  return (
    <>
      {changed && <Chip tone="accent">{isNew ? 'new' : 'changed'}</Chip>}
      {notes > 0 && <Chip>{plural(notes, 'note')}</Chip>}
    </>
  );
}
