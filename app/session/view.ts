import { type DocumentRef, type FileRange, indexAt, type Span, toFileRange } from '@slipway/core/view';
import { useAnalysis } from './analysis.ts';
import { sessionStore } from './session.ts';
import { type Files, textOf, useWorkspace } from './workspace.ts';

/** The editor's cursor, counted as spans are. */
export interface Cursor extends DocumentRef {
  offset: number;
  /** A click in a preview or a list put it there, not the user's own move in the editor. */
  revealed: boolean;
}

export interface ViewState {
  activeFile: string | null;
  /** The file that the user last asked for as a whole, and not by way of a value or an edit in it. */
  browsed: string | null;
  /** The ID of the open preview. */
  preview: string;
  /** The environment that the user chose. `environment.ts` says which is shown. */
  environment: string | undefined;
  /** The environment's output stands in the place of the preview. */
  rendered: boolean;
  /** Which half a narrow window shows. */
  pane: 'edit' | 'preview';
  presenting: boolean;
  cursor: Cursor | null;
  /** The source of the value under the pointer. */
  hoverHighlight: Span | null;
  /** A range that the editor has yet to select. */
  selecting: (FileRange & { focus: boolean }) | null;
}

export const useView = sessionStore<ViewState>((previous) => ({
  activeFile: null,
  browsed: null,
  preview: 'listeners',
  environment: undefined,
  rendered: false,
  pane: previous?.pane ?? 'preview',
  presenting: previous?.presenting ?? false,
  cursor: null,
  hoverHighlight: null,
  selecting: null,
}));

export function firstFile(files: Files): string | null {
  const paths = Object.keys(files).sort();
  return paths.find((path) => !path.includes('/')) ?? paths[0] ?? null;
}

useWorkspace.subscribe(({ files }) => {
  const { activeFile } = useView.getState();
  if (activeFile !== null && Object.hasOwn(files, activeFile)) return;
  useView.setState({ activeFile: firstFile(files), cursor: null, hoverHighlight: null, selecting: null });
});

export function openFile(path: string): void {
  if (useView.getState().activeFile !== path) useView.setState({ activeFile: path, browsed: null, cursor: null });
}

/** Opens a file, and has the previews turn to what it holds. */
export function browseFile(path: string): void {
  openFile(path);
  useView.setState({ browsed: path });
}

/** A choice made in a preview holds, in the others too, until the user next moves the cursor or opens a file. */
export function stopFollowing(): void {
  useView.setState(({ cursor }) => ({ browsed: null, cursor: cursor && { ...cursor, revealed: true } }));
}

export function showPreview(preview: string): void {
  useView.setState({ preview, rendered: false });
}

export function showRendered(rendered: boolean): void {
  useView.setState({ rendered });
}

export function showPane(pane: ViewState['pane']): void {
  useView.setState({ pane });
}

export function setPresenting(presenting: boolean): void {
  useView.setState({ presenting });
}

export function setHoverHighlight(span: Span | null): void {
  if (useView.getState().hoverHighlight !== span) useView.setState({ hoverHighlight: span });
}

/** Opens a file and selects a range of it. Without `focus`, the keyboard stays where it is. */
export function revealRange(range: FileRange, focus = true): void {
  if (textOf(useWorkspace.getState().files, range.file) === undefined) return;
  useView.setState({
    activeFile: range.file,
    browsed: null,
    selecting: { ...range, focus },
    pane: 'edit',
    presenting: false,
  });
}

/** Selects the text that a span of the present report stands for. */
export function reveal(span: Span, focus = true): void {
  const { report } = useAnalysis.getState();
  if (report) revealRange(toFileRange(span, report.detail.layout), focus);
}

/** Records the editor's cursor, given as an offset into its file. */
export function moveCursor(file: string, offset: number, revealed: boolean): void {
  const starts = useAnalysis.getState().report?.detail.layout[file]?.offsets ?? [];
  const doc = indexAt(starts, offset);
  useView.setState({ cursor: { file, doc, offset: offset - (starts[doc] ?? 0), revealed } });
}

function holdsCursor(span: Span | null | undefined, cursor: Cursor | null): boolean {
  if (!span || !cursor || span.file !== cursor.file || span.doc !== cursor.doc) return false;
  return span.start <= cursor.offset && cursor.offset <= span.end;
}

/** Whether the cursor is in a span. It renders again only when the answer changes. */
export function useCursorHighlight(span: Span | null | undefined): boolean {
  return useView((state) => holdsCursor(span, state.cursor));
}
