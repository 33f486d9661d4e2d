import { describeStep } from '@slipway/core/view';
import { Download } from 'lucide-react';
import { lazy, type ReactNode, Suspense, useState } from 'react';
import { runQuery } from '../../session/analysis/client.ts';
import { useQuery } from '../../session/analysis/useQuery.ts';
import { useReport } from '../../session/environment.ts';
import { reveal } from '../../session/view.ts';
import { Button } from '../../ui/Button.tsx';
import { Callout } from '../../ui/Callout.tsx';
import { CopyButton } from '../../ui/CopyButton.tsx';
import { download } from '../../ui/download.ts';
import { Message } from '../../ui/Message.tsx';

const ReadOnlyYaml = lazy(() => import('../editor/ReadOnlyYaml.tsx'));

const LOADING = <p className="loading">Rendering…</p>;

/** What an environment deploys. A click on a line, or Enter, selects its source in the editor. */
export default function RenderedView({ environment }: { environment: string }): ReactNode {
  const text = useQuery('renderedText', { environment });
  const [offset, setOffset] = useState<number | null>(null);
  const source = useQuery('renderedSource', offset === null ? null : { environment, offset });
  const report = useReport();
  const isShort = report?.detail.unread.some(({ reason }) => reason === 'not-rendered');
  async function onLine(at: number, chosen: boolean): Promise<void> {
    setOffset(at);
    const span = chosen ? await runQuery('renderedSource', { environment, offset: at }).catch(() => null) : null;
    if (span) reveal(span, false);
  }

  if (text === undefined) return LOADING;
  return (
    <section className="rendered" aria-label="Rendered output">
      {isShort && (
        <Callout tone="warning">
          Part of this environment could not be rendered, and is missing here. The problems say why.
        </Callout>
      )}
      <Suspense fallback={LOADING}>
        <ReadOnlyYaml
          label="Rendered output"
          text={text || '# This environment deploys nothing.\n'}
          onLine={(at, chosen) => void onLine(at, chosen)}
        />
      </Suspense>
      <div className="rendered-footer">
        <div className="grow caption" aria-live="polite">
          {source?.trace ? (
            <ol className="trace">
              {source.trace.map((step) => (
                <li key={describeStep(step)}>
                  <button
                    type="button"
                    className="derived"
                    disabled={!step.span}
                    onClick={() => step.span && reveal(step.span)}
                  >
                    <Message text={describeStep(step)} />
                  </button>
                </li>
              ))}
            </ol>
          ) : source ? (
            <Message text={`Written in \`${source.file}\`.`} />
          ) : (
            'Click a line, or press Enter on it, to go to its source.'
          )}
        </div>
        <CopyButton text={text} />
        <Button size="small" variant="ghost" icon={Download} onClick={() => download('rendered.yaml', text)}>
          Download
        </Button>
      </div>
    </section>
  );
}
