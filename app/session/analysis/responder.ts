import { type Analysis, createEngine } from '@slipway/core/engine';
import { encodeReport } from './delta.ts';
import type { Request, Response } from './protocol.ts';

/** The worker's side of the protocol. It keeps the files, so that only changed ones are sent. */
export function createResponder(): (request: Request) => Promise<Response> {
  const engine = createEngine();
  const files = new Map<string, string>();
  let analysis: Analysis | null = null;

  return async (request) => {
    if (request.type === 'query') {
      if (!analysis) throw new Error('Nothing has been analysed yet.');
      const { queries } = await import('./queries.ts');
      const query = queries[request.name] as (analysis: Analysis, args: unknown) => unknown;
      return { type: 'result', result: query(analysis, request.args) };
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
