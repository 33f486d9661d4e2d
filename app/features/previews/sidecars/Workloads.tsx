import type { PodInjection } from '@slipway/core/view';
import { itemKey } from '@slipway/core/view';
import { Boxes } from 'lucide-react';
import { type ReactNode, useMemo } from 'react';
import { EmptyState } from '../../../widgets/EmptyState.tsx';
import { Picker } from '../../../widgets/Picker.tsx';
import { RowBadge } from '../../../widgets/review/RowBadge.tsx';
import { Stale } from '../../../widgets/Stale.tsx';
import type { PreviewProps } from '../types.ts';
import { OutcomeChip } from './chips.tsx';
import { PodDetail } from './PodDetail.tsx';
import { podSearchText, podTitle } from './pods.ts';
import { showPod, useSidecarView } from './store.ts';

const documentOf = ({ detail }: PodInjection) => detail.span;
const isBystander = ({ detail }: PodInjection): number => Number(detail.request === null);

function podRow(pod: PodInjection): ReactNode {
  return (
    <>
      <span className="mono truncate">{podTitle(pod)}</span>
      <RowBadge subject={pod.detail.subject} />
      <span className="caption truncate push workload-request">{pod.detail.request?.text}</span>
      <OutcomeChip pod={pod} />
    </>
  );
}

/** Every Pod and pod template, those that ask for a sidecar first, and the chosen one before and after injection. */
export function Workloads({ report }: PreviewProps): ReactNode {
  const selected = useSidecarView((state) => state.pod);
  const pods = useMemo(() => report.pods.toSorted((a, b) => isBystander(a) - isBystander(b)), [report.pods]);
  if (pods.length === 0) {
    return (
      <EmptyState icon={Boxes} title="No workloads" example="sidecars">
        Open a Pod, Deployment, StatefulSet, DaemonSet, Job or CronJob to see its pod before and after injection.
      </EmptyState>
    );
  }
  return (
    <Picker
      label="Workloads"
      items={pods}
      itemKey={itemKey}
      searchText={podSearchText}
      documentOf={documentOf}
      subjectOf={({ detail }) => detail.subject}
      selected={selected}
      onSelect={showPod}
      row={podRow}
    >
      {(pod) => (
        <Stale span={pod.detail.stale}>
          <PodDetail pod={pod} report={report} />
        </Stale>
      )}
    </Picker>
  );
}
