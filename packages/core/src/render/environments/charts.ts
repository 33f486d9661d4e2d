import { addTo } from '../../base/collections.ts';
import { memoize } from '../../base/memo.ts';
import { baseName, folderOf, joinPath } from '../../base/paths.ts';
import { code } from '../../base/words.ts';
import type { Field } from '../../source/field.ts';
import type { SourceFile } from '../../source/file.ts';
import { isChartFile, isKustomization } from '../../source/file-types.ts';
import { startOf } from '../../source/span.ts';
import { FileTree } from '../file-tree.ts';
import { rootOf, shownPath } from './manifests.ts';
import type { Candidate, Files } from './types.ts';

export interface Chart {
  readonly folder: string;
  /** Of its Chart.yaml. */
  readonly root: Field | undefined;
  readonly dependencies: readonly Field[];
  /** The folders of its `file://` dependencies. */
  readonly linked: readonly string[];
}

/** By folder. */
export const chartsIn = memoize((files: Files): ReadonlyMap<string, Chart> => {
  const charts = [...files.keys()].filter(isChartFile).map((path): Chart => {
    const folder = folderOf(path);
    const root = rootOf(files.get(path));
    const lists = [root, rootOf(files.get(joinPath(folder, 'requirements.yaml')))];
    const dependencies = lists.flatMap((list) => list?.get('dependencies').items ?? []);
    const linked = dependencies.flatMap((one) => /^file:\/\/(.*)/.exec(one.get('repository').string ?? '')?.[1] ?? []);
    return { folder, root, dependencies, linked: linked.map((link) => joinPath(folder, link)) };
  });
  return new Map(charts.map((chart) => [chart.folder, chart]));
});

const OWN_FILE =
  /^(?:Chart\.(?:yaml|lock)|requirements\.(?:yaml|lock)|values\.(?:yaml|schema\.json)|\.helmignore)$|^(?:templates|crds|charts)\//;

/** What helm loads of a chart and its subcharts. A manifest that merely lies in its folder is not among them. */
export const chartFiles = memoize((chart: Chart, files: Files): readonly string[] => {
  const [tree, charts] = [new FileTree(files), chartsIn(files)];
  const folders = new Set([chart.folder]);
  for (const folder of folders) for (const link of charts.get(folder)?.linked ?? []) folders.add(link);
  return [...folders].flatMap((folder) =>
    tree.pathsUnder(folder).filter((path) => OWN_FILE.test(path.slice(folder === '' ? 0 : folder.length + 1))),
  );
});

const DEPLOYED = /(?:^|\/)(?:templates|crds|charts)\//;

const NAMED_AS_VALUES = /(?:^|[-._/])values?(?:[-._/]|$)/i;
const IN_ENVIRONMENT_FOLDER = /(?:^|\/)(?:ci|envs?|environments?|overrides?|stages?|clusters?|sites?|profiles?)\//i;
const NAMED_AS_STAGE =
  /(?:^|[-._/])(?:dev|development|test|qa|uat|stage|staging|preprod|prod|production|local)\.ya?ml$/i;

/** The top-level keys of a file that could hold values: it is one map, and no resource. */
const valueKeys = memoize((file: SourceFile): readonly string[] | undefined => {
  const root = rootOf(file);
  if (root && (!root.isMap || (root.get('apiVersion').exists && root.get('kind').exists))) return undefined;
  return root
    ? root.fields.map(({ name }) => name)
    : [...file.text.matchAll(/^([\w-]+):/gm)].map(([, key = '']) => key);
});

function knownKeys({ folder, dependencies }: Chart, files: Files): Set<string> {
  const defaults = files.get(joinPath(folder, 'values.yaml'));
  const subcharts = dependencies.flatMap((one) => one.get('alias').text ?? one.get('name').text ?? []);
  return new Set([...((defaults && valueKeys(defaults)) ?? []), ...subcharts, 'global']);
}

/** A file in a chart's folder that is named as values is that chart's. Any other goes to the one chart whose keys it has. */
function valuesFilesOf(charts: readonly Chart[], files: Files): Map<Chart, string[]> {
  const loaded = new Set([...chartsIn(files).values()].flatMap((chart) => chartFiles(chart, files)));
  const byFolder = new Map(charts.map((chart) => [chart.folder, chart]));
  const keysOf = new Map(charts.map((chart) => [chart, knownKeys(chart, files)]));
  const found = new Map<Chart, string[]>();
  for (const file of files.values()) {
    const { path } = file;
    if (!/\.ya?ml$/.test(path) || loaded.has(path) || isKustomization(path) || baseName(path).startsWith('.')) continue;
    let folder = folderOf(path);
    while (folder !== '' && !byFolder.has(folder)) folder = folderOf(folder);
    const home = byFolder.get(folder);
    const rest = home && folder !== '' ? path.slice(folder.length + 1) : path;
    const isNamed = NAMED_AS_VALUES.test(rest);
    const keys = (isNamed || IN_ENVIRONMENT_FOLDER.test(rest) || NAMED_AS_STAGE.test(rest)) && valueKeys(file);
    if (!keys) continue;
    const share = (chart: Chart): number =>
      keys.filter((key) => key !== 'global' && keysOf.get(chart)?.has(key)).length;
    const fitting = (home ? [home] : charts).filter(
      (chart) => share(chart) * 2 > keys.filter((key) => key !== 'global').length,
    );
    const named = fitting.filter((chart) => path.includes(baseName(chart.folder)));
    const [owner, rival] =
      home && isNamed && (folder !== '' || !rest.includes('/')) ? [home] : named.length > 0 ? named : fitting;
    if (owner && !rival) addTo(found, owner, path);
  }
  return found;
}

/** Each chart with each of its values files. `covered` holds the charts and values files that something else deploys. */
export function findReleases(files: Files, covered: ReadonlySet<string>): Candidate[] {
  const all = chartsIn(files);
  if (all.size === 0) return [];
  const linked = new Set([...all.values()].flatMap((chart) => chart.linked));
  const isSubchart = ({ folder }: Chart): boolean =>
    baseName(folderOf(folder)) === 'charts' && all.has(folderOf(folderOf(folder)));
  const deploysNothing = (chart: Chart): boolean =>
    chart.root?.get('type').string === 'library' ||
    (chart.dependencies.length === 0 && !chartFiles(chart, files).some((path) => DEPLOYED.test(path)));
  const charts = [...all.values()].filter((chart) => !isSubchart(chart) && !deploysNothing(chart));
  const valuesFiles = valuesFilesOf(charts, files);
  return charts.flatMap((one): Candidate[] => {
    const chart = shownPath(one.folder);
    const values = valuesFiles.get(one) ?? [];
    const onDefaults: Candidate = {
      environment: { name: chart, chart },
      declaredIn: 'files',
      why: { reason: 'A chart with its default values.', span: startOf(joinPath(one.folder, 'Chart.yaml')) },
      // Those in `ci/` only test the chart.
      ...(values.some((path) => baseName(folderOf(path)) !== 'ci') && { defaultsOnly: true }),
    };
    const withValues = (path: string): Candidate => ({
      environment: { name: path, chart, values: [path] },
      declaredIn: 'files',
      why: { reason: `A values file of the chart ${code(chart)}.`, span: startOf(path) },
    });
    return [
      ...values.filter((path) => !covered.has(path)).map(withValues),
      ...(covered.has(one.folder) || linked.has(one.folder) ? [] : [onDefaults]),
    ];
  });
}
