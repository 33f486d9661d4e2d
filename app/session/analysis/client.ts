import type { Report } from '@slipway/core/view';
import { useAnalysis } from '../analysis.ts';
import { useShown } from '../environment.ts';
import type { QueryArgs, QueryName, QueryResult } from './protocol.ts';
import { Scheduler } from './scheduler.ts';

export const scheduler = new Scheduler(() => new Worker(new URL('./worker.ts', import.meta.url), { type: 'module' }));

/** Runs one of the core's queries, once the analysis has caught up with the text. By default it is about the environment that is shown. */
export function runQuery<Name extends QueryName>(
  name: Name,
  args: QueryArgs<Name>,
  signal?: AbortSignal,
): Promise<QueryResult<Name>> {
  const routed = { environment: useShown.getState().name, ...(args as object | undefined) };
  return scheduler.ask(name, routed, signal) as Promise<QueryResult<Name>>;
}

/** The report for the text as it is now, once there is one. Null if the analysis failed. */
export async function currentReport(): Promise<Report | null> {
  await scheduler.caughtUp();
  const { report, failure } = useAnalysis.getState();
  return failure === null ? report : null;
}
