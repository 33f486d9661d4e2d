import type { ResourceSides } from '@slipway/core/view';
import { useLayout } from './layout.ts';
import { sessionStore } from './session.ts';
import { type Files, useWorkspace } from './workspace.ts';

export interface PaneState {
  open: boolean;
  tab: 'changes' | 'notes';
  dialog: 'diff' | 'resource' | 'export' | 'workspace' | 'link' | 'patch' | null;
  /** The patch that was pasted or dropped on the page. */
  patch?: { name: string; text: string } | undefined;
  /** The file that the text diff opens on, in place of the one in the editor. */
  diffFile?: string | undefined;
  /** The resources that the rendered diff offers. */
  resources?: readonly ResourceSides[];
  /** The line that a note is being written on, in the files as they were then. */
  writing: { file: string; line: number; files: Files } | null;
}

export const usePane = sessionStore<PaneState>((previous) => ({
  open: previous?.open ?? false,
  tab: previous?.tab ?? 'changes',
  dialog: null,
  writing: null,
}));

/** Below this width there is no room for the file list, the editor, a preview and the review. */
const ROOMY = 1700;
let hidFiles = false;

export function openReview(state: Partial<PaneState> = {}): void {
  if (!usePane.getState().open) {
    hidFiles = useLayout.getState().filesOpen && !useLayout.getState().narrow && innerWidth < ROOMY;
    if (hidFiles) useLayout.setState({ filesOpen: false });
  }
  usePane.setState({ ...state, open: true });
}

export function closeReview(): void {
  if (hidFiles && !useLayout.getState().narrow) useLayout.setState({ filesOpen: true });
  hidFiles = false;
  usePane.setState({ open: false, dialog: null, writing: null });
}

export const closeReviewDialog = (): void => usePane.setState({ dialog: null, diffFile: undefined, patch: undefined });

/** Opens the notes of a line, with a box for another. */
export function noteOnLine(file: string, line: number): void {
  openReview({ tab: 'notes', writing: { file, line, files: useWorkspace.getState().files } });
}
