import { type Analysis, createEngine } from '@slipway/core/engine';
import { encodeReport } from './delta.ts';
import type { QueryArgs, QueryName, Request, Response } from './protocol.ts';

/** The worker's side of the protocol. It keeps the files, so that only changed ones are sent. */
export function createResponder(): (request: Request) => Promise<Response> {
  const engine = createEngine();
  const files = new Map<string, string>();
  let analysis: Analysis | null = null;

  return async (request) => {
    if (request.type === 'query') {
      if (!analysis) throw new Error('Nothing has been analysed yet.');
      const { runQuery } = await import('./queries.ts');
      return { type: 'result', result: runQuery(analysis, request.name, request.args as QueryArgs<QueryName>) };
    }
    for (const [path, text] of request.changed) {
      if (text === undefined) files.delete(path);
      else files.set(path, text);
    }
    const previous = analysis?.report ?? null;
    analysis = engine.analyze({ files: Object.fromEntries(files), settings: request.settings });
    return { type: 'report', delta: encodeReport(previous, analysis.report) };
  };
}
