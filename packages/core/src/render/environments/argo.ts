/** Argo CD Applications that deploy a folder of the workspace. */
import { folderOf, joinPath } from '../../base/paths.ts';
import type { ChartEnvironment } from '../../model/environment.ts';
import type { Finding } from '../../model/problem.ts';
import { readEmbedded } from '../../source/embedded.ts';
import { Field } from '../../source/field.ts';
import { FileTree } from '../file-tree.ts';
import { chartsIn } from './charts.ts';
import { candidate, declined, locate, type Target, texts, written } from './deployers.ts';
import { kustomizationsIn } from './kustomizations.ts';
import { shownPath } from './manifests.ts';
import type { Overlaid } from './overlaid.ts';
import type { Candidate, Files } from './types.ts';

type Source = Pick<Overlaid, 'get' | 'all'>;

/** A patch merges into `source`, and replaces the list of `sources` whole. */
function sourcesOf(manifest: Overlaid): Source[] {
  const list = manifest.get('spec', 'sources');
  if (list.isList)
    return list.items.map((item) => ({
      get: (...path) => item.get(...path),
      all: (...path) => [item.get(...path)].filter(({ exists }) => exists),
    }));
  return [
    {
      get: (...path) => manifest.get('spec', 'source', ...path),
      all: (...path) => manifest.all('spec', 'source', ...path),
    },
  ];
}

function argoChart(
  files: Files,
  manifest: Overlaid,
  source: Source,
  { top, folder }: Target,
  namespace?: string,
): Candidate {
  // `$name/` starts at the top of another source, which is most often this repository again.
  const values = texts(source.get('helm', 'valueFiles'))
    .map((path) => (/^[$/]/.test(path) ? joinPath(top, path.replace(/^\$[^/]*/, '')) : joinPath(folder, path)))
    .filter((path) => files.has(path) || source.get('helm', 'ignoreMissingValueFiles').bool !== true);
  const parameters = source
    .get('helm', 'parameters')
    .items.map((one) => [one.get('name').text ?? '', one.get('value').text ?? '']);
  const embedded =
    source.get('helm', 'values').string === undefined ? undefined : readEmbedded(source.get('helm', 'values'));
  const objects = source.all('helm', 'valuesObject');
  const inlineValues = (objects.length > 0 ? objects : embedded ? [Field.rootOf(embedded)] : []).filter(
    ({ isMap }) => isMap,
  );
  const environment: ChartEnvironment = {
    name: manifest.name,
    namespace,
    chart: shownPath(folder),
    values: values.length > 0 ? values : undefined,
    set: parameters.length > 0 ? Object.fromEntries(parameters) : undefined,
    release: source.get('helm', 'releaseName').text ?? manifest.name,
  };
  const unread = {
    ...written(source.get('helm'), ['fileParameters']),
    ...(embedded?.fatal && { values: source.get('helm', 'values') }),
  };
  return candidate(manifest, environment, {
    inline: inlineValues.length > 0 ? { inlineValues } : undefined,
    findings: declined(unread),
  });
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

export function fromApplication(files: Files, manifest: Overlaid): Candidate[] {
  const namespace = manifest.get('spec', 'destination', 'namespace').text;
  const { name } = manifest;
  return sourcesOf(manifest).flatMap((source) => {
    const target = source.get('chart').exists ? undefined : locate(files, manifest, source.get('path').text);
    if (!target) return [];
    const { folder } = target;
    if (chartsIn(files).has(folder)) return argoChart(files, manifest, source, target, namespace);
    const findings = declined(written(source.get(), ['plugin']));
    if (kustomizationsIn(files).has(folder)) {
      const inline = {
        overlay: Object.assign({}, ...source.all('kustomize').map((layer) => written(layer, ARGO_KUSTOMIZE))),
      };
      const images = declined(written(source.get('kustomize'), ['images']));
      findings.push(...images.map((finding): Finding => ({ ...finding, severity: 'warning' })));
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
