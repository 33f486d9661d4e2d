import { sessionStore } from '../../../session/session.ts';

/** Whether the upgrade plan is open. It judges the files once for each release, so it runs only on request. */
export const usePlanning = sessionStore<boolean>(() => false);

export const setPlanning = (open: boolean): void => usePlanning.setState(open);
