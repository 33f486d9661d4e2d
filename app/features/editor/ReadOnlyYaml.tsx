import { type ReactNode, useEffect, useEffectEvent, useRef } from 'react';
import { useLayout } from '../../session/layout.ts';
import { OPTIONS } from './appearance.ts';
import { monaco } from './monaco.ts';

export interface ReadOnlyYamlProps {
  label: string;
  text: string;
  /** The cursor has moved to this offset. `chosen` is true for a click or Enter. */
  onLine: (offset: number, chosen: boolean) => void;
}

/** YAML that can be searched and copied, and whose lines can be chosen. It fills a flex parent. Load it with `lazy()`. */
export default function ReadOnlyYaml({ label, text, onLine }: ReadOnlyYamlProps): ReactNode {
  const ref = useRef<HTMLDivElement>(null);
  const shown = useRef<monaco.editor.IStandaloneCodeEditor>(null);
  const wraps = useLayout(({ narrow, wrapLines }) => narrow || wrapLines);
  const report = useEffectEvent((chosen: boolean): void => {
    const [model, position] = [shown.current?.getModel(), shown.current?.getPosition()];
    if (model && position) onLine(model.getOffsetAt(position), chosen);
  });
  useEffect(() => {
    const model = monaco.editor.createModel('', 'yaml');
    const editor = monaco.editor.create(ref.current as HTMLDivElement, {
      ...OPTIONS,
      model,
      ariaLabel: label,
      readOnly: true,
      tabFocusMode: true,
      wrappingIndent: 'indent',
    });
    shown.current = editor;
    editor.onDidChangeCursorPosition(({ source }) => source === 'keyboard' && report(false));
    editor.onMouseUp(({ event, target }) => {
      if (event.leftButton && target.position && editor.getSelection()?.isEmpty()) report(true);
    });
    editor.onKeyDown((event) => {
      if (event.keyCode !== monaco.KeyCode.Enter || !editor.hasTextFocus()) return;
      event.preventDefault();
      event.stopPropagation();
      report(true);
    });
    return () => {
      editor.dispose();
      model.dispose();
    };
  }, [label]);
  useEffect(() => shown.current?.updateOptions({ wordWrap: wraps ? 'on' : 'off' }), [wraps]);
  useEffect(() => {
    const editor = shown.current;
    const state = editor?.saveViewState() ?? null;
    editor?.setValue(text);
    editor?.restoreViewState(state);
  }, [text]);
  return <div ref={ref} className="editor editor-diff" />;
}
