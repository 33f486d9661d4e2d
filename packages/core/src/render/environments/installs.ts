/** Which Strimzi release the files install, where that is not said by a Deployment beside the Kafka. */

import { flatMap } from '../../base/collections.ts';
import { memoize } from '../../base/memo.ts';
import { joinPath } from '../../base/paths.ts';
import { code } from '../../base/words.ts';
import { findRelease } from '../../model/releases/table.ts';
import type { Field } from '../../source/field.ts';
import type { SourceFile } from '../../source/file.ts';
import { chartsIn } from './charts.ts';
import { kustomizationsIn } from './kustomizations.ts';
import { landmarks, type Manifest, manifestsIn, rootOf } from './manifests.ts';
import type { Files, OperatorInstall } from './types.ts';

const isOperatorChart = (name: Field): boolean => /(?:^|\/)strimzi-kafka-operator$/.test(name.string ?? '');

/** A version, or a range that stays within one minor release: `0.45.1`, `~0.45.0`, `^0.45.0` or `1.0.x`. */
const VERSION = /^(?:[v=~]|\^(?=0\.))?\s*(\d+\.\d+)(?:\.(?:\d+|[x*]))?(?:[-+@]\S*)?$/;

function installAt(field: Field, what: string, pattern = VERSION): OperatorInstall[] {
  const release = findRelease(pattern.exec(field.text?.slice(0, 1000) ?? '')?.[1]);
  return release ? [{ release, reason: `${what} in ${code(field.doc.file)} names it.`, span: field.span }] : [];
}

const chartAt = (name: Field, version: Field, what: string): OperatorInstall[] =>
  isOperatorChart(name) ? installAt(version, `The version of the operator's chart in ${what}`) : [];

const inManifest = memoize(({ kind, root }: Manifest): readonly OperatorInstall[] => {
  const spec = root.get('spec');
  switch (kind) {
    case 'Deployment':
      return spec
        .get('template', 'spec', 'containers')
        .items.flatMap((one) =>
          installAt(one.get('image'), "The operator's image tag", /strimzi\/operator:(\d+\.\d+)(?!\d)/),
        );
    case 'Application':
    case 'ApplicationSet': {
      const own = kind === 'Application' ? spec : spec.get('template', 'spec');
      return [own.get('source'), ...own.get('sources').items].flatMap((source) =>
        chartAt(
          source.get(source.get('chart').exists ? 'chart' : 'repoURL'),
          source.get('targetRevision'),
          `the ${kind}`,
        ),
      );
    }
    case 'HelmRelease':
      return chartAt(spec.get('chart', 'spec', 'chart'), spec.get('chart', 'spec', 'version'), 'the HelmRelease');
    case 'OCIRepository':
      return ['tag', 'semver'].flatMap((key) => chartAt(spec.get('url'), spec.get('ref', key), 'the OCIRepository'));
    case 'Subscription':
      return installAt(spec.get('startingCSV'), 'The Subscription', /^strimzi-cluster-operator\.v(\d+\.\d+)/);
    default:
      return [];
  }
});

function inCharts(files: Files): OperatorInstall[] {
  return [...chartsIn(files).values()].flatMap(({ folder, root, dependencies }) => {
    const locked = rootOf(files.get(joinPath(folder, 'Chart.lock')))?.get('dependencies').items ?? [];
    const named = [...dependencies, ...locked].flatMap((one) =>
      chartAt(one.get('name'), one.get('version'), 'a dependency'),
    );
    const own = root && isOperatorChart(root.get('name')) ? installAt(root.get('version'), "The operator's chart") : [];
    return [...named, ...own].slice(0, 1);
  });
}

const RELEASE_ADDRESS = /strimzi\/strimzi-kafka-operator.*?(?:download\/|ref=|operator\/)(\d+\.\d+)\.\d/;

function inKustomizations(files: Files): { tags: OperatorInstall[]; others: OperatorInstall[] } {
  const roots = [...kustomizationsIn(files).values()].flatMap(
    ({ file }) => (file.text.includes('strimzi') && rootOf(file)) || [],
  );
  const images = roots
    .flatMap((root) => root.get('images').items)
    .filter((one) => one.get('name').string?.endsWith('strimzi/operator'));
  return {
    tags: images.flatMap((one) => installAt(one.get('newTag'), "The operator's image tag")),
    others: roots.flatMap((root) => [
      ...root.get('helmCharts').items.flatMap((one) => chartAt(one.get('name'), one.get('version'), '`helmCharts`')),
      ...[...root.get('resources').items, ...root.get('bases').items].flatMap((one) =>
        installAt(one, 'The address of the install files', RELEASE_ADDRESS),
      ),
    ]),
  };
}

/** Those of an environment's own output, such as an Application that its chart makes. A Deployment speaks for itself. */
export const installsIn = (rendered: readonly SourceFile[]): OperatorInstall[] =>
  flatMap(flatMap(rendered, manifestsIn), (manifest) => (manifest.kind === 'Deployment' ? [] : inManifest(manifest)));

export function findInstalls(files: Files): OperatorInstall[] {
  const { tags, others } = inKustomizations(files);
  // A kustomization's tag replaces that of the Deployment which it builds on.
  const manifests = landmarks(files).filter(({ kind }) => kind !== 'Deployment' || tags.length === 0);
  return [...tags, ...others, ...inCharts(files), ...flatMap(manifests, inManifest)];
}

const wordsOf = (paths: readonly string[]): Set<string> =>
  new Set(paths.flatMap((path) => path.toLowerCase().split(/[/._-]/)));

/**
 * Of several installs, an environment's own; else those whose path shares most words with the environment's, as
 * `clusters/prod/strimzi.yaml` does with `overlays/prod`. Where the nearest disagree, the files do not say.
 */
export function nearestInstall(
  installs: readonly OperatorInstall[],
  own: ReadonlySet<string>,
  paths: readonly string[],
): OperatorInstall | undefined {
  const words = wordsOf(paths);
  const scores = installs.map(
    ({ span }) => (own.has(span.file) ? 1000 : 0) + [...wordsOf([span.file])].filter((word) => words.has(word)).length,
  );
  const best = scores.reduce((a, b) => Math.max(a, b), 0);
  const [first, ...rivals] = installs.filter((_, at) => scores[at] === best);
  return rivals.every(({ release }) => release === first?.release) ? first : undefined;
}
