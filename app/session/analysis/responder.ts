import { type Analysis, createEngineWith, type Renderers, renderersNeeded } from '@slipway/core/engine';
import type { Workspace } from '@slipway/core/view';
import { encodeReport } from './delta.ts';
import type { QueryArgs, QueryName, Request, Response } from './protocol.ts';

/** The worker's side of the protocol. It keeps the files, so that only changed ones are sent. */
export function createResponder(): (request: Request) => Promise<Response> {
  const renderers: Renderers = {};
  const engine = createEngineWith(renderers);
  /** A baseline may need a renderer that the present files do not. */
  async function loadRenderers(workspace: Workspace): Promise<void> {
    const needed = renderersNeeded(workspace);
    if (needed.helm && !renderers.helm) Object.assign(renderers, await import('./helm.ts'));
    if (needed.kustomize && !renderers.kustomize) Object.assign(renderers, await import('./kustomize.ts'));
  }
  const files = new Map<string, string>();
  let analysis: Analysis | null = null;

  return async (request) => {
    if (request.type === 'query') {
      if (!analysis) throw new Error('Nothing has been analysed yet.');
      const { runQuery } = await import('./queries.ts');
      const { workspace, baseline } = (request.args ?? {}) as { workspace?: Workspace; baseline?: Workspace | null };
      for (const other of [workspace, baseline]) if (other) await loadRenderers(other);
      return { type: 'result', result: runQuery(analysis, request.name, request.args as QueryArgs<QueryName>) };
    }
    for (const [path, text] of request.changed) {
      if (text === undefined) files.delete(path);
      else files.set(path, text);
    }
    const previous = analysis?.report ?? null;
    const workspace = { files: Object.fromEntries(files), settings: request.settings };
    await loadRenderers(workspace);
    analysis = engine.analyze(workspace);
    return { type: 'report', delta: encodeReport(previous, analysis.report) };
  };
}
