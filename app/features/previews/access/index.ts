import { lazy } from 'react';
import { chosenCluster } from '../chosenCluster.ts';
import { offerCommands } from '../commands.ts';
import type { Preview } from '../types.ts';
import { onboardable, startOnboarding } from './onboard/store.ts';
import { useAccessView } from './store.ts';

export const access: Preview = {
  id: 'access',
  title: 'Access',
  count: (report) => report.users.length + report.topics.length,
  component: lazy(() => import('./AccessPreview.tsx')),
};

offerCommands(access, (report) =>
  access.count(report) === 0
    ? []
    : [
        {
          title: 'Show who can read or write a topic',
          keywords: 'acl permission partitions replicas',
          run: () => useAccessView.setState({ view: 'topic' }),
        },
        {
          title: 'Show what a user can do',
          keywords: 'acl permission group listener',
          run: () => useAccessView.setState({ view: 'user' }),
        },
      ],
);

offerCommands(access, (report) => {
  const cluster = chosenCluster({ ...report, clusters: onboardable(report.clusters) });
  const keywords = 'add new producer consumer user topic acl client settings librdkafka';
  return cluster ? [{ title: 'Onboard an application', keywords, run: () => startOnboarding(cluster) }] : [];
});
