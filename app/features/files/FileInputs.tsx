import { Upload } from 'lucide-react';
import type { ChangeEvent, ReactNode } from 'react';
import { offerFiles } from '../../session/readFiles.ts';
import { takeIn } from './intake.ts';

/** Opens the browser's own chooser. */
export function pickFiles(what: 'files' | 'folder'): void {
  const byInput = (): void => document.getElementById(`pick-${what}`)?.click();
  // Only this chooser gives a folder that can be saved to.
  const chosen = what === 'folder' ? window.showDirectoryPicker?.() : undefined;
  if (!chosen) byInput();
  chosen?.then(
    (root) => takeIn(import('../../session/disk/folder.ts').then(({ offerFolder }) => offerFolder(root))),
    (error: unknown) => (error instanceof DOMException && error.name === 'AbortError') || byInput(),
  );
}

function onChange({ target }: ChangeEvent<HTMLInputElement>): void {
  const offered = offerFiles(target.files ?? []);
  // The same file can then be chosen again, once it has changed on disk.
  target.value = '';
  if (offered.length > 0) void takeIn(offered);
}

export function FileInputs(): ReactNode {
  return (
    <>
      <label className="button button-ghost file-button">
        <Upload size={14} aria-hidden />
        <span className="wide-only">Open files</span>
        <input id="pick-files" type="file" multiple className="sr-only" onChange={onChange} />
      </label>
      <input
        id="pick-folder"
        type="file"
        hidden
        aria-label="Open a folder"
        onChange={onChange}
        {...{ webkitdirectory: '' }}
      />
    </>
  );
}
