import { addTo } from '../base/collections.ts';
import { joinPath } from '../base/paths.ts';
import type { Environment } from '../model/environment.ts';
import type { Problem, Severity } from '../model/problem.ts';
import { pathsOf } from '../render/environments/index.ts';
import type { EnvironmentPlan } from '../render/environments/types.ts';
import { renderFailed } from '../render/rules.ts';
import { coverageOf, environmentsOf } from './narrow.ts';
import type { EnvironmentSummary, Report } from './types.ts';

/** What tells a name from its fellows: `prod` for `overlays/prod`, and for `charts/kafka/values-prod.yaml`. */
function shortName({ environment, findings }: EnvironmentPlan, steps: number): string {
  const { name } = environment;
  if (findings || !pathsOf(environment).includes(joinPath('', name))) return name;
  const isValues = 'chart' in environment && environment.values !== undefined;
  const bare = isValues
    ? name.replace(/\.ya?ml$/, '').replace(/(?<=^|\/)values[-._]|[-._]values$|\/values$/, '')
    : name;
  const short = bare.split('/').slice(-steps).join('/');
  return 'chart' in environment && !isValues && name !== '.'
    ? `${short} (defaults)`
    : short === '.'
      ? 'top folder'
      : short;
}

function labelsOf(plans: readonly EnvironmentPlan[]): string[] {
  const [short, longer] = [1, 2].map((steps) => plans.map((plan) => shortName(plan, steps)));
  const isUnique = (labels: readonly string[] = [], at: number): boolean =>
    labels.indexOf(labels[at] ?? '') === labels.lastIndexOf(labels[at] ?? '');
  return plans.map(
    ({ environment }, at) =>
      (isUnique(short, at) ? short : isUnique(longer, at) ? longer : undefined)?.[at] ?? environment.name,
  );
}

const toolOf = (environment: Environment): EnvironmentSummary['tool'] =>
  'chart' in environment ? 'helm' : 'kustomize' in environment ? 'kustomize' : 'plain';

export function summarizeEnvironments(
  parts: readonly { plan: EnvironmentPlan; report: Report; read: readonly string[] }[],
  problems: readonly Problem[],
): EnvironmentSummary[] {
  const severities = new Map<string, Severity[]>();
  for (const problem of problems) {
    for (const name of environmentsOf(problem)) addTo(severities, name, problem.severity);
  }
  const labels = labelsOf(parts.map(({ plan }) => plan));
  return parts.map(({ plan, report, read }, at) => {
    const { environment, declaredIn, why } = plan;
    const count = (wanted: Severity): number =>
      severities.get(environment.name)?.filter((one) => one === wanted).length ?? 0;
    const { checked, partlyChecked } = report.detail;
    return {
      name: environment.name,
      label: labels[at] ?? environment.name,
      tool: toolOf(environment),
      environment,
      declaredIn,
      why,
      ...(plan.defaultsOnly && { defaultsOnly: true }),
      files: [...new Set([...plan.files, ...read])],
      hasPreview:
        Object.keys({ ...checked, ...partlyChecked }).length + report.sidecars.length > 0 ||
        report.pods.some(({ outcome }) => outcome !== 'not-requested'),
      counts: { error: count('error'), warning: count('warning'), info: count('info') },
      failure: report.problems.find(({ code }) => code === renderFailed.code)?.detail.span ?? null,
      ...coverageOf(report.detail),
    };
  });
}
