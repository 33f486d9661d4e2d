import {
  type Analysis,
  createEngineWith,
  type Pace as EnginePace,
  type Renderers,
  renderersNeeded,
} from '@slipway/core/engine';
import type { Report, Workspace } from '@slipway/core/view';
import { encodeReport } from './delta.ts';
import type { Pace, QueryArgs, QueryName, Request, Response } from './protocol.ts';

/** Unless it has one to show first, a request gets through at least one environment, however slow the machine is. */
function timed({ first, budgetMs, resumes }: Pace): EnginePace {
  const end = performance.now() + budgetMs;
  let owed = resumes || first === null ? 1 : 0;
  return { first, shouldYield: () => owed-- <= 0 && performance.now() > end };
}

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
  let sent: Report | null = null;

  return async (request) => {
    if (request.type === 'query') {
      if (!analysis) throw new Error('Nothing has been analysed yet.');
      const { ABOUT_ALL_ENVIRONMENTS, runQuery } = await import('./queries.ts');
      const isPartial = analysis.report.detail.pending.length > 0;
      if (isPartial && ABOUT_ALL_ENVIRONMENTS.has(request.name)) analysis = engine.analyze(analysis.workspace);
      const { workspace, baseline } = (request.args ?? {}) as { workspace?: Workspace; baseline?: Workspace | null };
      for (const other of [workspace, baseline]) if (other) await loadRenderers(other);
      return { type: 'result', result: runQuery(analysis, request.name, request.args as QueryArgs<QueryName>) };
    }
    for (const [path, text] of request.changed) {
      if (text === undefined) files.delete(path);
      else files.set(path, text);
    }
    const resumed = request.pace.resumes ? analysis?.workspace : undefined;
    const workspace = resumed ?? { files: Object.fromEntries(files), settings: request.settings };
    await loadRenderers(workspace);
    analysis = engine.analyze(workspace, timed(request.pace));
    const delta = encodeReport(sent, analysis.report);
    sent = analysis.report;
    return { type: 'report', delta };
  };
}
