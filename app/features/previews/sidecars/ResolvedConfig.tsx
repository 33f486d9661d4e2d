import { type AnnotatedLine, countProvenance, type ItemMark, type Sidecar } from '@slipway/core/view';
import { PencilLine } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { useQuery } from '../../../session/analysis/useQuery.ts';
import { useCursorHighlight } from '../../../session/view.ts';
import { IconButton } from '../../../ui/Button.tsx';
import { Card } from '../../../ui/Card.tsx';
import { CodeLines } from '../../../ui/CodeBlock.tsx';
import { CopyButton } from '../../../ui/CopyButton.tsx';
import { classes } from '../../../ui/classes.ts';
import { StaleContext, useStale } from '../../../ui/stale.ts';
import { YamlLine } from '../../../ui/YamlLine.tsx';
import { Derived } from '../../../widgets/Derived.tsx';
import { startTask } from './store.ts';

function Mark({ id, mark }: { id: string; mark: ItemMark }): ReactNode {
  const stale = useStale();
  const { provenance, subject, source, why, override } = mark;
  return (
    <span className="item-mark">
      <Derived why={why}>
        <span className="item-provenance">{provenance}</span>{' '}
        <span className="item-source">
          {provenance === 'inherited' ? 'from' : 'by'} {source}
        </span>
      </Derived>
      {override && (
        <IconButton
          size="small"
          icon={PencilLine}
          label={`Override the ${subject.replaceAll('`', '')} here`}
          disabled={stale}
          onClick={() => startTask({ kind: 'override', id, ...override })}
        />
      )}
    </span>
  );
}

function Line({ id, line: { text, mark }, first }: { id: string; line: AnnotatedLine; first: boolean }): ReactNode {
  const highlighted = useCursorHighlight(useStale() ? null : mark?.why.span);
  return (
    <span
      className={classes(
        'code-line item-line',
        mark && `item-${mark.provenance}`,
        first && 'item-first',
        highlighted && 'item-highlight',
      )}
    >
      <span>
        <YamlLine text={text} />
      </span>
      {first && mark && <Mark id={id} mark={mark} />}
    </span>
  );
}

function ResolvedCard({ sidecar, title }: { sidecar: Sidecar; title: string }): ReactNode {
  const result = useQuery('annotateSidecar', { sidecar });
  const counts = Object.entries(countProvenance(sidecar)).filter(([, count]) => count > 0);
  const lines = result?.lines ?? [];
  const line = (at: number): ReactNode => {
    const own = lines[at] as AnnotatedLine;
    return <Line key={at} id={sidecar.detail.id} line={own} first={own.mark !== (lines[at - 1]?.mark ?? null)} />;
  };
  return (
    <Card
      level={3}
      title={title}
      meta={counts.map(([provenance, count]) => `${count} ${provenance}`).join(', ')}
      actions={<CopyButton variant="ghost" text={result?.text ?? ''} disabled={!result} />}
      flush
    >
      {result ? (
        <CodeLines label="Resolved YAML" count={lines.length} line={line} maxHeight={520} />
      ) : (
        <div className="placeholder" aria-busy="true" />
      )}
    </Card>
  );
}

/**
 * The config as the injector holds it, with each item's origin. A half-typed item is valid YAML of the wrong type, so
 * the last result stays on show until the config loads again.
 */
export function ResolvedConfig({ sidecar }: { sidecar: Sidecar }): ReactNode {
  const inherited = useStale();
  const [loaded, setLoaded] = useState(sidecar);
  if (sidecar.resolved && sidecar !== loaded) setLoaded(sidecar);
  if (!loaded.resolved || loaded.detail.id !== sidecar.detail.id) return null;
  const stale = !sidecar.resolved;
  return (
    <div className={classes(stale && 'stale')}>
      <div className="stale-content">
        <StaleContext value={inherited || stale}>
          <ResolvedCard sidecar={loaded} title={stale ? 'Out of date: as it last loaded' : 'Resolved config'} />
        </StaleContext>
      </div>
    </div>
  );
}
