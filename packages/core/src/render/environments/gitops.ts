/** Argo CD Applications, and Flux Kustomizations and HelmReleases, that deploy a folder of the workspace. */
import { folderOf, joinPath } from '../../base/paths.ts';
import { code } from '../../base/words.ts';
import type { ChartEnvironment, Environment } from '../../model/environment.ts';
import type { Finding } from '../../model/problem.ts';
import { readEmbedded } from '../../source/embedded.ts';
import { Field } from '../../source/field.ts';
import { FileTree } from '../file-tree.ts';
import { renderDeclined } from '../rules.ts';
import { chartsIn } from './charts.ts';
import { kustomizationsIn } from './kustomizations.ts';
import { allManifests, type Manifest, shownPath } from './manifests.ts';
import type { Candidate, Files } from './types.ts';

interface Target {
  /** The repository's top folder, which may lie inside the workspace. */
  readonly top: string;
  readonly folder: string;
}

/** Paths count from the top of the repository, which is one of the folders above the manifest. */
function locate(files: Files, { root }: Manifest, path: string | undefined): Target | undefined {
  if (path === undefined) return undefined;
  const tops = [folderOf(root.doc.file)];
  for (let [top = ''] = tops; top !== ''; tops.unshift(top)) top = folderOf(top);
  const tree = new FileTree(files);
  const targets = tops.map((top) => ({ top, folder: joinPath(top, path) }));
  const isBuilt = ({ folder }: Target): boolean => chartsIn(files).has(folder) || kustomizationsIn(files).has(folder);
  // Any repository has a top folder, so that path alone does not show that this one is meant.
  const holdsFiles = ({ folder, top }: Target): boolean => folder !== top && tree.pathsUnder(folder).length > 0;
  return targets.find(isBuilt) ?? targets.find(holdsFiles);
}

const defined = <Value extends object>(value: Value): Value =>
  Object.fromEntries(Object.entries(value).filter(([, one]) => one !== undefined)) as Value;

const written = (owner: Field, keys: readonly string[]): Record<string, Field> =>
  Object.fromEntries(keys.flatMap((key) => (owner.get(key).exists ? [[key, owner.get(key)]] : [])));

const texts = (list: Field): string[] => list.items.flatMap((item) => item.text ?? []);

function declined(fields: Record<string, Field>): Finding[] {
  return Object.entries(fields).map(([key, field]) =>
    renderDeclined.at(
      field.keySpan,
      `Slipway does not apply ${code(key)}, so this environment is shown without it. Declare the environment in \`.slipway.yaml\` with what it brings.`,
      { about: field.identity },
    ),
  );
}

function candidate(
  { kind, root }: Manifest,
  environment: Environment,
  rest: Pick<Candidate, 'inline' | 'findings'>,
): Candidate {
  const tool = kind === 'Application' ? 'An Argo CD' : 'A Flux';
  const why = { reason: `${tool} ${kind} deploys it.`, span: root.get('metadata', 'name').span };
  return { environment: defined(environment), declaredIn: 'files', why, ...rest };
}

function argoChart(
  files: Files,
  manifest: Manifest,
  helm: Field,
  { top, folder }: Target,
  namespace?: string,
): Candidate {
  // `$name/` starts at the top of another source, which is most often this repository again.
  const values = texts(helm.get('valueFiles'))
    .map((path) => (/^[$/]/.test(path) ? joinPath(top, path.replace(/^\$[^/]*/, '')) : joinPath(folder, path)))
    .filter((path) => files.has(path) || helm.get('ignoreMissingValueFiles').bool !== true);
  const parameters = helm
    .get('parameters')
    .items.map((one) => [one.get('name').text ?? '', one.get('value').text ?? '']);
  const embedded = helm.get('values').string === undefined ? undefined : readEmbedded(helm.get('values'));
  const inline = [helm.get('valuesObject'), embedded && Field.rootOf(embedded)].find((field) => field?.isMap);
  const environment: ChartEnvironment = {
    name: manifest.name,
    namespace,
    chart: shownPath(folder),
    values: values.length > 0 ? values : undefined,
    set: parameters.length > 0 ? Object.fromEntries(parameters) : undefined,
    release: helm.get('releaseName').text ?? manifest.name,
  };
  const unread = { ...written(helm, ['fileParameters']), ...(embedded?.fatal && { values: helm.get('values') }) };
  return candidate(manifest, environment, { inline: inline && { inlineValues: [inline] }, findings: declined(unread) });
}

