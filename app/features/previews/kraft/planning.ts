import { create } from 'zustand';

/** Whether the upgrade plan is open. It judges the files once for each release, so it runs only on request. */
export const usePlanning = create<boolean>(() => false);

export const setPlanning = (open: boolean): void => usePlanning.setState(open);
