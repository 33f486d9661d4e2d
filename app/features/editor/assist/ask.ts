import { runQuery } from '../../../session/analysis/client.ts';
import type { QueryArgs, QueryName, QueryResult } from '../../../session/analysis/protocol.ts';
import type { monaco } from '../monaco.ts';

/** A query on behalf of the editor. Null if it is cancelled, or fails: help is never worth an error. */
export async function ask<Name extends QueryName>(
  name: Name,
  args: QueryArgs<Name> | null,
  token: monaco.CancellationToken,
): Promise<QueryResult<Name> | null> {
  if (args === null) return null;
  const stop = new AbortController();
  const listener = token.onCancellationRequested(() => stop.abort());
  try {
    return await runQuery(name, args, stop.signal);
  } catch {
    return null;
  } finally {
    listener.dispose();
  }
}
