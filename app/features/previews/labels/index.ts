import { lazy } from 'react';
import { offerCommands } from '../commands.ts';
import type { Preview } from '../types.ts';
import { openDialog } from './dialogs.ts';

export const labels: Preview = {
  id: 'labels',
  title: 'Secret labels',
  count: (report) => report.secrets.length,
  component: lazy(() => import('./LabelsPreview.tsx')),
};

offerCommands(labels, ({ secrets }) => [
  {
    title: 'Stop Argo CD deleting Secrets',
    keywords: 'argocd prune user',
    // With no user, the preview says what is needed.
    run: () => secrets.length > 0 && openDialog({ kind: 'pruning', user: null, all: true }),
  },
]);
