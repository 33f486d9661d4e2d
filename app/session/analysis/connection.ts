import type { Report, Workspace } from '@slipway/core/view';
import { type Files, textOf } from '../workspace.ts';
import { decodeReport } from './delta.ts';
import type { Pace, QueryName, Request, Response } from './protocol.ts';

export type WorkerLike = Pick<Worker, 'postMessage' | 'terminate' | 'onmessage' | 'onerror'>;

/** The core bounds its own work, so only a fault takes this long. A large workspace gets as long again for each share. */
export const HANG_MS = 30_000;
const SHARE_CHARACTERS = 2_000_000;

/** One worker, and what it has been sent. It takes one request at a time, and is finished once it is `broken`. */
export class Connection {
  broken = false;
  private files: Files = {};
  private patienceMs = HANG_MS;
  private report: Report | null = null;
  private onResponse: (response: Response) => void = () => {};
  private readonly worker: WorkerLike;

  constructor(worker: WorkerLike) {
    this.worker = worker;
    worker.onmessage = ({ data }: MessageEvent<Response>): void => this.onResponse(data);
    worker.onerror = (event): void => this.close(event.message || 'The background worker could not run.');
  }

  async analyze({ files, settings }: Required<Workspace>, pace: Pace): Promise<Report> {
    const changed: [string, string | undefined][] = Object.entries(files).filter(
      ([path, text]) => textOf(this.files, path) !== text,
    );
    for (const path of Object.keys(this.files)) if (!Object.hasOwn(files, path)) changed.push([path, undefined]);
    const characters = Object.values(files).reduce((sum, text) => sum + text.length, 0);
    this.patienceMs = HANG_MS * (1 + Math.floor(characters / SHARE_CHARACTERS));
    const response = await this.send({ type: 'analyze', changed, settings, pace });
    if (response.type !== 'report') {
      // The two sides may no longer agree on the files or the previous report.
      this.close(failureOf(response));
      throw new Error(failureOf(response));
    }
    this.files = files;
    this.report = decodeReport(this.report, response.delta);
    return this.report;
  }

  async query(name: QueryName, args: unknown): Promise<unknown> {
    const response = await this.send({ type: 'query', name, args });
    if (response.type !== 'result') throw new Error(failureOf(response));
    return response.result;
  }

  private send(request: Request): Promise<Response> {
    return new Promise((resolve) => {
      this.worker.postMessage(request);
      const { patienceMs } = this;
      const timer = setTimeout(
        () => this.close(`There was no answer within ${patienceMs / 1000} seconds.`),
        patienceMs,
      );
      this.onResponse = (response): void => {
        clearTimeout(timer);
        resolve(response);
      };
    });
  }

  private close(message: string): void {
    this.broken = true;
    this.worker.terminate();
    this.onResponse({ type: 'failed', message });
  }
}

function failureOf(response: Response): string {
  return response.type === 'failed' ? response.message : 'The background worker gave the wrong kind of answer.';
}
