import { sessionStore } from './session.ts';

/** The frame's own dialogs. `path` names a new file, or renames the file or folder `from`. */
export type OpenDialog =
  | { name: 'environment'; of?: string; fill?: string }
  | { name: 'gallery' | 'settings' | 'palette' | 'deleted' | 'changes' }
  | { name: 'side-by-side'; of?: readonly string[] }
  | { name: 'path'; from?: string };

export const useDialog = sessionStore<{ open: OpenDialog | null }>(() => ({ open: null }));

export function openDialog(open: OpenDialog): void {
  useDialog.setState({ open });
}

export function closeDialog(): void {
  useDialog.setState({ open: null });
}
