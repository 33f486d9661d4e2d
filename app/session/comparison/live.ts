/** Once loaded, this keeps the changes and the notes in step with the report. */

import { comparerFor, Follower } from '@slipway/core/review';
import { type Baseline, groupBy, lineageOf, parentOf, parseSubject, type Report } from '@slipway/core/view';
import { runQuery } from '../analysis/client.ts';
import { useAnalysis } from '../analysis.ts';
import { useReview } from '../review.ts';
import { sessionValue } from '../session.ts';
import { useWorkspace } from '../workspace.ts';
import { useComparison } from './store.ts';

/** The preview paints first, and fast typing is compared once. */
const DELAY_MS = 40;

interface Progress {
  follower: Follower;
  /** The baseline whose report was last asked for, and the report that was last compared with it. */
  asked: Baseline | null;
  compared: Report | null;
  comparer: ReturnType<typeof comparerFor> | null;
}

const progress = sessionValue(
  (): Progress => ({ follower: new Follower(), asked: null, compared: null, comparer: null }),
);
let due = false;

/** A row is listed under its listener or Secret, and anything else under its type. */
function listKey(subject: string): string {
  const { type, row } = parseSubject(subject);
  return row === null ? type : (parentOf(subject) ?? type);
}

function showChanges(after: Report | null): void {
  const { comparer } = progress();
  const changes = after && comparer ? comparer(after) : null;
  const all = changes?.flatMap(({ detail }) => detail.marks) ?? [];
  const [marks, marksUnder] = [groupBy(all, ({ subject }) => subject), groupBy(all, ({ subject }) => listKey(subject))];
  progress().compared = after;
  const touched = new Set([...marks.keys()].flatMap(lineageOf));
  useComparison.setState({ changes, marks, marksUnder, touched });
}

/** Asks the worker for the baseline's report, which then serves until the baseline is replaced. */
export async function analyseBaseline(): Promise<void> {
  const { baseline } = useReview.getState();
  progress().asked = baseline;
  progress().comparer = null;
  useComparison.setState({ before: null, failure: null });
  showChanges(null);
  if (!baseline) return;
  try {
    const before = await runQuery('reportOf', { workspace: baseline });
    if (progress().asked !== baseline) return;
    progress().comparer = comparerFor(before);
    useComparison.setState({ before });
    schedule();
  } catch (error) {
    if (progress().asked === baseline)
      useComparison.setState({ failure: error instanceof Error ? error.message : String(error) });
  }
}

function update(): void {
  due = false;
  const { report, files, revision } = useAnalysis.getState();
  if (!report || report.detail.pending.length > 0 || revision !== useWorkspace.getState().revision) return;
  const { comparer, compared, follower } = progress();
  if (comparer && report !== compared) showChanges(report);
  const { notes, gone, bySubject } = follower.follow(useReview.getState().notes, files, report, Date.now());
  useComparison.setState({ gone, notes: bySubject });
  if (notes !== useReview.getState().notes) useReview.setState({ notes });
}

function schedule(): void {
  if (useReview.getState().baseline !== progress().asked) void analyseBaseline();
  if (!due) setTimeout(update, DELAY_MS);
  due = true;
}

useAnalysis.subscribe(({ report }, previous) => report !== previous.report && schedule());
useReview.subscribe(schedule);
schedule();
