import { type ReactNode, useEffect, useRef } from 'react';
import { redoLast, undoLast } from '../../session/history.ts';
import { useView } from '../../session/view.ts';
import { useWorkspace } from '../../session/workspace.ts';
import { historyKey } from '../../ui/keys.ts';
import { pasteAsFile } from '../files/intake.ts';
import { mountEditor } from './mount.ts';

const RESOURCE = /^(?:apiVersion|kind):/m;

/** The editor, on the open file. Load it with `lazy()`. */
export default function Editor({ onLeave }: { onLeave: () => void }): ReactNode {
  const ref = useRef<HTMLDivElement>(null);
  useEffect(() => {
    const element = ref.current as HTMLDivElement;
    const editor = mountEditor(element, onLeave);
    // A resource, or text for a whole file, replaces all of an untouched example, whose files would skew the result.
    const onPaste = (event: ClipboardEvent): void => {
      const text = event.clipboardData?.getData('text/plain') ?? '';
      if (!useWorkspace.getState().example || !(editor.selectsAll() || RESOURCE.test(text))) return;
      event.preventDefault();
      event.stopPropagation();
      pasteAsFile(text);
    };
    // A file's own history starts when it is first shown. The action that made or changed it before then comes next.
    const onKeyDown = (event: KeyboardEvent): void => {
      const direction = historyKey(event);
      if (direction === null || event.repeat || !editor.isAtEndOfHistory(direction === 'redo')) return;
      event.preventDefault();
      event.stopPropagation();
      if (direction === 'redo') redoLast();
      else undoLast(useView.getState().activeFile ?? '');
    };
    const stop = new AbortController();
    element.addEventListener('paste', onPaste, { signal: stop.signal, capture: true });
    element.addEventListener('keydown', onKeyDown, { signal: stop.signal, capture: true });
    return () => {
      stop.abort();
      editor.dispose();
    };
  }, [onLeave]);
  return <div ref={ref} className="editor" />;
}
