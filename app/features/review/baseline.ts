import type { Baseline } from '@slipway/core/view';
import { toastWithUndo } from '../../session/history.ts';
import { setBaseline, useReview } from '../../session/review.ts';
import { openReview } from '../../session/reviewPane.ts';
import { currentWorkspace } from '../../session/workspace.ts';

/** Sets or clears the baseline. The one that it replaces may be the only copy of those files, so this can be undone. */
export function chooseBaseline(baseline: Baseline | null): void {
  const previous = useReview.getState().baseline;
  setBaseline(baseline);
  openReview({ tab: 'changes', dialog: null });
  if (previous)
    toastWithUndo(baseline ? 'Replaced the baseline.' : 'Cleared the baseline.', () => setBaseline(previous));
}

export function baselineFromPresent(): void {
  const time = new Date().toLocaleString('en-GB', { dateStyle: 'medium', timeStyle: 'short' });
  chooseBaseline({ label: `the state of ${time}`, ...currentWorkspace() });
}
