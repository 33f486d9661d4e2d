import type { ItemRef } from '@slipway/core/view';
import { sessionStore } from '../../../session/session.ts';

export type LabelsDialog =
  { kind: 'pruning'; user: ItemRef | null; all: boolean } | { kind: 'pattern-builder'; user: ItemRef | null };

/** Held outside the preview, so that the command palette can open a dialog before the preview has loaded. */
export const useDialog = sessionStore<{ open: LabelsDialog | null }>(() => ({ open: null }));

export const openDialog = (open: LabelsDialog): void => useDialog.setState({ open });

export const closeDialog = (): void => useDialog.setState({ open: null });
