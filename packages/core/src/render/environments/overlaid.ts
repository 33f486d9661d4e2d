/** An Application or a HelmRelease as each overlay that deploys it has it, worked out without rendering the overlay. */
import { addTo } from '../../base/collections.ts';
import { memoize } from '../../base/memo.ts';
import { baseName, joinPath } from '../../base/paths.ts';
import { readEmbedded } from '../../source/embedded.ts';
import { Field, type Key } from '../../source/field.ts';
import { type Kustomization, kustomizationsIn, reachedFrom } from './kustomizations.ts';
import { type Manifest, rootOf } from './manifests.ts';
import type { Candidate, Files } from './types.ts';

interface Patch {
  readonly target: Field;
  /** A map for a merge patch, and a list for a JSON patch. */
  readonly body: Field;
}

function patchesIn(files: Files, folder: string, lists: readonly Field[]): Patch[] {
  return lists
    .flatMap(({ items }) => items)
    .flatMap((item) => {
      const text = item.isMap ? item.get('patch') : item;
      const file = files.get(joinPath(folder, (item.isMap ? item.get('path') : item).string ?? '\n'));
      const docs = file?.docs ?? (text.string?.includes('\n') ? [readEmbedded(text)] : []);
      return docs.flatMap((doc) => (doc?.root ? { target: item.get('target'), body: Field.rootOf(doc) } : []));
    });
}

const patchesOf = memoize((kustomization: Kustomization, files: Files): readonly Patch[] => {
  const root = rootOf(kustomization.file);
  const lists = ['patchesStrategicMerge', 'patches', 'patchesJson6902'].flatMap((key) => root?.get(key) ?? []);
  return patchesIn(files, kustomization.folder, lists);
});

/** A merge patch has the kind and name of what it patches, and is no resource itself. */
export const patchDocuments = memoize(
  (files: Files): ReadonlySet<object> =>
    new Set([...kustomizationsIn(files).values()].flatMap((one) => patchesOf(one, files).map(({ body }) => body.doc))),
);

/** The kustomizations from a folder down to a file, with their components, in the order in which they apply. */
function chainTo(files: Files, folder: string, file: string, seen = new Set<string>()): Kustomization[] {
  const all = kustomizationsIn(files);
  const own = all.get(folder);
  if (!own || seen.has(folder)) return [];
  seen.add(folder);
  const below = own.paths.flatMap((path) => chainTo(files, path, file, seen));
  if (below.length === 0 && !own.paths.includes(file)) return [];
  const components = own.paths.flatMap((path) => all.get(path) ?? []).filter(({ isComponent }) => isComponent);
  return [...new Set([...below, ...components, own])];
}

/** These fields decide what is deployed. */
const DECIDING = /^\/spec(?:$|\/(?:values|chart|source|destination|targetNamespace|releaseName|postRenderers))/;

export class Overlaid {
  readonly kind: string;
  readonly name: string;
  readonly root: Field;
  /** The resource, then each merge patch of it. */
  readonly layers: Field[];
  /** Patches that change what it deploys, and that only a rendering could apply. */
  readonly unapplied: Field[] = [];
  /** What deploys the resource itself. */
  readonly overlay: Candidate | undefined;
  private readonly chain: readonly Kustomization[];
  private readonly files: Files;

  constructor(files: Files, { kind, name, root }: Manifest, overlay?: Candidate) {
    [this.files, this.kind, this.name, this.root, this.overlay] = [files, kind, name, root, overlay];
    this.layers = [root];
    const folder = overlay && 'kustomize' in overlay.environment ? joinPath('', overlay.environment.kustomize) : null;
    this.chain = folder === null ? [] : chainTo(files, folder, root.doc.file);
    const outer = overlay?.inline?.overlay?.patches;
    const patches = [
      ...this.chain.flatMap((one) => patchesOf(one, files)),
      ...patchesIn(files, '', outer ? [outer] : []),
    ];
    for (const patch of patches) this.lay(patch);
  }

  private lay({ target, body }: Patch): void {
    const [kind, name] = target.exists
      ? [target.get('kind').text ?? this.kind, target.get('name').text ?? this.name]
      : [body.get('kind').text, body.get('metadata', 'name').text];
    const isVague =
      /[*+?[(|]/.test(name ?? '') || ['labelSelector', 'annotationSelector'].some((key) => target.get(key).exists);
    if (kind !== this.kind || (name !== this.name && !isVague)) return;
    if (body.isMap && !isVague) this.layers.push(body);
    const pointers = body.isList
      ? body.items.map((item) => item.get('path').text ?? '')
      : body.get('spec').fields.map((field) => `/spec/${field.name}`);
    if ((body.isList || isVague) && pointers.some((pointer) => DECIDING.test(pointer))) this.unapplied.push(body);
  }

  /** A field as the last layer that has it gives it. A list is replaced whole, as kustomize does in a custom resource. */
  get(...path: Key[]): Field {
    return this.all(...path).at(-1) ?? this.root.get(...path);
  }

  all(...path: Key[]): Field[] {
    return this.layers.map((layer) => layer.get(...path)).filter(({ exists }) => exists);
  }

  get namespace(): string | undefined {
    const set = [
      ...this.chain.map(({ file }) => rootOf(file)?.get('namespace')),
      this.overlay?.inline?.overlay?.namespace,
    ];
    return set.findLast((field) => field?.exists)?.text ?? this.get('metadata', 'namespace').text;
  }

  /** The YAML under a key of a ConfigMap that its overlay generates, or that is written in the overlay or beside it. */
  configMap(name: string, key: string): Field | undefined {
    for (const { file, folder } of this.chain.toReversed()) {
      const generator = rootOf(file)
        ?.get('configMapGenerator')
        .items.find((one) => one.get('name').text === name);
      for (const { text = '' } of generator?.get('files').items ?? []) {
        const path = text.slice(text.indexOf('=') + 1);
        if ((text.includes('=') ? text.split('=')[0] : baseName(path)) === key)
          return rootOf(this.files.get(joinPath(folder, path)));
      }
    }
    const near = [...this.chain.flatMap(({ paths }) => paths), this.root.doc.file];
    const [only, rival] = configMapsIn(this.files, name, near);
    const doc = only && !rival ? readEmbedded(only.get('data', key)) : undefined;
    return doc && Field.rootOf(doc);
  }
}

export function configMapsIn(files: Files, name: string, paths: Iterable<string>): Field[] {
  return [...new Set(paths)]
    .flatMap((path) => files.get(path) ?? [])
    .flatMap(({ text, docs }) =>
      text.includes('ConfigMap') && text.includes(name) ? docs.map((doc) => Field.rootOf(doc)) : [],
    )
    .filter((root) => root.get('kind').text === 'ConfigMap' && root.get('metadata', 'name').text === name);
}

/** Each manifest once for each overlay that deploys it, or once as it is written. */
export function overlaid(files: Files, manifests: readonly Manifest[], overlays: readonly Candidate[]): Overlaid[][] {
  const deployers = new Map<string, Candidate[]>();
  for (const overlay of manifests.length > 0 ? overlays : []) {
    if (!('kustomize' in overlay.environment)) continue;
    for (const path of reachedFrom(files, [joinPath('', overlay.environment.kustomize)]))
      addTo(deployers, path, overlay);
  }
  return manifests.map((manifest) =>
    (deployers.get(manifest.root.doc.file) ?? [undefined]).map((overlay) => new Overlaid(files, manifest, overlay)),
  );
}
