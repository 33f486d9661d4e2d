import type { Baseline } from '@slipway/core/view';
import { setBaseline, useReview } from '../../session/review.ts';
import { openReview } from '../../session/reviewPane.ts';
import { currentWorkspace, useWorkspace } from '../../session/workspace.ts';
import { toast } from '../../ui/toastStore.ts';

/** Sets or clears the baseline. The one that it replaces may be the only copy of those files, so this can be undone. */
export function chooseBaseline(baseline: Baseline | null): void {
  const previous = useReview.getState().baseline;
  const { epoch } = useWorkspace.getState();
  setBaseline(baseline);
  openReview({ tab: 'changes', dialog: null });
  const undo = (): void => {
    if (useWorkspace.getState().epoch === epoch) setBaseline(previous);
    else toast('Not undone: another workspace is open now.', { tone: 'warning' });
  };
  if (previous) toast(baseline ? 'Replaced the baseline.' : 'Cleared the baseline.', { undo });
}

export function baselineFromPresent(): void {
  const time = new Date().toLocaleString('en-GB', { dateStyle: 'medium', timeStyle: 'short' });
  chooseBaseline({ label: `the state of ${time}`, ...currentWorkspace() });
}
