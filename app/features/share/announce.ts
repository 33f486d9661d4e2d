/** What the reader of a link or a file is told. */
import { code, deletedBy, isShown, listOf, plural, type WorkspaceDocument } from '@slipway/core/view';
import { openDialog } from '../../session/dialogs.ts';
import { receiveNotes } from '../../session/review.ts';
import { openReview } from '../../session/reviewPane.ts';
import { manager } from '../../session/storage/library.ts';
import { dismissNotice, type Notice, notify } from '../../session/storage/notices.ts';
import { describeBlanked } from './describe.ts';

export type Carrier = 'link' | 'file';

export function refuse(carrier: Carrier, message: string): void {
  notify({
    topic: 'received',
    tone: 'error',
    title: `The ${carrier} was not opened, and nothing was changed.`,
    message,
  });
}

type Remark = Pick<Notice, 'title' | 'message' | 'actions'>;

export const blankedNotice = ({ blanked }: WorkspaceDocument): Remark | undefined =>
  blanked && { title: 'Some values are not the real ones.', message: describeBlanked(blanked).join(' ') };

/** Shows the review of the workspace that has just opened, with one notice of all that its reader must know. */
export function announce(
  { baseline, notes, blanked, sideBySide }: WorkspaceDocument,
  carrier: Carrier,
  remark?: Remark,
  hasNews = false,
): void {
  if (baseline || notes.some(isShown)) openReview({ tab: baseline && !hasNews ? 'changes' : 'notes' });
  if (sideBySide) openDialog({ name: 'side-by-side', of: sideBySide });
  const kept = deletedBy(manager.active?.now.notes ?? [], notes);
  const deleteToo = (): void => {
    receiveNotes(notes.filter(({ deleted }) => deleted));
    dismissNotice('received');
  };
  const deletion = kept.length > 0 && {
    title: `The ${carrier} would delete ${plural(kept.length, 'note')}.`,
    message: `You still have ${listOf(
      kept.map(({ text }) => code(text)),
      'and',
      3,
    )}.`,
    actions: [{ label: 'Delete here too', run: deleteToo }],
  };
  const [first, second] = [remark, deletion].filter((it) => it !== undefined && it !== false);
  if (!first) return;
  notify({
    topic: 'received',
    tone: deletion || blanked?.changed.length ? 'warning' : 'info',
    title: first.title,
    message: second ? `${first.message} ${second.title} ${second.message}` : first.message,
    actions: [...(first.actions ?? []), ...(second?.actions ?? [])],
  });
}
