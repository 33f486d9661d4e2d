import { type Cluster, code } from '@slipway/core/view';
import { lazy } from 'react';
import { chosenCluster } from '../chosenCluster.ts';
import { offerCommands, type PreviewCommand } from '../commands.ts';
import type { Preview } from '../types.ts';
import { type Job, openListener, startJob } from './jobs.ts';

export const listeners: Preview = {
  id: 'listeners',
  title: 'Listeners',
  count: ({ clusters }) => clusters.reduce((sum, cluster) => sum + cluster.listeners.length, 0),
  component: lazy(() => import('./ListenersPreview.tsx')),
};

const job = (title: string, keywords: string, started: Job): PreviewCommand => ({
  title,
  keywords,
  run: () => startJob(started),
});

function commandsFor({ listeners: all, nodes, detail }: Cluster): (PreviewCommand | false)[] {
  return [
    job('Add a listener', 'expose gateway ingress route load balancer node port', { kind: 'add' }),
    detail.pools.length > 0 && job('Scale a pool', 'what if replicas brokers', { kind: 'scale' }),
    nodes.some(({ idSource }) => idSource === 'predicted') && job('Pin node IDs', 'next-node-ids', { kind: 'pin' }),
    ...all.flatMap(({ name, type, detail: { subject, overrides, templated } }, listener) => [
      {
        title: `Generate ${type === 'internal' ? '' : 'routes and '}client properties for ${code(name)}`,
        keywords: 'yaml tlsroute tcproute nginx dns certificate',
        run: () => openListener(subject, 'generate'),
      },
      { title: `Draw the path to ${code(name)}`, keywords: 'svg diagram', run: () => openListener(subject, 'path') },
      overrides > 0 && job(`Collapse ${code(name)} to templates`, 'brokers overrides', { kind: 'collapse', listener }),
      templated && job(`Expand the templates of ${code(name)}`, 'brokers overrides', { kind: 'expand', listener }),
    ]),
  ];
}

offerCommands(listeners, (report) => {
  const cluster = chosenCluster(report);
  return cluster ? commandsFor(cluster).filter((command) => command !== false) : [];
});
