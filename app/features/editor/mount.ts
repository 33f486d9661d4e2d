import { toFileRange } from '@slipway/core/view';
import { useAnalysis } from '../../session/analysis.ts';
import { useShown } from '../../session/environment.ts';
import { useLayout } from '../../session/layout.ts';
import { moveCursor, revealRange, useView } from '../../session/view.ts';
import { useWorkspace } from '../../session/workspace.ts';
import { followPreview } from '../previews/follow.ts';
import './assist/index.ts';
import { OPTIONS } from './appearance.ts';
import { fileOf, locate, modelFor, rangeAt } from './models.ts';
import { monaco } from './monaco.ts';
import { showNotes } from './notes.ts';
import { showMarkers } from './problems.ts';

type Editor = monaco.editor.IStandaloneCodeEditor;

/** Escape closes each of these before it leaves the editor. */
const NOTHING_TO_CLOSE = [
  'suggestWidgetVisible',
  'findWidgetVisible',
  'inSnippetMode',
  'editorHasMultipleSelections',
  'editorHoverVisible',
  'markersNavigationVisible',
  'codeActionMenuVisible',
  'referenceSearchVisible',
]
  .map((context) => `!${context}`)
  .join(' && ');

/** Markers move with the text by themselves, so new ones can wait until the preview is painted. */
const MARKER_DELAY_MS = 150;

const viewStates = new WeakMap<monaco.editor.ITextModel, monaco.editor.ICodeEditorViewState | null>();

const wrapping = (): 'on' | 'off' => (useLayout.getState().wrapLines ? 'on' : 'off');

function rememberView(editor: Editor): void {
  const model = editor.getModel();
  if (model) viewStates.set(model, editor.saveViewState());
}

function showActiveFile(editor: Editor): void {
  const { activeFile } = useView.getState();
  const model = activeFile === null ? null : modelFor(activeFile);
  if (model === editor.getModel()) return;
  rememberView(editor);
  editor.setModel(model);
  if (!model) return;
  editor.restoreViewState(viewStates.get(model) ?? null);
  editor.updateOptions({ ariaLabel: `Text of ${activeFile}. Press Escape to leave the editor.` });
  showMarkers(model);
}

function selectRequested(editor: Editor): void {
  const { selecting } = useView.getState();
  const model = editor.getModel();
  if (!selecting || !model || fileOf(model) !== selecting.file) return;
  useView.setState({ selecting: null });
  const range = rangeAt(model, selecting);
  // The cursor goes to the start, where the key is, so that it highlights this value and not the next.
  editor.setSelection(monaco.Selection.fromRange(range, monaco.SelectionDirection.RTL));
  moveCursor(selecting.file, selecting.start, true);
  // In a narrow window the editor is still hidden, and has no size, until the next frame.
  requestAnimationFrame(() => {
    editor.layout();
    editor.revealRangeNearTopIfOutsideViewport(range.collapseToStart(), monaco.editor.ScrollType.Immediate);
    if (selecting.focus) editor.focus();
  });
}

function hoverRanges(editor: Editor): monaco.editor.IModelDeltaDecoration[] {
  const { hoverHighlight } = useView.getState();
  const { report } = useAnalysis.getState();
  const model = editor.getModel();
  if (!hoverHighlight || !report || !model || fileOf(model) !== hoverHighlight.file) return [];
  const range = rangeAt(model, toFileRange(hoverHighlight, report.detail.layout));
  return [{ range, options: { className: 'hover-highlight', linesDecorationsClassName: 'hover-highlight-margin' } }];
}

function reportCursor(editor: Editor, { position, source }: monaco.editor.ICursorPositionChangedEvent): void {
  const model = editor.getModel();
  const found = model && locate(model, position);
  if (found) moveCursor(found.file, found.offset, !editor.hasTextFocus() || source === 'api');
}

// Go to definition may lead to another file.
monaco.editor.registerEditorOpener({
  openCodeEditor(_source, uri, target) {
    const model = monaco.editor.getModel(uri);
    const start = target && 'startLineNumber' in target ? monaco.Range.getStartPosition(target) : target;
    const found = model && locate(model, start ?? { lineNumber: 1, column: 1 });
    if (found) revealRange({ file: found.file, start: found.offset, end: found.offset });
    return Boolean(found);
  },
});

export interface MountedEditor {
  /** Whether the keyboard is in the text, which has nothing left to undo or, with `redo`, to redo. */
  isAtEndOfHistory: (redo: boolean) => boolean;
  /** Whether the whole of the open file is selected. */
  selectsAll: () => boolean;
  dispose: () => void;
}

/** Puts the editor in an element, and keeps it in step with the stores. */
export function mountEditor(element: HTMLElement, onLeave: () => void): MountedEditor {
  const editor = monaco.editor.create(element, {
    ...OPTIONS,
    model: null,
    wordWrap: wrapping(),
    wrappingIndent: 'deepIndent',
    // A host or a formula stays whole where it can, and an inline hint moves to the next line first.
    wordWrapBreakAfterCharacters: ' \t',
    wordWrapBreakBeforeCharacters: '→',
    wordBasedSuggestions: 'off',
    acceptSuggestionOnEnter: 'smart',
    quickSuggestions: { other: true, strings: true, comments: false },
  });
  const hover = editor.createDecorationsCollection();
  const show = (): void => {
    showActiveFile(editor);
    selectRequested(editor);
    hover.set(hoverRanges(editor));
  };
  const leave = editor.addAction({
    id: 'slipway.leave',
    label: 'Leave the editor',
    keybindings: [monaco.KeyCode.Escape],
    keybindingContext: NOTHING_TO_CLOSE,
    run: onLeave,
  });
  editor.onDidChangeCursorPosition((event) => reportCursor(editor, event));
  editor.onDidPaste(() => void followPreview([useView.getState().activeFile ?? '']));

  let marking: ReturnType<typeof setTimeout> | undefined;
  const mark = (): void => {
    const model = editor.getModel();
    if (model) showMarkers(model);
  };
  const subscriptions = [
    showNotes(editor),
    useLayout.subscribe(({ wrapLines }, previous) => {
      if (wrapLines !== previous.wrapLines) editor.updateOptions({ wordWrap: wrapping() });
    }),
    useView.subscribe((view, previous) => {
      if (view.activeFile !== previous.activeFile || view.selecting || view.hoverHighlight !== previous.hoverHighlight)
        show();
    }),
    useWorkspace.subscribe(({ revision }) => {
      showActiveFile(editor);
      if (revision !== useAnalysis.getState().freshFrom) return;
      // Another file may have taken this one's name.
      editor.setPosition({ lineNumber: 1, column: 1 });
      editor.setScrollTop(0);
    }),
    useShown.subscribe(({ report }, previous) => {
      if (report === previous.report) return;
      clearTimeout(marking);
      marking = setTimeout(mark, MARKER_DELAY_MS);
    }),
  ];
  show();

  return {
    isAtEndOfHistory(redo) {
      const model = editor.getModel();
      return model !== null && editor.hasTextFocus() && !(redo ? model.canRedo() : model.canUndo());
    },
    selectsAll() {
      const whole = editor.getModel()?.getFullModelRange();
      return whole !== undefined && editor.hasTextFocus() && editor.getSelection()?.equalsRange(whole) === true;
    },
    dispose() {
      for (const unsubscribe of subscriptions) unsubscribe();
      clearTimeout(marking);
      rememberView(editor);
      leave.dispose();
      editor.dispose();
    },
  };
}
