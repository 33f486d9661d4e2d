/** Once loaded, this keeps the changes and the notes in step with the report. */

import { Follower } from '@slipway/core/review';
import {
  type Baseline,
  type Comparison,
  groupBy,
  lineageOf,
  parentOf,
  parseSubject,
  type Report,
} from '@slipway/core/view';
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
  /** The baseline that was last asked about, and the report that was last compared with it. */
  asked: Baseline | null;
  compared: Report | null;
  /** Names that baseline to the worker. */
  id: number;
  /** Ends the request that is under way. */
  request: AbortController | null;
}

const progress = sessionValue(
  (): Progress => ({ follower: new Follower(), asked: null, compared: null, id: 0, request: null }),
);
let due = false;
let baselines = 0;

/** A row is listed under its listener or Secret, and anything else under its type. */
function listKey(subject: string): string {
  const { type, row } = parseSubject(subject);
  return row === null ? type : (parentOf(subject) ?? type);
}

function show(comparison: Comparison | null): void {
  const { changes = null, verdict = null, caveats = [] } = comparison ?? {};
  const all = changes?.flatMap(({ detail }) => detail.marks) ?? [];
  const [marks, marksUnder] = [groupBy(all, ({ subject }) => subject), groupBy(all, ({ subject }) => listKey(subject))];
  const touched = new Set([...marks.keys()].flatMap(lineageOf));
  useComparison.setState({ changes, verdict, caveats, failure: null, marks, marksUnder, touched });
}

/** The worker keeps the baseline, so its files are sent only once, and again after a restart. */
async function compare(baseline: Baseline, report: Report): Promise<void> {
  const own = progress();
  own.request?.abort();
  own.request = new AbortController();
  own.compared = report;
  const { id, request } = own;
  const isWanted = (): boolean => progress() === own && !request.signal.aborted;
  try {
    const comparison =
      (await runQuery('compareWithBaseline', { id }, request.signal)) ??
      (await runQuery('compareWithBaseline', { id, baseline }, request.signal));
    if (isWanted()) show(comparison);
  } catch (error) {
    if (!isWanted()) return;
    show(null);
    useComparison.setState({ failure: error instanceof Error ? error.message : String(error) });
  }
}

/** Starts afresh with the baseline as it is now. */
export function analyseBaseline(): void {
  progress().request?.abort();
  Object.assign(progress(), { asked: useReview.getState().baseline, id: ++baselines, compared: null });
  show(null);
  schedule();
}

function update(): void {
  due = false;
  const { report, files, revision } = useAnalysis.getState();
  if (!report || report.detail.pending.length > 0 || revision !== useWorkspace.getState().revision) return;
  const { asked, compared, follower } = progress();
  if (asked && report !== compared) void compare(asked, report);
  const { notes, gone, bySubject } = follower.follow(useReview.getState().notes, files, report, Date.now());
  useComparison.setState({ gone, notes: bySubject });
  if (notes !== useReview.getState().notes) useReview.setState({ notes });
}

function schedule(): void {
  if (useReview.getState().baseline !== progress().asked) analyseBaseline();
  if (!due) setTimeout(update, DELAY_MS);
  due = true;
}

useAnalysis.subscribe(({ report }, previous) => report !== previous.report && schedule());
useReview.subscribe(schedule);
schedule();
