import { type Cluster, type GuideArgs, itemRef, type Listener, type RecipeOptions } from '@slipway/core/view';
import { sessionStore } from '../../../../session/session.ts';

export interface ListenerProps {
  cluster: Cluster;
  listener: Listener;
}

type Choices = RecipeOptions & Pick<GuideArgs, 'recipe'>;

/** What the user chose for each listener. The Generate and Path views share it, and it outlasts both. */
const useChoices = sessionStore<ReadonlyMap<string, Choices>>(() => new Map());

/** For a new listener, which must not get the choices of an earlier one of its name. */
export const resetChoices = (subject: string, choices: Choices): void =>
  useChoices.setState((all) => new Map(all).set(subject, choices), true);

export interface Choosing {
  /** Names the listener, and holds the choices. */
  args: GuideArgs;
  choose: (changed: Choices) => void;
}

export function useChoosing({ cluster, listener }: ListenerProps): Choosing {
  const { subject } = listener.detail;
  const choices = useChoices((all) => all.get(subject));
  const named = { cluster: `${cluster.namespace}/${cluster.name}`, listener: listener.name };
  return {
    args: { ...named, item: itemRef(cluster), ...choices },
    choose: (changed) =>
      useChoices.setState((all) => new Map(all).set(subject, { ...all.get(subject), ...changed }), true),
  };
}
