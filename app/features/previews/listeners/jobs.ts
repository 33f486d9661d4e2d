import { sessionStore } from '../../../session/session.ts';

/** A dialog about the chosen cluster. `listener` is a place among its listeners. */
export type Job = { kind: 'add' | 'scale' | 'pin' } | { kind: 'collapse' | 'expand'; listener: number };

export const useJob = sessionStore<{ job: Job | null }>(() => ({ job: null }));

export const startJob = (job: Job): void => useJob.setState({ job });

export const endJob = (): void => useJob.setState({ job: null });

export type ListenerView = 'addresses' | 'generate' | 'path';

/** A listener's card that is to turn to a view and take the keyboard, as soon as it is there. */
export const useOpening = sessionStore<{ subject: string; view: ListenerView } | null>(() => null);

export const openListener = (subject: string, view: ListenerView): void => useOpening.setState({ subject, view }, true);
