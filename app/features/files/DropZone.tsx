import { Upload } from 'lucide-react';
import { type ReactNode, useEffect, useState } from 'react';
import { dialogIsOpen, takesText } from '../../session/focus.ts';
import { offerDropped, offerFiles } from '../../session/readFiles.ts';
import { pasteAsFile, takeIn } from './intake.ts';

function onPaste(event: ClipboardEvent): void {
  const { target, clipboardData } = event;
  if (!clipboardData || takesText(target) || dialogIsOpen()) return;
  event.preventDefault();
  const text = clipboardData.getData('text/plain');
  // Some programs put a picture of copied text beside the text.
  const files = offerFiles([...clipboardData.files].filter(({ type }) => text === '' || !type.startsWith('image/')));
  if (files.length > 0) void takeIn(files);
  else pasteAsFile(text);
}

/** Takes files dropped anywhere on the page, and text pasted anywhere but in a field. */
export function DropZone(): ReactNode {
  const [over, setOver] = useState(false);
  useEffect(() => {
    const stop = new AbortController();
    const onDrag = (
      type: 'dragenter' | 'dragover' | 'dragleave' | 'drop',
      act: (data: DataTransfer, event: DragEvent) => void,
    ): void => {
      const listener = (event: DragEvent): void => {
        if (!event.dataTransfer?.types.includes('Files')) return;
        // The browser would otherwise leave the studio to show the file.
        event.preventDefault();
        // A dialog may take files for a purpose of its own.
        if (dialogIsOpen()) return;
        event.stopPropagation();
        act(event.dataTransfer, event);
      };
      addEventListener(type, listener, { signal: stop.signal, capture: true });
    };
    // A drop just after the pointer crosses into an element is refused unless entering it was accepted too.
    onDrag('dragenter', () => setOver(true));
    onDrag('dragover', () => setOver(true));
    onDrag('dragleave', (_, { relatedTarget }) => setOver(relatedTarget !== null));
    onDrag('drop', (data) => {
      setOver(false);
      void takeIn(offerDropped(data));
    });
    addEventListener('paste', onPaste, { signal: stop.signal });
    return () => stop.abort();
  }, []);

  if (!over) return null;
  return (
    <div className="drop-zone">
      <Upload size={24} aria-hidden />
      <strong>Drop files or folders</strong>
      <span className="muted">They never leave this browser.</span>
    </div>
  );
}
