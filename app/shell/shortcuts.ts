import { closeDialog, openDialog, useDialog } from '../session/dialogs.ts';
import { cyclePanes, dialogIsOpen, takesText } from '../session/focus.ts';
import { redoLast, undoLast } from '../session/history.ts';
import { setPresenting, useView } from '../session/view.ts';
import { historyKey, letterOf, withModifier } from '../ui/keys.ts';

export const PALETTE_KEYS = withModifier('K');

function actionFor(event: KeyboardEvent): (() => void) | null {
  const { key, shiftKey, target } = event;
  const forPalette = letterOf(event) === 'k' && !shiftKey;
  if (forPalette && useDialog.getState().open?.name === 'palette') return closeDialog;
  if (dialogIsOpen() || document.querySelector('.menu, .popover')) return null;
  if (forPalette) return () => openDialog({ name: 'palette' });
  const { presenting } = useView.getState();
  if (key === 'F6' && !presenting) return () => cyclePanes(shiftKey ? -1 : 1);
  // A text field and the editor have an undo and an Escape of their own.
  if (takesText(target)) return null;
  if (key === 'Escape' && presenting) return () => setPresenting(false);
  const direction = historyKey(event);
  return direction && { undo: () => undoLast(), redo: redoLast }[direction];
}

/** Listens for the studio's own keys, ahead of the editor, until the returned function is called. */
export function listenForShortcuts(): () => void {
  const onKeyDown = (event: KeyboardEvent): void => {
    const action = event.isComposing ? null : actionFor(event);
    if (!action) return;
    event.preventDefault();
    event.stopPropagation();
    action();
  };
  addEventListener('keydown', onKeyDown, true);
  return () => removeEventListener('keydown', onKeyDown, true);
}
