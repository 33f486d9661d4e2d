import { lazy } from 'react';
import { offerCommands } from '../commands.ts';
import type { Preview } from '../types.ts';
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
