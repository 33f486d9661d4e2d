/** Once loaded, this keeps the changes and the notes in step with the report. */
import { comparerFor } from '@slipway/core/review';
import { type Baseline, groupBy, parentOf, type Report } from '@slipway/core/view';
import { runQuery } from '../analysis/client.ts';
import { useAnalysis } from '../analysis.ts';
import { useReview } from '../review.ts';
import { useWorkspace } from '../workspace.ts';
import { Follower } from './follower.ts';
import { useComparison } from './store.ts';

/** The preview paints first, and fast typing is compared once. */
const DELAY_MS = 40;

let follower = new Follower();
let asked: Baseline | null = null;
let comparer: ReturnType<typeof comparerFor> | null = null;
let compared: Report | null = null;
let due = false;

function showChanges(after: Report | null): void {
  const changes = after && comparer ? comparer(after) : null;
  const all = changes?.flatMap(({ detail }) => detail.marks) ?? [];
  const [marks, marksUnder] = [
    groupBy(all, ({ subject }) => subject),
    groupBy(all, ({ subject }) => parentOf(subject)),
  ];
  compared = after;
  const touched = new Set([...marks.keys(), ...marksUnder.keys()]);
  for (const subject of touched) touched.add(subject.replace(/^listener:([^/]*\/[^/]*)\/.*/s, 'cluster:$1'));
  useComparison.setState({ changes, marks, marksUnder, touched });
}

/** Asks the worker for the baseline's report, which then serves until the baseline is replaced. */
export async function analyseBaseline(): Promise<void> {
  const { baseline } = useReview.getState();
  asked = baseline;
  comparer = null;
  useComparison.setState({ before: null, failure: null });
  showChanges(null);
  if (!baseline) return;
  try {
    const before = await runQuery('reportOf', { workspace: baseline });
    if (asked !== baseline) return;
    comparer = comparerFor(before);
    useComparison.setState({ before });
    schedule();
  } catch (error) {
    if (asked === baseline) useComparison.setState({ failure: error instanceof Error ? error.message : String(error) });
  }
}

function update(): void {
  due = false;
  const { report, files, revision } = useAnalysis.getState();
  // An older report may be another workspace's.
  if (!report || revision !== useWorkspace.getState().revision) return;
  if (comparer && report !== compared) showChanges(report);
  const { notes, gone } = follower.follow(useReview.getState().notes, files, report, Date.now());
  useComparison.setState({ gone });
  if (notes !== useReview.getState().notes) useReview.setState({ notes });
}

function schedule(): void {
  if (useReview.getState().baseline !== asked) void analyseBaseline();
  if (!due) setTimeout(update, DELAY_MS);
  due = true;
}

useWorkspace.subscribe(({ epoch }, previous) => {
  if (epoch !== previous.epoch) follower = new Follower();
});
useAnalysis.subscribe(({ report }, previous) => report !== previous.report && schedule());
useReview.subscribe(schedule);
schedule();
