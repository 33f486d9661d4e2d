import type { SubjectType } from '@slipway/core/view';
import { lazy, type ReactNode, Suspense } from 'react';
import { useComparison } from '../../session/comparison/store.ts';

const RemovedRows = lazy(async () => ({ default: (await import('../../widgets/review/RemovedRows.tsx')).RemovedRows }));

/** The types of subject that each preview shows. A subject's own preview is the last that lists its type. */
export const SUBJECT_TYPES = new Map<string, readonly SubjectType[]>([
  ['listeners', ['cluster', 'listener']],
  ['kraft', ['cluster']],
  ['labels', ['secret']],
  ['sidecars', ['sidecar', 'pod']],
  ['access', ['topic', 'user']],
]);

/** Ends a preview with the clusters, listeners, Secrets, sidecars or workloads that only the baseline has. */
export function RemovedItems({ preview }: { preview: string }): ReactNode {
  const compared = useComparison((index) => index.changes !== null);
  if (!compared) return null;
  return (
    <Suspense>
      {SUBJECT_TYPES.get(preview)?.map((type) => (
        <RemovedRows key={type} under={type} />
      ))}
    </Suspense>
  );
}
