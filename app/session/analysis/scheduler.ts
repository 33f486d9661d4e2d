import { keepStale } from '@slipway/core/view';
import { HINT_MS, useAnalysis } from '../analysis.ts';
import { recordRevision } from '../edits.ts';
import { useShown } from '../environment.ts';
import { currentSession, STARTUP_SESSION } from '../session.ts';
import { useView } from '../view.ts';
import { useWorkspace } from '../workspace.ts';
import { Connection, type WorkerLike } from './connection.ts';
import type { Pace, QueryName } from './protocol.ts';

/** After an edit, the other environments wait until typing pauses. Each turn that they then get is longer. */
const PACE = { editMs: 20, openMs: 400, pauseMs: 300, firstTurnMs: 60, lastTurnMs: 500 };

const hasPending = (): boolean => {
  const { report, failure } = useAnalysis.getState();
  return failure === null && report !== null && report.detail.pending.length > 0;
};

/** A report of files that have been replaced would pass the new ones unread, so it stays only for a moment. */
function dropReplacedReport(): void {
  const { report, revision, freshFrom } = useAnalysis.getState();
  if (report && revision < freshFrom) useAnalysis.setState({ report: null });
}

/**
 * Keeps the analysis store in step with the workspace. One request is in flight at a time; when it ends, the newest
 * revision goes next, and queries run only once the report is current. Environments that are not shown follow behind.
 */
export class Scheduler {
  private connection: Connection | null = null;
  private readonly waiting: (() => Promise<void>)[] = [];
  /** The last revision tried, whether or not that gave a report. Revision 0 is the blank before any workspace loads. */
  private tried = 0;
  private running = false;
  /** How many turns the environments that are behind have had since the last edit. */
  private turns = 0;
  private nextTurn: ReturnType<typeof setTimeout> | undefined;
  private readonly spawn: () => WorkerLike;

  constructor(spawn: () => WorkerLike) {
    this.spawn = spawn;
  }

  /** Starts the worker loading, and follows the workspace until the returned function is called. */
  start(): () => void {
    this.connect();
    this.wake();
    return useWorkspace.subscribe(() => this.wake());
  }

  retry(): void {
    this.tried = -1;
    this.wake();
  }

  /** It rejects if the workspace is closed first, so that no answer reaches another. */
  ask(name: QueryName, args: unknown, signal?: AbortSignal): Promise<unknown> {
    const session = currentSession();
    const checkSession = (): void => {
      if (!session.isOpen && session !== STARTUP_SESSION) throw new Error('Another workspace was opened meanwhile.');
    };
    return this.enqueue(async () => {
      signal?.throwIfAborted();
      checkSession();
      const { failure, revision } = useAnalysis.getState();
      if (failure !== null) throw new Error(failure);
      const result = await this.connect().query(name, args);
      checkSession();
      recordRevision(result, revision);
      return result;
    });
  }

  caughtUp(): Promise<void> {
    return this.enqueue(async () => {
      while (hasPending()) await this.analyze();
    });
  }

  private enqueue<Result>(job: () => Promise<Result>): Promise<Result> {
    return new Promise((resolve, reject) => {
      this.waiting.push(() => job().then(resolve, reject));
      this.wake();
    });
  }

  private wake(): void {
    if (!this.running) void this.run();
  }

  private async run(): Promise<void> {
    this.running = true;
    clearTimeout(this.nextTurn);
    const hint = setTimeout(() => {
      useAnalysis.setState({ slow: true });
      dropReplacedReport();
    }, HINT_MS);
    for (;;) {
      const workerLost = this.connection?.broken && useAnalysis.getState().failure === null;
      if (this.tried !== useWorkspace.getState().revision || workerLost) {
        await this.analyze();
        continue;
      }
      const job = this.tried === 0 ? undefined : this.waiting.shift();
      if (!job) break;
      await job();
    }
    clearTimeout(hint);
    if (useAnalysis.getState().slow) useAnalysis.setState({ slow: false });
    this.running = false;
    if (!hasPending()) return;
    const takeTurn = (): void => void this.enqueue(async () => (hasPending() ? this.analyze() : undefined));
    this.nextTurn = setTimeout(takeTurn, this.turns === 0 ? PACE.pauseMs : 0);
  }

  private connect(): Connection {
    if (!this.connection || this.connection.broken) this.connection = new Connection(this.spawn());
    return this.connection;
  }

  private paceFor(revision: number): Pace {
    const resumes = revision === this.tried;
    this.turns = resumes ? this.turns + 1 : 0;
    const { report, revision: analysed, freshFrom } = useAnalysis.getState();
    const isEdit = report !== null && analysed >= freshFrom;
    const turnMs = Math.min(PACE.firstTurnMs * this.turns, PACE.lastTurnMs);
    const first = useView.getState().environment || (isEdit ? useShown.getState().name : null);
    return { first, resumes, budgetMs: resumes ? turnMs : isEdit ? PACE.editMs : PACE.openMs };
  }

  private async analyze(): Promise<void> {
    const session = currentSession();
    const { files, settings, revision } = useWorkspace.getState();
    const pace = this.paceFor(revision);
    this.tried = revision;
    if (useAnalysis.getState().slow) dropReplacedReport();
    const attempt = async (): ReturnType<Connection['analyze']> => this.connect().analyze({ files, settings }, pace);
    try {
      // A second try gets a fresh worker, with empty caches.
      const next = await attempt().catch(attempt);
      if (!session.isOpen) return;
      const shown = useAnalysis.getState();
      const previous = shown.revision >= shown.freshFrom ? shown.report : null;
      for (const problem of next.problems) recordRevision(problem.fixes, revision);
      useAnalysis.setState({ report: previous ? keepStale(previous, next) : next, revision, files, failure: null });
    } catch (error) {
      useAnalysis.of(session).setState({ failure: error instanceof Error ? error.message : String(error) });
      dropReplacedReport();
    }
  }
}
