import { type ReactNode, useMemo, useRef } from 'react';
import { useRowWindow } from './Rows.tsx';
import { YamlLine } from './YamlLine.tsx';

const CODE_LINE_HEIGHT = 20;
/** Shorter text is drawn whole, so that it can be selected and searched. */
const WHOLE_UP_TO = 400;

export interface CodeLinesProps {
  label: string;
  count: number;
  line: (index: number) => ReactNode;
  maxHeight?: number | string;
}

/** A scrolling box of equal lines, of any length. */
export function CodeLines({ label, count, line, maxHeight = 440 }: CodeLinesProps): ReactNode {
  const scroller = useRef<HTMLDivElement>(null);
  const whole = count <= WHOLE_UP_TO;
  const { indexes, before, after } = useRowWindow(scroller, whole ? 0 : count, CODE_LINE_HEIGHT);
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex lint/a11y/useSemanticElements: the keyboard must be able to scroll it, and it is no form.
    <div ref={scroller} className="code" role="group" aria-label={label} tabIndex={0} style={{ maxHeight }}>
      <pre data-whole={whole} style={{ paddingTop: before, paddingBottom: after }}>
        {whole ? Array.from({ length: count }, (_, index) => line(index)) : indexes.map(line)}
      </pre>
    </div>
  );
}

export interface CodeBlockProps extends Pick<CodeLinesProps, 'maxHeight'> {
  text: string;
  label?: string;
  language?: 'yaml' | 'text';
}

export function CodeBlock({ text, label = 'YAML', language = 'yaml', maxHeight }: CodeBlockProps): ReactNode {
  const lines = useMemo(() => text.replace(/\r?\n$/, '').split(/\r?\n/), [text]);
  const line = (index: number): ReactNode => (
    <span key={index} className="code-line">
      {language === 'yaml' ? <YamlLine text={lines[index] ?? ''} /> : lines[index]}
      {'\n'}
    </span>
  );
  return <CodeLines label={label} count={lines.length} line={line} maxHeight={maxHeight} />;
}
