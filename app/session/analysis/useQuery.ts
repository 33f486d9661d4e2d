import { useEffect, useRef, useState } from 'react';
import { useAnalysis } from '../analysis.ts';
import { useReach, useShown } from '../environment.ts';
import { type Session, useSession } from '../session.ts';
import { runQuery } from './client.ts';
import type { QueryArgs, QueryName, QueryResult } from './protocol.ts';

/** Equal in content. Parts that are the same object are not looked into, so large arguments stay cheap. */
function isSame(left: unknown, right: unknown): boolean {
  if (Object.is(left, right)) return true;
  if (typeof left !== 'object' || typeof right !== 'object' || !left || !right) return false;
  const entries = Object.entries(left);
  if (entries.length !== Object.keys(right).length) return false;
  return entries.every(([key, value]) => Object.hasOwn(right, key) && isSame(value, Reflect.get(right, key)));
}

interface Answer<Result> {
  session: Session;
  args: unknown;
  revision: number;
  result?: Result;
  error?: unknown;
}

/** As `useQuery`, and also says whether the result is for earlier text or arguments. */
export function useQueryState<Name extends QueryName>(
  name: Name,
  args: QueryArgs<Name> | null,
): { result: QueryResult<Name> | undefined; pending: boolean } {
  const revision = useAnalysis((state) => state.revision);
  const session = useSession();
  const environment = useShown((state) => state.name);
  const reach = useReach();
  const routed = args === null ? null : ({ environment, reach, ...(args as object | undefined) } as QueryArgs<Name>);
  const held = useRef(routed);
  if (!isSame(held.current, routed)) held.current = routed;
  const stable = held.current;
  const [answer, setAnswer] = useState<Answer<QueryResult<Name>> | null>(null);

  useEffect(() => {
    if (stable === null) return setAnswer(null);
    const superseded = new AbortController();
    const keep = (part: Pick<Answer<QueryResult<Name>>, 'result' | 'error'>): void => {
      if (!superseded.signal.aborted && session.isOpen) setAnswer({ session, args: stable, revision, ...part });
    };
    runQuery(name, stable, superseded.signal).then(
      (result) => keep({ result }),
      (error: unknown) => keep({ error }),
    );
    return () => superseded.abort();
  }, [session, name, stable, revision]);

  if (stable === null) return { result: undefined, pending: false };
  if (answer?.session !== session) return { result: undefined, pending: true };
  const pending = answer.args !== stable || answer.revision !== revision;
  if (answer.error && !pending) throw answer.error;
  return { result: answer.result, pending };
}

/**
 * A query's result, kept up to date with the text. The last result stays while the next is worked out, and it is
 * undefined before the first. Null arguments ask nothing. A failure goes to the pane's error boundary.
 */
export function useQuery<Name extends QueryName>(
  name: Name,
  args: QueryArgs<Name> | null,
): QueryResult<Name> | undefined {
  return useQueryState(name, args).result;
}
