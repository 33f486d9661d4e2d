import type { Change, Comparison as Compared, Mark, Note } from '@slipway/core/view';
import { useReview } from '../review.ts';
import { sessionStore } from '../session.ts';

/** What follows from the review and the report. Rows look up their subject here. */
export interface Comparison {
  /** Null with no baseline, and until they are worked out. */
  changes: readonly Change[] | null;
  verdict: Compared['verdict'] | null;
  caveats: readonly string[];
  /** Why the baseline has no report. */
  failure: string | null;
  marks: ReadonlyMap<string, readonly Mark[]>;
  /** The marks of the rows of each listener and Secret, and of each type of subject. */
  marksUnder: ReadonlyMap<string, readonly Mark[]>;
  /** Every subject that has a mark, or a part with one. */
  touched: ReadonlySet<string>;
  /** The notes of each row, by its subject. */
  notes: ReadonlyMap<string, readonly Note[]>;
  /** The IDs of the notes whose subject is no longer in the files. */
  gone: ReadonlySet<string>;
}

export const useComparison = sessionStore<Comparison>(() => ({
  changes: null,
  verdict: null,
  caveats: [],
  failure: null,
  marks: new Map(),
  marksUnder: new Map(),
  touched: new Set(),
  notes: new Map(),
  gone: new Set(),
}));

function onReview(): void {
  const { baseline, notes } = useReview.getState();
  // Most visits never review, so the code that compares and follows is loaded by the first baseline or note.
  if (baseline || notes.length > 0) {
    import('./live.ts').catch(() =>
      useComparison.setState({ failure: 'Its code could not be loaded. Reload the page.' }),
    );
  }
}

onReview();
useReview.subscribe(onReview);
