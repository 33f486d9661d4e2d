import { currentSession, sessionStore } from './session.ts';

/** The subject that the user has just jumped to. Lists bring it into view, and its row is highlighted for a moment. */
export const useRevealedSubject = sessionStore<{ subject: string | null }>(() => ({ subject: null }));

const HIGHLIGHT_MS = 2500;

export function revealSubject(subject: string): void {
  const store = useRevealedSubject.of(currentSession());
  store.setState({ subject });
  const revealed = store.getState();
  setTimeout(() => store.getState() === revealed && store.setState({ subject: null }), HIGHLIGHT_MS);
}

/** Whether a subject is this one, or a part of it, as a broker is of its listener and of its cluster. */
function isWithin(subject: string, whole: string): boolean {
  return subject === whole || subject.startsWith(`${whole.replace(/^cluster:/, 'listener:')}/`);
}

/** Which of some items is, or holds, the revealed subject; -1 if none. */
export function useRevealedIndex<Item>(items: readonly Item[], subjectOf?: (item: Item) => string): number {
  const subject = useRevealedSubject((state) => (subjectOf ? state.subject : null));
  return subject === null || !subjectOf ? -1 : items.findIndex((item) => isWithin(subject, subjectOf(item)));
}
