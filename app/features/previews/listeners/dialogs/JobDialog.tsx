import { type Cluster, type ItemRef, itemRef } from '@slipway/core/view';
import type { ReactNode } from 'react';
import { useQueryState } from '../../../../session/analysis/useQuery.ts';
import { RewriteDialog } from '../../../../widgets/RewriteDialog.tsx';
import { endJob, type Job } from '../jobs.ts';
import { AddListenerDialog } from './AddListenerDialog.tsx';
import { ScaleDialog } from './ScaleDialog.tsx';

const REWRITES = {
  pin: {
    query: 'pinNodeIds',
    title: 'Pin node IDs',
    description: 'Writes the predicted IDs into their pools, so that they no longer depend on the order of creation.',
  },
  collapse: {
    query: 'collapseBrokers',
    title: 'Collapse to templates',
    description: 'Replaces per-broker values by templates, which also cover brokers that are added later.',
  },
  expand: {
    query: 'expandTemplates',
    title: 'Expand templates',
    description: 'Writes the templates out as `brokers[]`, which every release takes.',
  },
} as const;

function Rewriting({
  kind,
  cluster,
  listener,
}: {
  kind: keyof typeof REWRITES;
  cluster: ItemRef;
  listener: number;
}): ReactNode {
  const { query, ...words } = REWRITES[kind];
  return <RewriteDialog {...words} {...useQueryState(query, { item: cluster, listener })} onClose={endJob} />;
}

export default function JobDialog({ job, cluster }: { job: Job; cluster: Cluster }): ReactNode {
  if (job.kind === 'add') return <AddListenerDialog cluster={cluster} />;
  if (job.kind === 'scale') return <ScaleDialog cluster={cluster} />;
  return <Rewriting kind={job.kind} cluster={itemRef(cluster)} listener={'listener' in job ? job.listener : 0} />;
}
