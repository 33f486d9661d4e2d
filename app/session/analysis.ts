import type { Report } from '@slipway/core/view';
import { sessionStore } from './session.ts';
import { type Files, nextRevision } from './workspace.ts';

export interface AnalysisState {
  /** What the previews show: the newest report, with earlier results standing in for documents that do not parse. */
  report: Report | null;
  /** The workspace revision that the report describes, and its files. */
  revision: number;
  files: Files;
  /** Reports of earlier revisions are of other documents, so none of their results may stand in. */
  freshFrom: number;
  /** Work has been under way for long enough to deserve a hint. */
  slow: boolean;
  /** Why the newest revision has no report. */
  failure: string | null;
}

/** Quicker work shows no progress, which would only flicker. */
export const HINT_MS = 300;

export const useAnalysis = sessionStore<AnalysisState>(() => ({
  report: null,
  revision: -1,
  files: {},
  freshFrom: 0,
  slow: false,
  failure: null,
}));

/** Says that the next write puts other documents in the place of the present ones, and does not edit them. */
export function startAfresh(): void {
  useAnalysis.setState({ freshFrom: nextRevision() });
}