const ARGO_KUSTOMIZE = [
  'namePrefix',
  'nameSuffix',
  'namespace',
  'commonLabels',
  'commonAnnotations',
  'patches',
  'components',
  'replicas',
];

function fromApplication(files: Files, manifest: Manifest): Candidate[] {
  const spec = manifest.root.get('spec');
  const namespace = spec.get('destination', 'namespace').text;
  const { name } = manifest;
  return (spec.get('sources').isList ? spec.get('sources').items : [spec.get('source')]).flatMap((source) => {
    const target = source.get('chart').exists ? undefined : locate(files, manifest, source.get('path').text);
    if (!target) return [];
    const { folder } = target;
    if (chartsIn(files).has(folder)) return argoChart(files, manifest, source.get('helm'), target, namespace);
    const findings = declined(written(source, ['plugin']));
    if (kustomizationsIn(files).has(folder)) {
      const inline = { overlay: written(source.get('kustomize'), ARGO_KUSTOMIZE) };
      return candidate(manifest, { name, namespace, kustomize: shownPath(folder) }, { inline, findings });
    }
    const directory = source.get('directory');
    const direct = new FileTree(files).pathsUnder(folder).filter((path) => folderOf(path) === folder);
    const isWhole =
      directory.get('recurse').bool === true || direct.length === new FileTree(files).pathsUnder(folder).length;
    findings.push(...declined(written(directory, ['include', 'exclude', 'jsonnet'])));
    return candidate(manifest, { name, namespace, paths: isWhole ? [folder] : direct }, { findings });
  });
}

const FLUX_KUSTOMIZE = ['namePrefix', 'nameSuffix', 'patches', 'images', 'components'];

function fromKustomization(files: Files, manifest: Manifest): Candidate[] {
  const spec = manifest.root.get('spec');
  const folder = locate(files, manifest, spec.get('path').text ?? '.')?.folder;
  if (folder === undefined) return [];
  const { name } = manifest;
  const namespace = spec.get('targetNamespace');
  const substitutes = spec.get('postBuild', 'substitute').fields.map((one) => [one.name, one.text ?? '']);
  const common = {
    name,
    namespace: namespace.text,
    variables: substitutes.length > 0 ? Object.fromEntries(substitutes) : undefined,
  };
  const overlay = written(spec, FLUX_KUSTOMIZE);
  if (kustomizationsIn(files).has(folder)) {
    const inline = { overlay: { ...overlay, ...(namespace.exists && { namespace }) } };
    return [candidate(manifest, { ...common, kustomize: shownPath(folder) }, { inline })];
  }
  // Flux then builds the kustomizations further down, and those are found by themselves.
  const below = new FileTree(files).pathsUnder(folder);
  if (below.some((path) => kustomizationsIn(files).has(folderOf(path)))) return [];
  return [candidate(manifest, { ...common, paths: [folder] }, { findings: declined(overlay) })];
}

function fromHelmRelease(files: Files, manifest: Manifest): Candidate[] {
  const spec = manifest.root.get('spec');
  const chart = spec.get('chart', 'spec');
  const isLocal = chart.get('sourceRef', 'kind').string !== 'HelmRepository';
  const target = isLocal ? locate(files, manifest, chart.get('chart').text) : undefined;
  if (!target || !chartsIn(files).has(target.folder)) return [];
  const { name } = manifest;
  const own = spec.get('targetNamespace').text;
  const values = texts(chart.get('valuesFiles')).map((path) => joinPath(target.top, path));
  const environment: ChartEnvironment = {
    name,
    namespace: own ?? manifest.root.get('metadata', 'namespace').text,
    chart: shownPath(target.folder),
    values: values.length > 0 ? values : undefined,
    release: spec.get('releaseName').text ?? (own ? `${own}-${name}` : name),
  };
  const inline = spec.get('values').isMap ? { inlineValues: [spec.get('values')] } : undefined;
  return [
    candidate(manifest, environment, { inline, findings: declined(written(spec, ['valuesFrom', 'postRenderers'])) }),
  ];
}

const READERS: Readonly<Record<string, (files: Files, manifest: Manifest) => Candidate[]>> = {
  'argoproj.io/Application': fromApplication,
  'kustomize.toolkit.fluxcd.io/Kustomization': fromKustomization,
  'helm.toolkit.fluxcd.io/HelmRelease': fromHelmRelease,
};

export const findApplications = (files: Files): Candidate[] =>
  allManifests(files).flatMap((manifest) => {
    const read = manifest.name === '' ? undefined : READERS[`${manifest.group}/${manifest.kind}`];
    return read?.(files, manifest) ?? [];
  });
