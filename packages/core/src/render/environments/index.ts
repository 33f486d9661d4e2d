/** Which things the files deploy. Nothing here renders, so it is cheap, and needs neither renderer. */
import { byCodeUnit, flatMap, groupBy } from '../../base/collections.ts';
import { memoize } from '../../base/memo.ts';
import { folderOf, joinPath } from '../../base/paths.ts';
import type { Environment } from '../../model/environment.ts';
import { STRIMZI_GROUP } from '../../model/releases/kinds.ts';
import { LAST_WITH_V1BETA2, type Release } from '../../model/releases/table.ts';
import { FileTree } from '../file-tree.ts';
import { chartFiles, chartsIn, findReleases } from './charts.ts';
import { findApplications } from './gitops.ts';
import { findInstalls, nearestInstall } from './installs.ts';
import { findOverlays, reachedFrom } from './kustomizations.ts';
import { findSiblings } from './siblings.ts';
import type { Candidate, EnvironmentPlan, Files, OperatorInstall } from './types.ts';

const tidy = (path: string): string => joinPath('', path);

/** The folders and files that an environment names. */
export function pathsOf(environment: Environment): string[] {
  if ('kustomize' in environment) return [tidy(environment.kustomize)];
  return ('chart' in environment ? [environment.chart, ...(environment.values ?? [])] : environment.paths).map(tidy);
}

function reachedBy(files: Files, { environment, inline }: Candidate): Set<string> {
  const named = pathsOf(environment);
  if ('paths' in environment) {
    const tree = new FileTree(files);
    return new Set(named.flatMap((path) => (files.has(path) ? path : tree.pathsUnder(path))));
  }
  const components = inline?.overlay?.components?.items.map((item) => joinPath(named[0] ?? '', item.text ?? '')) ?? [];
  const reached = 'kustomize' in environment ? [...reachedFrom(files, [...named, ...components])] : named;
  return new Set(
    flatMap(reached, (path) => {
      const chart = chartsIn(files).get(path);
      return chart ? chartFiles(chart, files) : files.has(path) ? [path] : undefined;
    }),
  );
}

const filesOf = memoize((candidate: Candidate, files: Files) => reachedBy(files, candidate));

const SERVED_KINDS = [
  'Kafka',
  'KafkaNodePool',
  'KafkaTopic',
  'KafkaUser',
  'KafkaConnect',
  'KafkaConnector',
  'KafkaMirrorMaker2',
  'KafkaBridge',
  'KafkaRebalance',
];

/** What a chart sees in `.Capabilities` on a cluster that runs Strimzi. */
const strimziApis = ({ apiVersions }: Release): string[] =>
  apiVersions.flatMap((version) =>
    ['', ...SERVED_KINDS.map((kind) => `/${kind}`)].map((kind) => `${STRIMZI_GROUP}/${version}${kind}`),
  );

function toPlan(files: Files, candidate: Candidate, installs: readonly OperatorInstall[]): EnvironmentPlan {
  const own = filesOf(candidate, files);
  const { environment, why, declaredIn } = candidate;
  const install = nearestInstall(installs, own, [environment.name, why.span?.file ?? '', ...pathsOf(environment)]);
  if (declaredIn !== 'files') return { ...candidate, files: own, install };
  const assumed = {
    ...(install && { strimzi: install.release.id }),
    ...('chart' in environment && { apiVersions: strimziApis(install?.release ?? LAST_WITH_V1BETA2) }),
  };
  return { ...candidate, environment: { ...environment, ...assumed }, files: own, install };
}

/** Applications of one name, as each cluster's folder has them, are told apart by where they stand, else by what they deploy. */
function distinguished(found: readonly Candidate[]): Candidate[] {
  const qualifiers = [
    ({ why, through }: Candidate) => through ?? folderOf(why.span?.file ?? ''),
    ({ why }: Candidate) => why.span?.file ?? '',
    ({ environment }: Candidate) => pathsOf(environment).join(', '),
  ];
  return [...groupBy(found, ({ environment }) => environment.name)].flatMap(([name, namesakes]) => {
    if (namesakes.length === 1) return namesakes;
    const telling = qualifiers.find((qualify) => new Set(namesakes.map(qualify)).size === namesakes.length);
    return namesakes.map((one, at) => ({
      ...one,
      environment: { ...one.environment, name: `${name} (${telling?.(one) || at + 1})` },
    }));
  });
}

export interface Plans {
  /** The declared ones, then those that are found, by name. */
  readonly environments: readonly EnvironmentPlan[];
  /** For the files that none of them takes. */
  readonly install: OperatorInstall | undefined;
}

/** A declared environment takes the place of a found one that has its name, or that it would only repeat. */
export function planEnvironments(files: Files, declared: readonly Candidate[]): Plans {
  const applications = findApplications(files);
  const named = [...declared, ...applications].flatMap(({ environment }) =>
    'paths' in environment ? [] : pathsOf(environment),
  );
  const overlays = findOverlays(files, new Set(named));
  const covered = reachedFrom(files, [...named, ...overlays.flatMap(({ environment }) => pathsOf(environment))]);
  const built = [...applications, ...overlays, ...findReleases(files, covered)];
  const taken = new Set<string>();
  for (const candidate of [...declared, ...built]) for (const path of filesOf(candidate, files)) taken.add(path);
  const siblings = findSiblings(files, taken);

  const names = new Set(declared.map(({ environment }) => environment.name));
  const found = distinguished([...built, ...siblings])
    .filter(({ environment }) => !names.has(environment.name))
    .sort((a, b) => byCodeUnit(a.environment.name, b.environment.name));
  const installs = findInstalls(files);
  // An environment that was found and is given back, or adjusted, still takes what its Application lays over the files.
  const origins = new Map(distinguished(applications).map((one) => [one.environment.name, one]));
  const completed = declared.map((one) => {
    const origin = origins.get(one.environment.name);
    const isSame = origin && pathsOf(origin.environment)[0] === pathsOf(one.environment)[0];
    return isSame && origin.inline ? { ...one, inline: origin.inline } : one;
  });
  return {
    environments: [...completed, ...found].map((candidate) => toPlan(files, candidate, installs)),
    install: nearestInstall(installs, new Set(), []),
  };
}
