/** What the studio's worker and the command line run. It is not part of the public library. */

export { type GenerateArgs, RECIPES } from './actions/recipes/table.ts';
export { withoutCredentials } from './actions/redact/report.ts';
export { nearest } from './base/nearest.ts';
export { linkTo } from './formats/outgoing.ts';
export { ABOUT_ALL_ENVIRONMENTS, queries, runQuery } from './queries.ts';
export { pathsOf } from './render/environments/index.ts';
export { renderChart } from './render/helm/index.ts';
export { findUnlistedFiles, renderKustomization } from './render/kustomize/index.ts';
export { renderersNeeded } from './render/needed.ts';
export type { Renderers } from './render/types.ts';
export type { Analysis } from './report/analysis.ts';
export { RULES } from './report/catalog.ts';
export { createEngine, createEngineWith, type Engine } from './report/engine.ts';
export type { Pace } from './report/merge.ts';
export { quickReport } from './report/quick.ts';
export { compare } from './review/compare/index.ts';
export { reviewMarkdown } from './review/markdown.ts';
export { prepareReview } from './review/sides.ts';
export { verdictOf } from './review/verdict.ts';
export { lineStarts } from './source/lines.ts';
export { readProject } from './workspace/project.ts';
export { resolveSettings } from './workspace/settings.ts';
