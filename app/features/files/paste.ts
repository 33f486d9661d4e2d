import { addFiles, freePath, ownContents } from '../../session/files.ts';
import { followPreview } from '../previews/follow.ts';

/** Makes a new file of pasted text. It never replaces one of the user's own. */
export function pasteAsFile(text: string): void {
  if (text.trim() === '') return;
  const path = freePath('pasted.yaml', ownContents().files);
  addFiles({ [path]: text });
  void followPreview([path]);
}
