import { code, sidecarFamilies } from '@slipway/core/view';
import { lazy } from 'react';
import { offerCommands } from '../commands.ts';
import type { Preview } from '../types.ts';
import { showPart, showRecipe, startTask } from './store.ts';

export const sidecars: Preview = {
  id: 'sidecars',
  title: 'Sidecars',
  count: (report) => report.sidecars.length || report.pods.filter(({ detail }) => detail.request).length,
  component: lazy(() => import('./SidecarsPreview.tsx')),
};

const COMMANDS = [
  { title: 'Show pods before and after injection', run: () => showPart('workloads') },
  { title: 'Generate the sidecar ConfigMap', run: () => showRecipe('configmap') },
  { title: 'Generate pods after injection', run: () => showRecipe('pods') },
];

offerCommands(sidecars, (report) => [
  ...(sidecars.count(report) > 0 ? COMMANDS : []),
  ...sidecarFamilies(report.sidecars).flatMap(({ name, versions }) => {
    const newest = versions.find(({ resolved }) => resolved);
    if (name === null || !newest) return [];
    const run = (): void => startTask({ kind: 'version', id: newest.detail.id });
    return { title: `Start a new version of ${code(name)}`, keywords: 'sidecar inherit', run };
  }),
]);
