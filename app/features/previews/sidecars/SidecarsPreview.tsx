import './sidecars.css';
import { sidecarsHeadline } from '@slipway/core/view';
import { Layers } from 'lucide-react';
import { lazy, type ReactNode, Suspense, useEffect, useMemo } from 'react';
import { useRevealedSubject } from '../../../session/revealedSubject.ts';
import { Segmented } from '../../../ui/Segmented.tsx';
import { EmptyState } from '../../../widgets/EmptyState.tsx';
import { HeadlineAnswer, UnreadNote } from '../../../widgets/HeadlineAnswer.tsx';
import type { PreviewProps } from '../types.ts';
import { Configs } from './Configs.tsx';
import { Generate } from './Generate.tsx';
import { showPart, useSidecarView } from './store.ts';
import { Workloads } from './Workloads.tsx';

const TaskDialog = lazy(() => import('./TaskDialog.tsx'));

const PARTS = [
  { value: 'configs', label: 'Configs' },
  { value: 'workloads', label: 'Workloads' },
  { value: 'generate', label: 'Generate YAML' },
] as const;

function NoConfigs(): ReactNode {
  return (
    <EmptyState icon={Layers} title="No sidecar configs" example="sidecars">
      Open the sidecar injector's config files or its ConfigMap, and the workloads that ask for them. You will see what
      each config inherits, and each pod after injection.
    </EmptyState>
  );
}

export default function SidecarsPreview({ report }: PreviewProps): ReactNode {
  const { sidecars, pods } = report;
  const part = useSidecarView((state) => state.part);
  const task = useSidecarView((state) => state.task);
  const headline = useMemo(() => sidecarsHeadline(report), [report]);
  const revealed = useRevealedSubject((state) => state.subject);
  useEffect(() => {
    if (revealed?.startsWith('sidecar:')) showPart('configs');
    if (revealed?.startsWith('pod:')) showPart('workloads');
  }, [revealed]);
  if (sidecars.length === 0 && !pods.some(({ detail }) => detail.request)) {
    return (
      <>
        <UnreadNote report={report} />
        <NoConfigs />
      </>
    );
  }
  return (
    <>
      <HeadlineAnswer headline={headline} />
      <div className="row">
        <Segmented label="Part of the sidecar preview" value={part} options={PARTS} onChange={showPart} />
      </div>
      {part === 'configs' && (sidecars.length > 0 ? <Configs report={report} /> : <NoConfigs />)}
      {part === 'workloads' && <Workloads report={report} />}
      {part === 'generate' && <Generate report={report} />}
      <Suspense>{task && <TaskDialog task={task} report={report} />}</Suspense>
    </>
  );
}
