import { plural } from '@slipway/core/view';
import { runQuery } from '../../session/analysis/client.ts';
import { applyEdits } from '../../session/edits.ts';
import { toast } from '../../ui/toastStore.ts';

/** Applies every fix that keeps the author's meaning, as one undo step. */
export async function fixAll(): Promise<void> {
  try {
    const { edits, count } = await runQuery('fixAll', undefined);
    if (count === 0) toast('Nothing was changed: no problem has a fix that is safe to apply unseen.');
    else applyEdits(edits, { message: `Applied ${plural(count, 'safe fix', 'safe fixes')}.` });
  } catch (error) {
    toast(`Nothing was changed. ${error instanceof Error ? error.message : error}`, { tone: 'error' });
  }
}
