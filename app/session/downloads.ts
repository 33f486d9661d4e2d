import { baseName } from '@slipway/core/view';
import { download } from '../ui/download.ts';
import { textOf, useWorkspace } from './workspace.ts';

export function downloadFile(path: string): void {
  const text = textOf(useWorkspace.getState().files, path);
  if (text !== undefined) download(baseName(path), text, 'application/octet-stream');
}

/** Saves the files as a ZIP. If the code for that cannot be loaded, it saves them one by one. */
export async function downloadAll(): Promise<void> {
  const { files } = useWorkspace.getState();
  try {
    const { zipFiles } = await import('./zip.ts');
    download('slipway-files.zip', zipFiles(files), 'application/zip');
  } catch {
    for (const path of Object.keys(files)) downloadFile(path);
  }
}
