import { type Cluster, type Listener, listenerCsv, listenerMarkdown, type Problem } from '@slipway/core/view';
import { ListCollapse, ListTree } from 'lucide-react';
import { lazy, type ReactNode, Suspense, useEffect, useRef, useState } from 'react';
import { Button } from '../../../ui/Button.tsx';
import { Callout } from '../../../ui/Callout.tsx';
import { Card } from '../../../ui/Card.tsx';
import { Chip } from '../../../ui/Chip.tsx';
import { CopyButton } from '../../../ui/CopyButton.tsx';
import { Segmented } from '../../../ui/Segmented.tsx';
import { useStale } from '../../../ui/stale.ts';
import { Derived } from '../../../widgets/Derived.tsx';
import { Fixes } from '../../../widgets/Fixes.tsx';
import { RowMarks } from '../../../widgets/review/RowMarks.tsx';
import { AddressTable } from './AddressTable.tsx';
import { type ListenerView, startJob, useOpening } from './jobs.ts';

const GeneratePane = lazy(async () => ({ default: (await import('./generate/GeneratePane.tsx')).GeneratePane }));
const PathPane = lazy(async () => ({ default: (await import('./generate/PathPane.tsx')).PathPane }));

const VIEWS = [
  { value: 'addresses', label: 'Addresses' },
  { value: 'generate', label: 'Generate' },
  { value: 'path', label: 'Path' },
] as const;

const PROBLEMS_SHOWN = 3;
const OVERRIDES_SHOWN = 12;

export interface ListenerCardProps {
  cluster: Cluster;
  listener: Listener;
  /** Its place among the cluster's listeners. */
  at: number;
  /** Those in its text or its routes that belong beside its table. */
  problems: readonly Problem[];
}

function Addresses({ cluster, listener, at, problems }: ListenerCardProps): ReactNode {
  const stale = useStale();
  const { overrides, templated, unusedOverrides } = listener.detail;
  const rewrite = { size: 'small', variant: 'ghost', disabled: stale } as const;
  return (
    <>
      <AddressTable nodes={cluster.nodes} listener={listener} />
      {(problems.length > 0 || unusedOverrides.length > 0) && (
        <div className="listener-problems stack">
          {unusedOverrides.length > 0 && (
            <div className="row caption">
              Unused overrides
              {unusedOverrides.slice(0, OVERRIDES_SHOWN).map(({ id, span }) => (
                <Derived
                  key={span.start}
                  why={{ reason: `No broker has the ID ${id}, so the operator ignores this entry.`, span }}
                >
                  <Chip tone="warning">{id}</Chip>
                </Derived>
              ))}
              {unusedOverrides.length > OVERRIDES_SHOWN && `and ${unusedOverrides.length - OVERRIDES_SHOWN} more`}
            </div>
          )}
          {problems.slice(0, PROBLEMS_SHOWN).map(({ severity, message, fixes, detail }) => (
            <Callout key={detail.fingerprint} tone={severity} actions={fixes.length > 0 && <Fixes fixes={fixes} />}>
              {message}
            </Callout>
          ))}
          {problems.length > PROBLEMS_SHOWN && (
            <p className="caption">{problems.length - PROBLEMS_SHOWN} more are in the problem list.</p>
          )}
        </div>
      )}
      <div className="listener-footer row">
        <CopyButton variant="ghost" label="Copy as Markdown" text={() => listenerMarkdown(cluster, listener)} />
        <CopyButton variant="ghost" label="Copy as CSV" text={() => listenerCsv(cluster, listener)} />
        <span className="row push">
          {overrides > 0 && (
            <Button {...rewrite} icon={ListCollapse} onClick={() => startJob({ kind: 'collapse', listener: at })}>
              Collapse to templates
            </Button>
          )}
          {templated && (
            <Button {...rewrite} icon={ListTree} onClick={() => startJob({ kind: 'expand', listener: at })}>
              Expand templates
            </Button>
          )}
        </span>
      </div>
    </>
  );
}

export function ListenerCard(props: ListenerCardProps): ReactNode {
  const { cluster, listener } = props;
  const { name, type, detail } = listener;
  const [view, setView] = useState<ListenerView>('addresses');
  const switcher = useRef<HTMLDivElement>(null);
  const opening = useOpening((state) => (state?.subject === detail.subject ? state.view : null));
  useEffect(() => {
    if (opening === null) return;
    if (opening !== view) return setView(opening);
    useOpening.setState(null, true);
    switcher.current?.querySelector<HTMLElement>(':checked')?.focus({ preventScroll: true });
    switcher.current?.closest('.listener')?.scrollIntoView({ block: 'start' });
  }, [opening, view]);
  const Pane = view === 'generate' ? GeneratePane : PathPane;
  const [blocker] = cluster.detail.blockedBy;
  const auth = detail.authentication;
  const security =
    auth === 'tls' && detail.tls ? ['mutual TLS'] : [detail.tls ? 'TLS' : 'no TLS', ...(auth ? [auth] : [])];
  return (
    <Card
      flush
      className="listener"
      title={<span className="mono">{name || 'no name'}</span>}
      meta={
        <>
          <Chip>{type || 'no type'}</Chip>
          {blocker && (
            <Derived why={blocker}>
              <Chip tone="error">blocked</Chip>
            </Derived>
          )}
          <Derived why={{ reason: 'The port that the brokers listen on.', span: detail.span }}>
            {[`port ${detail.port ?? 'unknown'}`, ...security].join(' · ')}
          </Derived>
          <RowMarks subject={detail.subject} />
        </>
      }
      actions={
        <div ref={switcher}>
          <Segmented label={`View of ${name}`} value={view} options={VIEWS} onChange={setView} />
        </div>
      }
    >
      {view === 'addresses' ? (
        <Addresses {...props} />
      ) : (
        <div className="card-body listener-pane">
          <Suspense fallback={<div className="placeholder" aria-busy="true" />}>
            <Pane cluster={cluster} listener={listener} />
          </Suspense>
        </div>
      )}
    </Card>
  );
}
