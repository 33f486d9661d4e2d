import './listeners.css';
import {
  addressFaults,
  type Cluster,
  code,
  isWithin,
  listOf,
  type Problem,
  plural,
  portsInWords,
} from '@slipway/core/view';
import { Braces, Network, Plus, Scaling } from 'lucide-react';
import { lazy, type ReactNode, Suspense, useMemo, useState } from 'react';
import { focusPane } from '../../../session/focus.ts';
import { showDock } from '../../../session/layout.ts';
import { useRevealedIndex } from '../../../session/revealedSubject.ts';
import { showPreview } from '../../../session/view.ts';
import { Answer } from '../../../ui/Answer.tsx';
import { Button } from '../../../ui/Button.tsx';
import { Card } from '../../../ui/Card.tsx';
import type { Tone } from '../../../ui/SeverityIcon.tsx';
import { useStale } from '../../../ui/stale.ts';
import { EmptyState } from '../../../widgets/EmptyState.tsx';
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

const awaitsPlaceholder = (listeners: Cluster['listeners']): boolean =>
  listeners.some(({ brokers }) =>
    brokers.some(({ detail: { host, port } }) => host.awaits ?? host.unfilled ?? port.awaits ?? port.unfilled),
  );

function fillPlaceholders(): void {
  showDock('placeholders');
  focusPane('problems');
}

/** `problems` is null for a result that is out of date, whose problems are no longer known. */
function answerFor({ name, nodes, listeners, detail }: Cluster, problems: readonly Problem[] | null): [Tone, string] {
  const who = detail.fragment ? 'This fragment' : code(name);
  const brokers = plural(nodes.filter((node) => node.roles.includes('broker')).length, 'broker');
  if (!problems) return ['info', `${who} had ${brokers} on ${plural(listeners.length, 'listener')}.`];
  const errors = problems.filter((problem) => problem.severity === 'error').length;
  const tone = errors > 0 ? 'error' : problems.length > 0 ? 'warning' : 'ok';
  if (listeners.length === 0) return ['info', `${who} has no listeners.`];
  const faults = listeners.flatMap((listener) =>
    addressFaults(listener).map((fault) => `on ${code(listener.name)} ${fault}`),
  );
  if (faults.length > 0)
    return [tone === 'ok' ? 'warning' : tone, `${who} has ${brokers}, and ${listOf(faults, 'and', 2)}.`];
  const [only] = listeners;
  const where = only && listeners.length === 1 ? portsInWords(only) : plural(listeners.length, 'listener');
  if (awaitsPlaceholder(listeners) && problems.length === 0)
    return ['info', `${who} has ${brokers}, and some of their addresses wait for a placeholder to be filled in.`];
  const rest =
    problems.length === 0
      ? 'with no clashes'
      : `with ${errors > 0 ? plural(errors, 'error') : plural(problems.length, 'warning')} to mend`;
  return [tone, `${who} has ${brokers} on ${where}, ${rest}.`];
}

function ClusterListeners({ cluster, problems }: { cluster: Cluster; problems: readonly Problem[] }): ReactNode {
  const stale = useStale();
  const job = useJob((state) => state.job);
  const [shown, setShown] = useState(CARDS_AT_ONCE);
  const { listeners, detail } = cluster;
  const revealed = useRevealedIndex(listeners, (listener) => listener.detail.subject);
  const opening = useOpening((state) => listeners.findIndex((listener) => listener.detail.subject === state?.subject));
  const wanted = Math.max(revealed, opening);
  if (wanted >= shown) setShown(wanted + 1);
  const byListener = useMemo(() => {
    const { file, doc } = detail.span;
    const own = stale
      ? []
      : problems.filter(
          (problem) => isShown(problem) && problem.detail.span?.file === file && problem.detail.span.doc === doc,
        );
    return listeners.map((listener) => own.filter((problem) => isWithin(problem.detail.span, listener.detail.extent)));
  }, [problems, listeners, detail, stale]);
  const refused = cluster.kraft.released === 'refused';
  const [tone, answer] = useMemo(
    () => answerFor(cluster, stale ? null : byListener.flat().filter(({ severity }) => severity !== 'info')),
    [cluster, byListener, stale],
  );

  return (
    <>
      {refused ? (
        <Answer
          tone="error"
          detail={detail.kraft.released.reason}
          actions={
            <Button size="small" onClick={() => showPreview('kraft')}>
              See the checklist
            </Button>
          }
        >
          {`Strimzi ${cluster.strimzi} refuses ${code(cluster.name)}, so none of these addresses would exist.`}
        </Answer>
      ) : (
        <Answer
          tone={tone}
          detail={
            detail.fragment &&
            `With no Kafka around it, it is taken as ${code(cluster.name)} in the namespace ${code(cluster.namespace)}.`
          }
        >
          {answer}
        </Answer>
      )}
      <div className="cluster-bar">
        <NodeLine cluster={cluster} />
        <RowMarks subject={detail.subject} />
        <div className="row push">
          {awaitsPlaceholder(listeners) && (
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
      <EmptyState icon={Network} title="No listeners yet" example="listeners">
        Paste a Kafka, or just its `listeners:`, to see the host and port that each broker advertises.
      </EmptyState>
    );
  }
  return (
    <ClusterPicker
      clusters={report.clusters}
      badge={({ listeners }) => <span className="caption">{plural(listeners.length, 'listener')}</span>}
    >
      {(cluster) => <ClusterListeners cluster={cluster} problems={report.problems} />}
    </ClusterPicker>
  );
}
