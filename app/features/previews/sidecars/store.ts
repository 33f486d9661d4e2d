import type { ListKey } from '@slipway/core/view';
import { sessionStore } from '../../../session/session.ts';

export type Part = 'configs' | 'workloads' | 'generate';
export type Recipe = 'configmap' | 'pods';

/** A rewrite whose dialog is open. `id` is the config that it is about. */
export type Task =
  | { kind: 'version' | 'latest' | 'request'; id: string }
  | { kind: 'override'; id: string; list: ListKey; name: string };

interface SidecarView {
  part: Part;
  recipe: Recipe;
  /** The ID of the chosen config. */
  config: string | null;
  /** The key of the chosen pod. */
  pod: string | null;
  task: Task | null;
  configMap: { name: string; namespace: string };
}

const INITIAL: SidecarView = {
  part: 'configs',
  recipe: 'configmap',
  config: null,
  pod: null,
  task: null,
  configMap: { name: '', namespace: '' },
};

/** What the preview shows. It outlives the tab, and starts afresh with each workspace. */
export const useSidecarView = sessionStore<SidecarView>(() => INITIAL);

export const showPart = (part: Part): void => useSidecarView.setState({ part });
export const showConfig = (config: string): void => useSidecarView.setState({ part: 'configs', config });
export const showPod = (pod: string): void => useSidecarView.setState({ part: 'workloads', pod });
export const showRecipe = (recipe: Recipe): void => useSidecarView.setState({ part: 'generate', recipe });
export const startTask = (task: Task): void => useSidecarView.setState({ task });
export const endTask = (): void => useSidecarView.setState({ task: null });
