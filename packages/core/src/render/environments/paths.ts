import { baseName } from '../../base/paths.ts';

const KUSTOMIZATIONS = ['kustomization.yaml', 'kustomization.yml', 'Kustomization'];

export const isChartPath = (path: string): boolean => baseName(path) === 'Chart.yaml';

export const isKustomizationPath = (path: string): boolean => KUSTOMIZATIONS.includes(baseName(path));
