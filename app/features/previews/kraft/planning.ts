import { sessionStore } from '../../../session/session.ts';

/** Whether the upgrade plan is open. It judges the files once for each release, so it runs only on request. */
export const usePlanning = sessionStore<boolean>(() => false);

export const setPlanning = (open: boolean): void => usePlanning.setState(open);

export interface PlanRange {
  /** The user's choice. */
  from?: string;
  /** Where the last plan began, without such a choice. */
  assumedFrom?: string;
  to?: string;
}

/** By the cluster's subject. A fix may change what the files suggest, and the plan must still start where the cluster is. */
export const usePlanRanges = sessionStore<Record<string, PlanRange>>(() => ({}));

export const setPlanRange = (subject: string, range: PlanRange): void =>
  usePlanRanges.setState((ranges) => ({ [subject]: { ...ranges[subject], ...range } }));
