import './listeners.css';
import {
  awaitsPlaceholder,
  type Cluster,
  code,
  concernsListener,
  listenersHeadline,
  type Problem,
  plural,
  type Report,
} from '@slipway/core/view';
import { Braces, Network, Plus, Scaling } from 'lucide-react';
import { lazy, type ReactNode, Suspense, useMemo, useState } from 'react';
import { focusPane } from '../../../session/focus.ts';
import { showDock } from '../../../session/layout.ts';
import { useRevealedIndex } from '../../../session/revealedSubject.ts';
import { showPreview } from '../../../session/view.ts';
import { Button } from '../../../ui/Button.tsx';
import { Card } from '../../../ui/Card.tsx';
import { Chip } from '../../../ui/Chip.tsx';
import { useStale } from '../../../ui/stale.ts';
import { EmptyState } from '../../../widgets/EmptyState.tsx';
import { HeadlineAnswer, UnreadNote } from '../../../widgets/HeadlineAnswer.tsx';
import { RowMarks } from '../../../widgets/review/RowMarks.tsx';
import { ClusterPicker } from '../ClusterPicker.tsx';
import type { PreviewProps } from '../types.ts';
import { startJob, useJob, useOpening } from './jobs.ts';
import { ListenerCard } from './ListenerCard.tsx';
import { NodeLine } from './NodeLine.tsx';
import { PortLine } from './PortLine.tsx';

const JobDialog = lazy(() => import('./dialogs/JobDialog.tsx'));

const CARDS_AT_ONCE = 12;

/** Notes stay in the problem list, but for the one whose table looks right until a later broker is added. */
const isShown = ({ severity, code }: Problem): boolean => severity !== 'info' || code === 'glued-node-id';

function fillPlaceholders(): void {
  showDock('placeholders');
  focusPane('problems');
}

function ClusterListeners({ cluster, report }: { cluster: Cluster; report: Report }): ReactNode {
  const stale = useStale();
  const job = useJob((state) => state.job);
  const [shown, setShown] = useState(CARDS_AT_ONCE);
  const { listeners, detail } = cluster;
  const revealed = useRevealedIndex(listeners, (listener) => listener.detail.subject);
  const opening = useOpening((state) => listeners.findIndex((listener) => listener.detail.subject === state?.subject));
  const wanted = Math.max(revealed, opening);
  if (wanted >= shown) setShown(wanted + 1);
  const byListener = useMemo(() => {
    const problems = stale ? [] : report.problems.filter(isShown);
    return listeners.map((listener) => problems.filter((problem) => concernsListener(problem, listener)));
  }, [report, listeners, stale]);
  const headline = useMemo(() => listenersHeadline(report, cluster), [report, cluster]);
  const refused = cluster.kraft.released === 'refused' && !detail.stale;
  const checklist = (
    <Button size="small" onClick={() => showPreview('kraft')}>
      See the checklist
    </Button>
  );
  const assumed = `With no Kafka around it, it is taken as ${code(cluster.name)} in the namespace ${code(cluster.namespace)}.`;

  return (
    <>
      <HeadlineAnswer headline={headline} detail={detail.fragment && assumed} actions={refused && checklist} />
      <div className="cluster-bar">
        <NodeLine cluster={cluster} />
        <RowMarks subject={detail.subject} />
        <div className="row push">
          {listeners.some(awaitsPlaceholder) && (
            <Button size="small" icon={Braces} onClick={fillPlaceholders}>
              Fill in placeholders
            </Button>
          )}
          {detail.pools.length > 0 && (
            <Button size="small" icon={Scaling} disabled={stale} onClick={() => startJob({ kind: 'scale' })}>
              Scale
            </Button>
          )}
          <Button size="small" icon={Plus} disabled={stale} onClick={() => startJob({ kind: 'add' })}>
            Add listener
          </Button>
        </div>
      </div>
      {listeners.slice(0, shown).map((listener, at) => (
        <ListenerCard key={at} cluster={cluster} listener={listener} at={at} problems={byListener[at] ?? []} />
      ))}
      {listeners.length > shown && (
        <Button onClick={() => setShown(shown + 4 * CARDS_AT_ONCE)}>
          Show more of the {listeners.length} listeners
        </Button>
      )}
      <PortLine cluster={cluster} frame={(line) => <Card title="Advertised ports">{line}</Card>} />
      {job && (
        <Suspense>
          <JobDialog job={job} cluster={cluster} />
        </Suspense>
      )}
    </>
  );
}

export default function ListenersPreview({ report }: PreviewProps): ReactNode {
  if (report.clusters.length === 0) {
    return (
      <>
        <UnreadNote report={report} />
        <EmptyState icon={Network} title="No listeners yet" example="listeners">
          Paste a Kafka, or just its `listeners:`, to see the host and port that each broker advertises.
        </EmptyState>
      </>
    );
  }
  return (
    <ClusterPicker
      clusters={report.clusters}
      badge={({ listeners, detail }) =>
        detail.blockedBy.length > 0 ? (
          <Chip tone="error">blocked</Chip>
        ) : (
          <span className="caption">{plural(listeners.length, 'listener')}</span>
        )
      }
    >
      {(cluster) => <ClusterListeners cluster={cluster} report={report} />}
    </ClusterPicker>
  );
}
