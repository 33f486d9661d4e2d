import type { Generated, Refusal } from '@slipway/core/view';
import { Download, FileCode } from 'lucide-react';
import type { ReactNode } from 'react';
import { Button } from '../ui/Button.tsx';
import { CodeBlock } from '../ui/CodeBlock.tsx';
import { CopyButton } from '../ui/CopyButton.tsx';
import { download } from '../ui/download.ts';
import { Message } from '../ui/Message.tsx';
import { useStale } from '../ui/stale.ts';
import { Notes, RefusalNote } from './Fixes.tsx';

export interface GeneratedPanelProps {
  /** Undefined while the first result is worked out. */
  result: Generated | Refusal | undefined;
  /** More buttons, before Copy. */
  actions?: ReactNode;
  maxHeight?: number | string;
}

/** Generated text with where it goes, Copy and Download; or why there is none, with the fixes. */
export function GeneratedPanel({ result, actions, maxHeight }: GeneratedPanelProps): ReactNode {
  const stale = useStale();
  if (!result) return <div className="placeholder" aria-busy="true" />;
  if (!result.ok) return <RefusalNote refusal={result} />;
  const { text, fileName, destination, notes } = result;
  return (
    <div className="stack generated">
      <p className="muted">
        <Message text={destination} />
      </p>
      <div className="code-frame">
        <div className="code-header">
          <FileCode size={14} aria-hidden />
          <span className="mono truncate grow">{fileName}</span>
          {actions}
          <CopyButton text={text} variant="ghost" />
          <Button
            size="small"
            variant="ghost"
            icon={Download}
            disabled={stale}
            onClick={() => download(fileName, text)}
          >
            Download
          </Button>
        </div>
        <CodeBlock
          text={text}
          label={fileName}
          language={/\.ya?ml$/.test(fileName) ? 'yaml' : 'text'}
          maxHeight={maxHeight}
        />
      </div>
      <Notes notes={notes} />
    </div>
  );
}
