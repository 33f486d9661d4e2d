import type { queries } from '@slipway/core/engine';
import type { Settings } from '@slipway/core/view';
import type { ReportDelta } from './delta.ts';

type Queries = typeof queries;
export type QueryName = keyof Queries;
export type QueryArgs<Name extends QueryName> = Parameters<Queries[Name]>[1];
export type QueryResult<Name extends QueryName> = ReturnType<Queries[Name]>;

/** How much of the other environments a request should get through before it answers. */
export interface Pace {
  /** The environment that is shown. */
  first: string | null;
  budgetMs: number;
  /** It goes on with those that the request before left for later. */
  resumes: boolean;
}

/** The worker answers each request before it is sent the next, so neither needs an ID. */
export type Request =
  | { type: 'analyze'; changed: [path: string, text: string | undefined][]; settings: Settings; pace: Pace }
  | { type: 'query'; name: QueryName; args: unknown };

export type Response =
  { type: 'report'; delta: ReportDelta } | { type: 'result'; result: unknown } | { type: 'failed'; message: string };
