import { lazy } from 'react';
import { offerCommands } from '../commands.ts';
import type { Preview } from '../types.ts';
import { setPlanning } from './planning.ts';

export const kraft: Preview = {
  id: 'kraft',
  title: 'KRaft',
  count: ({ clusters }) => clusters.length,
  component: lazy(() => import('./KraftPreview.tsx')),
};

offerCommands(kraft, ({ clusters }) =>
  clusters.length > 0
    ? [{ title: 'Plan an upgrade', keywords: 'what if release v1 migrate zookeeper', run: () => setPlanning(true) }]
    : [],
);
