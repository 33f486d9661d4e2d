/** The public library. It has no DOM, Node API or I/O, and never throws or hangs on any text. */

import type { Environment } from './model/environment.ts';
import type { Workspace } from './model/workspace.ts';
import { createEngine } from './report/engine.ts';
import { listEnvironments, type RenderResult, renderResources } from './report/environments.ts';
import type { Report } from './report/types.ts';

export type { KafkaUser } from './domains/access/types.ts';
export type { ResolvedSidecar, Sidecar } from './domains/injector/configs/types.ts';
export type { PodInjection } from './domains/injector/pods/types.ts';
export type { Cluster } from './domains/kafka/cluster/types.ts';
export type { Kraft } from './domains/kafka/kraft/types.ts';
export type { BrokerAddress, Listener, Source } from './domains/kafka/listeners/types.ts';
export type { ClusterNode } from './domains/kafka/nodes/types.ts';
export type { UserSecret } from './domains/secrets/types.ts';
export type { Topic } from './domains/topics/types.ts';
export type { Environment } from './model/environment.ts';
export type { Area, Fix, Problem, Severity } from './model/problem.ts';
export type { Settings, Workspace } from './model/workspace.ts';
export type { Report } from './report/types.ts';
export { compare } from './review/compare/index.ts';
export type { Change } from './review/types.ts';
export type { TextEdit } from './source/span.ts';

export type { RenderResult };

export interface Analyzer {
  analyze(workspace: Workspace): Report;
}

/** Works out what the cluster will make of the files. */
export function analyze(workspace: Workspace): Report {
  return createEngine().analyze(workspace).report;
}

/**
 * Gives the same results as `analyze`, and reuses the work of its previous call.
 * Successive reports share the items that did not change, so copy an item before you alter it.
 */
export function createAnalyzer(): Analyzer {
  const engine = createEngine();
  return { analyze: (workspace) => engine.analyze(workspace).report };
}

/** The things that get deployed: those in the settings and in `.slipway.yaml`, then those found in the files. */
export function findEnvironments(workspace: Workspace): Environment[] {
  return listEnvironments(workspace);
}

/**
 * What an environment deploys, as kubectl would read the output of `kustomize build` or `helm template`. Where that
 * tool would refuse, there is an error in the area `render`, and `resources` holds what could still be made.
 */
export function render(workspace: Workspace, environment: Environment): RenderResult {
  return renderResources(workspace, environment);
}
