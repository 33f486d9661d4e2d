import { type ReactNode, useEffect, useRef } from 'react';
import { useLayout } from '../../session/layout.ts';
import { OPTIONS } from './appearance.ts';
import { monaco } from './monaco.ts';

export interface SideBySideProps {
  before: string;
  after: string;
  beforeLabel?: string;
  afterLabel?: string;
}

/** Monaco's read-only diff. It fills a flex parent. Load it with `lazy()`. */
export default function SideBySide({
  before,
  after,
  beforeLabel = 'Before',
  afterLabel = 'After',
}: SideBySideProps): ReactNode {
  const ref = useRef<HTMLDivElement>(null);
  const wraps = useLayout(({ narrow, wrapLines }) => narrow || wrapLines);
  useEffect(() => {
    const diff = monaco.editor.createDiffEditor(ref.current as HTMLDivElement, {
      ...OPTIONS,
      readOnly: true,
      lineDecorationsWidth: 14,
      wordWrap: wraps ? 'on' : 'off',
      wrappingIndent: 'indent',
      tabFocusMode: true,
      // Indentation is meaning in YAML.
      ignoreTrimWhitespace: false,
      renderGutterMenu: false,
      renderMarginRevertIcon: false,
      renderOverviewRuler: false,
      renderSideBySideInlineBreakpoint: 640,
    });
    const original = monaco.editor.createModel(before, 'yaml');
    const modified = monaco.editor.createModel(after, 'yaml');
    // Disposing of this cancels a diff that is still being worked out, which would fail once its texts are gone.
    const compared = diff.createViewModel({ original, modified });
    diff.setModel(compared);
    // The labels that the diff editor takes at creation never reach its inputs.
    diff.getOriginalEditor().updateOptions({ ariaLabel: beforeLabel });
    diff.getModifiedEditor().updateOptions({ ariaLabel: afterLabel });
    diff.revealFirstDiff();
    return () => {
      diff.setModel(null);
      compared.dispose();
      diff.dispose();
      original.dispose();
      modified.dispose();
    };
  }, [before, after, beforeLabel, afterLabel, wraps]);
  return <div ref={ref} className="editor editor-diff" />;
}
