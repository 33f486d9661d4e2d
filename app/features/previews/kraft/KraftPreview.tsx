import './kraft.css';
import {
  type Cluster,
  itemKey,
  itemRef,
  type KraftSwitches,
  kraftBlockers,
  kraftVerdict,
  MODE_NAMES,
  type Problem,
} from '@slipway/core/view';
import { ArrowUpRight, GitFork } from 'lucide-react';
import { lazy, type ReactNode, Suspense, useState } from 'react';
import { useQuery } from '../../../session/analysis/useQuery.ts';
import { Answer } from '../../../ui/Answer.tsx';
import { Button } from '../../../ui/Button.tsx';
import { Callout } from '../../../ui/Callout.tsx';
import { Chip } from '../../../ui/Chip.tsx';
import { Message } from '../../../ui/Message.tsx';
import { useStale } from '../../../ui/stale.ts';
import { Derived } from '../../../widgets/Derived.tsx';
import { EmptyState } from '../../../widgets/EmptyState.tsx';
import { Fixes } from '../../../widgets/Fixes.tsx';
import { RowMarks } from '../../../widgets/review/RowMarks.tsx';
import { ClusterPicker } from '../ClusterPicker.tsx';
import type { PreviewProps } from '../types.ts';
import { Checklist } from './Checklist.tsx';
import { Matrix } from './Matrix.tsx';
import { setPlanning, usePlanning } from './planning.ts';
import { ReleaseStrip } from './ReleaseStrip.tsx';

const UpgradePlan = lazy(() => import('./UpgradePlan.tsx'));

function ClusterKraft({ cluster, problems }: { cluster: Cluster; problems: readonly Problem[] }): ReactNode {
  const stale = useStale();
  const planning = usePlanning();
  const [switches, setSwitches] = useState<KraftSwitches>({});
  const trial = useQuery('tryKraft', stale ? null : { item: itemRef(cluster), ...switches });
  const trying = Object.values(switches).some((value) => value !== undefined);
  const { kraft, detail } = trying && trial ? trial : { kraft: cluster.kraft, detail: cluster.detail.kraft };
  const { inputs, release, subject, blockedBy } = cluster.detail;
  const inCluster =
    trying || stale
      ? []
      : problems.filter(
          ({ detail: { span } }) => !span || inputs.some(({ file, doc }) => span.file === file && span.doc === doc),
        );
  const own = inCluster.filter(({ area }) => area === 'kraft' || area === 'nodes');
  const warnings = own.filter(({ area, severity }) => area === 'kraft' && severity === 'warning');
  const unchecked = detail.prerequisites.some(({ state }) => state === 'unchecked');
  // What the switches decide is in the trial. All other errors still stand.
  const decided = new Set(cluster.detail.kraft.prerequisites.map(({ reason }) => reason));
  const blockers = kraftBlockers(cluster.detail, problems).filter(({ reason }) => !trying || !decided.has(reason));
  const verdict = kraftVerdict(cluster, { kraft, detail }, blockers.length);
  const blocker = kraft.released === 'refused' ? undefined : blockers[0];
  const why = blocker ?? detail.released;
  const refused = kraft.released === 'refused' || blockers.some((one) => blockedBy.some((error) => error === one));
  // An error that stops only a later component leaves the verdict true, but not reassuring.
  const faulty = inCluster.some(({ severity, detail: { span } }) => severity === 'error' && span);

  return (
    <>
      <Answer
        tone={refused ? 'error' : blocker || faulty || warnings.length > 0 ? 'warning' : unchecked ? 'info' : 'ok'}
        detail={
          <>
            <Derived why={why} className="derived-sentence">
              <Message text={why.reason} />
            </Derived>{' '}
            {release.assumed && (
              <Derived why={release}>
                <Chip tone="assumed">release assumed</Chip>
              </Derived>
            )}
            <RowMarks subject={subject} />
          </>
        }
        actions={
          !planning && (
            <Button size="small" icon={ArrowUpRight} disabled={stale} onClick={() => setPlanning(true)}>
              Plan an upgrade
            </Button>
          )
        }
      >
        {trying ? `With your switches, ${verdict}` : verdict}
      </Answer>
      {warnings.map(({ message, fixes, detail: { fingerprint } }) => (
        <Callout key={fingerprint} tone="warning" actions={fixes.length > 0 && <Fixes fixes={fixes} />}>
          {message}
        </Callout>
      ))}
      {planning && (
        <Suspense>
          <UpgradePlan cluster={cluster} />
        </Suspense>
      )}
      <Matrix cluster={cluster} kraft={kraft} detail={detail} switches={switches} onChange={setSwitches} />
      <Checklist release={cluster.strimzi} prerequisites={detail.prerequisites} problems={own} />
      <ReleaseStrip chosen={cluster.strimzi} outcomes={trial?.outcomes} />
    </>
  );
}

export default function KraftPreview({ report }: PreviewProps): ReactNode {
  if (report.clusters.length === 0) {
    return (
      <EmptyState icon={GitFork} title="No cluster yet" example="kraft">
        Paste a Kafka and its node pools to see whether each Strimzi release runs it on KRaft, on ZooKeeper, or not at
        all.
      </EmptyState>
    );
  }
  return (
    <ClusterPicker
      clusters={report.clusters}
      badge={({ kraft: { released }, detail }) => {
        const blocked = released === 'refused' || kraftBlockers(detail, report.problems).length > 0;
        return (
          <Chip tone={blocked ? 'error' : 'neutral'}>
            {MODE_NAMES[released]}
            {blocked && released !== 'refused' && ', blocked'}
          </Chip>
        );
      }}
    >
      {(cluster) => <ClusterKraft key={itemKey(cluster)} cluster={cluster} problems={report.problems} />}
    </ClusterPicker>
  );
}
