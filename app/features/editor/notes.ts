import { isShown } from '@slipway/core/view';
import { useComparison } from '../../session/comparison/store.ts';
import { useReview } from '../../session/review.ts';
import { noteOnLine } from '../../session/reviewPane.ts';
import { fileOf } from './models.ts';
import { monaco } from './monaco.ts';

/** Marks the lines that have notes in the margin, and offers a note on any line. Returns what undoes that. */
export function showNotes(editor: monaco.editor.IStandaloneCodeEditor): () => void {
  const bubbles = editor.createDecorationsCollection();
  const openFile = (): string | null => {
    const model = editor.getModel();
    return model && fileOf(model);
  };
  const draw = (): void => {
    const { gone } = useComparison.getState();
    const notes = useReview.getState().notes.filter((note) => isShown(note) && !gone.has(note.id));
    const decorations = notes.flatMap(({ anchor, resolved }) => {
      if (anchor.kind !== 'line' || anchor.file !== openFile()) return [];
      const options = { glyphMarginClassName: resolved ? 'note-line note-line-resolved' : 'note-line' };
      return { range: new monaco.Range(anchor.line, 1, anchor.line, 1), options };
    });
    editor.updateOptions({ glyphMargin: decorations.length > 0 });
    bubbles.set(decorations);
  };
  const write = (position: monaco.Position | null): void => {
    const file = openFile();
    if (file !== null && position) noteOnLine(file, position.lineNumber);
  };
  const action = editor.addAction({
    id: 'slipway.note',
    label: 'Add a note on this line',
    keybindings: [monaco.KeyMod.CtrlCmd | monaco.KeyMod.Alt | monaco.KeyCode.KeyM],
    contextMenuGroupId: 'navigation',
    contextMenuOrder: 9,
    run: () => write(editor.getPosition()),
  });
  editor.onMouseUp(({ target }) => target.element?.classList.contains('note-line') && write(target.position));
  editor.onDidChangeModel(draw);
  const unsubscribe = useComparison.subscribe(draw);
  draw();
  return () => {
    unsubscribe();
    action.dispose();
  };
}
