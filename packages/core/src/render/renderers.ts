import { renderChart } from './helm/index.ts';
import { findUnlistedFiles, renderKustomization } from './kustomize/index.ts';
import type { Renderers } from './types.ts';

export const RENDERERS: Renderers = { helm: renderChart, kustomize: renderKustomization, findUnlistedFiles };
