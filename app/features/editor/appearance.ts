import './editor.css';
import { useTheme } from '../../session/theme.ts';
import { monaco } from './monaco.ts';

/** A design token as six or eight hex digits. The build shortens some to three. */
function colour(token: string): string {
  const value = getComputedStyle(document.documentElement).getPropertyValue(`--${token}`).trim();
  return value.length <= 5 ? value.replace(/[\da-f]/gi, '$&$&') : value;
}

const SYNTAX = {
  '': 'text',
  type: 'code-key',
  string: 'text',
  'string.yaml': 'text',
  keyword: 'code-number',
  number: 'code-number',
  namespace: 'code-string',
  tag: 'code-string',
  comment: 'text-muted',
  operators: 'text-muted',
  delimiter: 'text-muted',
};

const SURFACES = {
  focusBorder: 'accent',
  'editor.background': 'bg',
  'editor.foreground': 'text',
  'editor.lineHighlightBackground': 'bg-subtle',
  'editor.selectionBackground': 'selection',
  'editor.inactiveSelectionBackground': 'selection',
  'editorCursor.foreground': 'accent',
  'editorLineNumber.foreground': 'text-muted',
  'editorLineNumber.activeForeground': 'text',
  'editorLineNumber.dimmedForeground': 'text-muted',
  'editorIndentGuide.background1': 'bg-muted',
  'editorIndentGuide.activeBackground1': 'border-strong',
  'editorError.foreground': 'error',
  'editorOverviewRuler.errorForeground': 'error',
  'editorWarning.foreground': 'warning',
  'editorInfo.foreground': 'accent',
  'editorLightBulb.foreground': 'accent',
  'editorLightBulbAutoFix.foreground': 'accent',
  'editorInlayHint.foreground': 'text-muted',
  'editorInlayHint.background': 'bg-muted',
  'editorWidget.background': 'bg-raised',
  'editorWidget.border': 'border-strong',
  'editorSuggestWidget.selectedBackground': 'accent-bg',
  'editorSuggestWidget.selectedForeground': 'text',
  'editorSuggestWidget.selectedIconForeground': 'text',
  'editorSuggestWidget.focusHighlightForeground': 'accent',
  'list.highlightForeground': 'accent',
  'textLink.foreground': 'accent',
  'diffEditor.insertedLineBackground': 'ok-bg',
  'diffEditor.removedLineBackground': 'error-bg',
  'diffEditor.unchangedRegionBackground': 'bg-muted',
  'diffEditor.unchangedRegionForeground': 'text-muted',
};

function applyTheme(): void {
  monaco.editor.defineTheme('slipway', {
    base: useTheme.getState().shown === 'dark' ? 'vs-dark' : 'vs',
    inherit: false,
    rules: Object.entries(SYNTAX).map(([token, name]) => ({ token, foreground: colour(name) })),
    colors: {
      ...Object.fromEntries(Object.entries(SURFACES).map(([key, name]) => [key, colour(name)])),
      'scrollbarSlider.background': `${colour('text-muted')}30`,
      'scrollbarSlider.hoverBackground': `${colour('text-muted')}58`,
      'scrollbarSlider.activeBackground': `${colour('text-muted')}70`,
      'scrollbar.shadow': '#00000000',
      'diffEditor.insertedTextBackground': `${colour('ok')}1c`,
      'diffEditor.removedTextBackground': `${colour('error')}1c`,
    },
  });
  monaco.editor.setTheme('slipway');
}

applyTheme();
useTheme.subscribe(applyTheme);
// Monaco measures its font once, which may be before the font has arrived.
document.fonts.load('13px "JetBrains Mono"').then(monaco.editor.remeasureFonts, () => {});

/** What the editor and the diff share. */
export const OPTIONS = {
  automaticLayout: true,
  fixedOverflowWidgets: true,
  fontFamily: '"JetBrains Mono", ui-monospace, monospace',
  fontSize: 12.5,
  lineHeight: 20,
  lineNumbersMinChars: 4,
  lineDecorationsWidth: 2,
  minimap: { enabled: false },
  overviewRulerBorder: false,
  hideCursorInOverviewRuler: true,
  padding: { top: 8, bottom: 8 },
  scrollBeyondLastLine: false,
  scrollbar: { verticalScrollbarSize: 10, horizontalScrollbarSize: 10, useShadows: false },
  unusualLineTerminators: 'off',
} satisfies monaco.editor.IEditorOptions;
