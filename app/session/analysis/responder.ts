import {
  type Analysis,
  type Engine,
  type Pace as EnginePace,
  quickReport,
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
  let engine: Engine | undefined;
  /** A baseline may need a renderer that the present files do not. */
  async function loadRenderers(workspace: Workspace): Promise<void> {
    const needed = renderersNeeded(workspace);
    if (needed.helm && !renderers.helm) Object.assign(renderers, await import('./helm.ts'));
    if (needed.kustomize && !renderers.kustomize) Object.assign(renderers, await import('./kustomize.ts'));
  }
  async function analyze(workspace: Workspace, pace?: Pace): Promise<Analysis> {
    const [{ createEngineWith }] = await Promise.all([import('./engine.ts'), loadRenderers(workspace)]);
    engine ??= createEngineWith(renderers);
    return engine.analyze(workspace, pace && timed(pace));
  }
  const files = new Map<string, string>();
  let current: Workspace | undefined;
  /** Undefined after a quick report. */
  let analysis: Analysis | undefined;
  let sent: Report | null = null;

  return async (request) => {
    if (request.type === 'query') {
      if (!current) throw new Error('Nothing has been analysed yet.');
      const [{ ABOUT_ALL_ENVIRONMENTS, runQuery }, known] = await Promise.all([
        import('./queries.ts'),
        analysis ?? analyze(current),
      ]);
      const isPartial = known.report.detail.pending.length > 0;
      analysis = isPartial && ABOUT_ALL_ENVIRONMENTS.has(request.name) ? await analyze(current) : known;
      const { workspace, baseline } = (request.args ?? {}) as { workspace?: Workspace; baseline?: Workspace | null };
      for (const other of [workspace, baseline]) if (other) await loadRenderers(other);
      return { type: 'result', result: runQuery(analysis, request.name, request.args as QueryArgs<QueryName>) };
    }
    for (const [path, text] of request.changed) {
      if (text === undefined) files.delete(path);
      else files.set(path, text);
    }
    if (!current || !request.pace.resumes) current = { files: Object.fromEntries(files), settings: request.settings };
    let report = engine ? undefined : quickReport(current);
    if (!report) {
      analysis = await analyze(current, request.pace);
      report = analysis.report;
    }
    const delta = encodeReport(sent, report);
    sent = report;
    return { type: 'report', delta };
  };
}
