import { keepStale } from '@slipway/core/view';
import { HINT_MS, useAnalysis } from '../analysis.ts';
import { recordRevision } from '../edits.ts';
import { currentSession, STARTUP_SESSION } from '../session.ts';
import { useWorkspace } from '../workspace.ts';
import { Connection, type WorkerLike } from './connection.ts';
import type { QueryName } from './protocol.ts';

/**
 * Keeps the analysis store in step with the workspace. One request is in flight at a time; when it ends, the newest
 * revision goes next, and queries run only once the report is current.
 */
export class Scheduler {
  private connection: Connection | null = null;
  private readonly waiting: (() => Promise<void>)[] = [];
  /** The last revision tried, whether or not that gave a report. Revision 0 is the blank before any workspace loads. */
  private tried = 0;
  private running = false;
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
    return this.enqueue(async () => {});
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
    const hint = setTimeout(() => useAnalysis.setState({ slow: true }), HINT_MS);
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
  }

  private connect(): Connection {
    if (!this.connection || this.connection.broken) this.connection = new Connection(this.spawn());
    return this.connection;
  }

  private async analyze(): Promise<void> {
    const session = currentSession();
    const { files, settings, revision } = useWorkspace.getState();
    this.tried = revision;
    const attempt = async (): ReturnType<Connection['analyze']> => this.connect().analyze({ files, settings });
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
    }
  }
}
