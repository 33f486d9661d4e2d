import { PROJECT_FILE } from '../model/environment.ts';
import type { Workspace } from '../model/workspace.ts';
import { isChartFile, isKustomization } from '../source/file-types.ts';

/** Which renderers a workspace may call for. It goes by paths alone, so that it can be asked before anything is read. */
export function renderersNeeded({ files, settings }: Workspace): { helm: boolean; kustomize: boolean } {
  const paths = Object.keys(files);
  const isDeclared = Boolean(settings?.environments?.length) || paths.some((path) => path.endsWith(PROJECT_FILE));
  return { helm: isDeclared || paths.some(isChartFile), kustomize: isDeclared || paths.some(isKustomization) };
}
