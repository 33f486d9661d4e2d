/** `helmCharts` whose charts are in the workspace. */
import { LIMITS } from '../../base/limits.ts';
import { memoize } from '../../base/memo.ts';
import { joinPath } from '../../base/paths.ts';
import { code } from '../../base/words.ts';
import type { Field } from '../../source/field.ts';
import { type Doc, readFile } from '../../source/file.ts';
import type { Span } from '../../source/span.ts';
import { originAt } from '../source-map.ts';
import type { Origin, RenderedFile } from '../types.ts';
import { decline, type Layer, loadFile, refuse, resolvePath } from './build.ts';
import { absorb } from './generators.ts';
import { checkSyntax, docsOf, readValue, rootOf, settingsIn } from './read.ts';
import { NO_HISTORY, newResource, type Resource, resourcesOfDoc, rootsIn } from './resource.ts';
import { get, isOn, textOf } from './settings.ts';
import { textAt } from './values.ts';

const FROM_CHART = { ...NO_HISTORY, fromChart: true } as const;

const parseRendered = memoize((file: RenderedFile) => readFile('rendered.yaml', file.text, new Map()));

const resourcesOfRendered = memoize((doc: Doc, file: RenderedFile): readonly Resource[] => {
  const offset = parseRendered(file).layout.offsets[doc.doc] ?? 0;
  const trace = ({ start, end }: Span): Origin =>
    originAt(file, offset + start, offset + end) ?? { how: 'computed', span: null };
  checkSyntax(doc, 'refused', (span) => trace(span).span);
  const tracer = {
    value: (field: Field) => trace(field.node?.kind === 'scalar' ? { ...field.span, ...field.node } : field.span),
    key: (field: Field) => trace(field.keySpan),
  };
  return rootsIn(readValue(rootOf(doc), tracer)).map((root) => newResource(root, file.source, FROM_CHART));
});

const holdsNull = (field: Field): boolean => field.fields.some((child) => !child.exists || holdsNull(child));

/** The values, weakest first. `valuesMerge` says whether `valuesInline` beats the values file, yields to it or replaces it. */
function valuesOf(layer: Layer, entry: Field, chart: string): Field[] {
  const [inline, file] = [get(entry, 'valuesInline'), get(entry, 'valuesFile')];
  const mode = textOf(entry, 'valuesMerge') || 'override';
  if (!['override', 'merge', 'replace'].includes(mode)) {
    refuse(get(entry, 'valuesMerge'), '`valuesMerge` must be `override`, `merge` or `replace`, so kustomize stops.');
  }
  const load = (field: Field, path?: string): Field => settingsIn(loadFile(layer, field, path), field);
  const more = get(entry, 'additionalValuesFiles').items.map((field) => load(field));
  const hasInline = inline.fields.length > 0;
  if (hasInline && mode === 'replace') return [inline, ...more];
  const main = textOf(file) ? load(file) : load(get(entry, 'name'), joinPath(chart, 'values.yaml'));
  if (hasInline && mode === 'merge') return [inline, main, ...more];
  if (holdsNull(inline)) {
    decline(
      inline,
      'A null in `valuesInline` is not rendered, so the chart is left out. Move it to `additionalValuesFiles`.',
    );
  }
  return [...(textOf(file) ? [main] : []), ...(hasInline ? [inline] : []), ...more];
}

function isSkipped({ root }: Resource, entry: Field): boolean {
  const hooks = textAt(root, 'metadata', 'annotations', 'helm.sh/hook');
  return hooks !== '' && (isOn(entry, 'skipHooks') || (isOn(entry, 'skipTests') && /\btest\b/.test(hooks)));
}

export interface Chart {
  readonly entry: Field;
  /** `helmGlobals`, or for a plugin's config that config itself. */
  readonly globals: Field;
  /** That of the nearest kustomization that sets one. */
  readonly namespace: string;
}

export function inflate(
  layer: Layer,
  resources: readonly Resource[],
  { entry, globals, namespace }: Chart,
): readonly Resource[] {
  const { build } = layer;
  const [name, repo, version] = [textOf(entry, 'name'), textOf(entry, 'repo'), textOf(entry, 'version')];
  if (name === '') refuse(entry, 'This chart has no `name`, so kustomize stops. Add one.');
  const home = textOf(globals, 'chartHome') || 'charts';
  const written = `${home}/${repo && version ? `${name}-${version}/` : ''}${name}`;
  const chart = resolvePath(layer, get(entry, 'name'), written);
  const paths = build.tree.pathsUnder(chart);
  if (paths.length === 0) {
    if (!repo) refuse(get(entry, 'name'), `There is no chart at ${code(written)} and no \`repo\`, so kustomize stops.`);
    decline(
      get(entry, 'name'),
      `The chart ${code(name)} is remote, and Slipway fetches nothing, so it is left out. Unpack it at ${code(written)} to preview it.`,
    );
  }
  if (!build.helm) decline(entry, `Helm's renderer is not loaded, so the chart ${code(name)} is left out.`);
  const readsVersion = (path: string): boolean => /kubeVersion/i.test(build.tree.file(path)?.text ?? '');
  for (const key of ['nameTemplate', 'kubeVersion']) {
    if (textOf(entry, key) === '' || (key === 'kubeVersion' && !paths.some(readsVersion))) continue;
    decline(
      get(entry, key),
      `Slipway does not render \`${key}\`, so the chart is left out. Remove it to preview the chart.`,
    );
  }
  build.spend(LIMITS.kustomizeSteps / 100, entry);
  const release = textOf(entry, 'releaseName');
  const own = textOf(entry, 'namespace') || namespace;
  const { files, findings } = build.helm(build.tree, {
    name,
    chart: chart || '.',
    inlineValues: valuesOf(layer, entry, written),
    apiVersions: get(entry, 'apiVersions').items.map((item) => textOf(item)),
    ...(release && { release }),
    ...(own && { namespace: own }),
  });
  for (const finding of findings) build.report(finding);
  if (findings.some(({ severity }) => severity === 'error')) build.incomplete = true;

  const isCrd = (path: string): boolean =>
    /^(?:charts\/[^/]+\/)*crds\/.*\.(?:ya?ml|json)$/.test(path.slice(chart.length + 1));
  const crds = (isOn(entry, 'includeCRDs') ? paths.filter(isCrd) : [])
    .flatMap((path) => build.tree.file(path) ?? [])
    .flatMap((file) => docsOf(file, entry))
    .flatMap((doc) => build.attemptResources(() => resourcesOfDoc(doc)) ?? [])
    .map((resource) => ({ ...resource, history: FROM_CHART }));
  const made = files.flatMap((file) =>
    parseRendered(file).docs.flatMap((doc) => build.attemptResources(() => resourcesOfRendered(doc, file)) ?? []),
  );
  return [...crds, ...made.filter((resource) => !isSkipped(resource, entry))].reduce(
    (all, resource) => build.attempt(() => absorb(layer, all, resource, entry)) ?? all,
    resources,
  );
}
