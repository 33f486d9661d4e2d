import { sessionStore } from '../../../session/session.ts';

export type AccessView = 'grid' | 'topic' | 'user';

interface Choices {
  /** Null until one is chosen: the size of the cluster then decides. */
  view: AccessView | null;
  /** The keys of the chosen cluster, topic and user. */
  realm: string | null;
  topic: string | null;
  user: string | null;
}

export const useAccessView = sessionStore<Choices>(() => ({ view: null, realm: null, topic: null, user: null }));
