import { baseName } from '../base/paths.ts';
import { listOf } from '../base/words.ts';
import type { Problem } from './problem.ts';

/** Holds settings and environments for the team and for CI, at the top of a repository. */
export const PROJECT_FILE = '.slipway.yaml';

/** One thing that gets deployed. Its paths are the workspace's. */
export type Environment = KustomizeEnvironment | ChartEnvironment | PlainEnvironment;

interface Common {
  name: string;
  /** For resources that name none. For a chart it is also the release's. */
  namespace?: string;
  /** The Strimzi release that it runs on, such as `0.51`. */
  strimzi?: string;
  /** Values for `${NAME}` placeholders in its output, as Flux substitutes them. */
  variables?: Record<string, string>;
}

export interface KustomizeEnvironment extends Common {
  /** The folder of a kustomization; `.` is the root. */
  kustomize: string;
}

/** The keys mean what helm's flags mean, with its defaults. */
export interface ChartEnvironment extends Common {
  /** The folder of a chart; `.` is the root. */
  chart: string;
  values?: string[];
  set?: Record<string, string | number | boolean>;
  release?: string;
  apiVersions?: string[];
}

export interface PlainEnvironment extends Common {
  /** Files and folders, taken as they are. */
  paths: string[];
}

/** Such as "chart kafka with values-prod.yaml". */
export function describeEnvironment(environment: Environment, isBrief = false): string {
  if ('kustomize' in environment) return `kustomization ${environment.kustomize}`;
  if ('paths' in environment) return `files in ${listOf(environment.paths, 'and', 3)}`;
  const { chart, values = [] } = environment;
  const names = values.map((path) => (path.startsWith(`${chart}/`) ? path.slice(chart.length + 1) : path));
  return `chart ${isBrief ? baseName(chart) : chart}${names.length > 0 ? ` with ${listOf(names, 'and', 3)}` : ''}`;
}

export function mapPaths(environment: Environment, change: (path: string) => string): Environment {
  if ('kustomize' in environment) return { ...environment, kustomize: change(environment.kustomize) };
  if ('paths' in environment) return { ...environment, paths: environment.paths.map(change) };
  const { chart, values } = environment;
  return { ...environment, chart: change(chart), ...(values && { values: values.map(change) }) };
}

/** The key, as `set` spells it, that a problem says a chart requires. The rule makes it the end of its fingerprint. */
export const missingValueOf = ({ detail }: Problem): string | undefined =>
  /^helm-value-required:(.+?)(?:#+\d+)*$/.exec(detail.fingerprint)?.[1];
