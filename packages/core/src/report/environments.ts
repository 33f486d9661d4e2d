/** Finding and rendering environments without analysing them. */
import { Memo } from '../base/memo.ts';
import { diagnosticFindings } from '../domains/syntax/diagnostics.ts';
import type { Environment } from '../model/environment.ts';
import type { Problem } from '../model/problem.ts';
import type { Workspace } from '../model/workspace.ts';
import { RENDERERS } from '../render/renderers.ts';
import { resourceFieldsIn } from '../render/resources.ts';
import { renderFailed } from '../render/rules.ts';
import { environmentFault } from '../workspace/declared-environments.ts';
import { ownFiles } from './environment-run.ts';
import { faultIn } from './pipeline.ts';
import { collectProblems } from './problems.ts';
import { WorkspaceRun } from './workspace-run.ts';

export interface RenderResult {
  resources: object[];
  problems: Problem[];
}

function withRun<Result>(
  workspace: Workspace,
  work: (run: WorkspaceRun) => Result,
  onFault: (error: unknown) => Result,
): Result {
  const memo = new Memo();
  try {
    return memo.run(() => work(new WorkspaceRun(workspace, { renderers: RENDERERS, memo })));
  } catch (error) {
    return onFault(error);
  }
}

export const listEnvironments = (workspace: Workspace): Environment[] =>
  withRun(
    workspace,
    ({ plans }) => [...plans.values()].map(({ environment }) => environment),
    () => [],
  );

const refused = (finding: Parameters<typeof collectProblems>[0][number]): RenderResult => ({
  resources: [],
  problems: collectProblems([finding], new Map(), {}),
});

export function renderResources(workspace: Workspace, environment: Environment): RenderResult {
  const fault = environmentFault(environment);
  if (fault) return refused(renderFailed.at(null, fault.message));
  const work = (run: WorkspaceRun): RenderResult => {
    const { files } = run.sources;
    const plan = run.plans.get(environment.name);
    if (!plan) return refused(faultIn('the environment', 'it is past the limit'));
    const { rendering, output } = run.state(plan);
    // kubectl refuses a plain file that does not parse, as the other tools do.
    const broken = rendering.plain
      .flatMap((path) => files.get(path)?.docs.filter(({ fatal }) => fatal) ?? [])
      .flatMap((doc) => diagnosticFindings(doc));
    const findings = [...rendering.findings, ...broken.map(({ span, message }) => renderFailed.at(span, message))];
    return {
      resources: resourceFieldsIn(ownFiles(rendering, output, files))
        .filter((root) => root.get('kind').exists)
        .map(({ json }) => json as object),
      problems: collectProblems(findings, files, run.layout).map((problem) => ({
        ...problem,
        environment: environment.name,
      })),
    };
  };
  const settings = { ...workspace?.settings, environments: [environment], environment: undefined };
  return withRun({ files: workspace?.files, settings }, work, (error) => refused(faultIn('the rendering', error)));
}
