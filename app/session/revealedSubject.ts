import { lineageOf, parseSubject } from '@slipway/core/view';
import { showEnvironment } from './environment.ts';
import { currentSession, sessionStore } from './session.ts';

/** The subject that the user has just jumped to. Lists bring it into view, and its row is highlighted for a moment. */
export const useRevealedSubject = sessionStore<{ subject: string | null }>(() => ({ subject: null }));

const HIGHLIGHT_MS = 2500;

export function revealSubject(subject: string): void {
  const { environment, type } = parseSubject(subject);
  // A problem with no environment shows in each.
  if (environment !== null || type !== 'problem') showEnvironment(environment);
  const store = useRevealedSubject.of(currentSession());
  store.setState({ subject });
  const revealed = store.getState();
  setTimeout(() => store.getState() === revealed && store.setState({ subject: null }), HIGHLIGHT_MS);
}

/** Which of some items is, or holds, the revealed subject; -1 if none. */
export function useRevealedIndex<Item>(items: readonly Item[], subjectOf?: (item: Item) => string): number {
  const subject = useRevealedSubject((state) => (subjectOf ? state.subject : null));
  if (subject === null || !subjectOf) return -1;
  const lineage = lineageOf(subject);
  return items.findIndex((item) => lineage.includes(subjectOf(item)));
}
