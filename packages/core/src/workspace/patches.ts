import { flatMap } from '../base/collections.ts';
import { memoize } from '../base/memo.ts';
import { folderOf, joinPath } from '../base/paths.ts';
import { Field } from '../source/field.ts';
import type { Doc, SourceFile } from '../source/file.ts';
import type { Resource } from './resources.ts';

export const isJsonPatch = memoize((doc: Doc): boolean => {
  const { items } = Field.rootOf(doc);
  return items.length > 0 && items.every((item) => item.get('op').exists && item.get('path').exists);
});

function patchPathsIn(doc: Doc): readonly string[] {
  const root = Field.rootOf(doc);
  const named = /(?:^|\/)kustomization(?:\.ya?ml)?$/i.test(doc.file);
  if (!named && !root.get('apiVersion').string?.startsWith('kustomize.config.k8s.io/')) return [];
  return ['patches', 'patchesStrategicMerge', 'patchesJson6902']
    .flatMap((key) => root.get(key).items)
    .flatMap((item) => item.string ?? item.get('path').string ?? [])
    .map((path) => joinPath(folderOf(doc.file), path));
}

/** The paths that a kustomization names as patches. */
export const namedPatches = ({ docs }: SourceFile): readonly string[] =>
  docs.length <= 2 ? flatMap(docs, patchPathsIn) : [];

const isWhole = memoize(({ root, strimziKind }: Resource): boolean => {
  const holds = (map: Field, keys: string[]): boolean => keys.every((key) => map.get(key).exists);
  const spec = root.get('spec');
  const [kafka, zookeeper] = [spec.get('kafka'), spec.get('zookeeper')];
  const storages = [spec, kafka, zookeeper].map((owner) => owner.get('storage'));
  const typed = [...storages, ...storages.flatMap((storage) => storage.get('volumes').items)];
  if (typed.some((storage) => storage.isMap && !holds(storage, ['type']))) return false;
  if (strimziKind === 'KafkaNodePool') return holds(spec, ['replicas', 'roles', 'storage']);
  if (zookeeper.isMap && !holds(zookeeper, ['replicas', 'storage'])) return false;
  const listeners = kafka.get('listeners');
  return listeners.exists && listeners.items.every((item) => holds(item, ['name', 'port', 'type', 'tls']));
});

const isPlaced = ({ root }: Resource): boolean => root.get('metadata', 'namespace').exists;

// A patch need not name its namespace or its cluster, and a base need not name its namespace.
const [ANY, UNPLACED] = ['\nany', '\nunplaced'];
const keyOf = ({ kind, name }: Resource, place: string, cluster: string | undefined): string =>
  `${kind}/${name}\n${place}\n${cluster ?? ANY}`;

/** Missing fields alone prove nothing: a namesake in `prod/` with a typo lacks them too, and must get its error. */
const isCalledPatch = ({ doc }: Resource): boolean =>
  /(?<![a-z])patch(?:es)?(?![a-z])/i.test(doc.file) || doc.text.includes('$patch:');

/** Kafkas and pools that are called patches, lack required fields, and share their name with a whole one. */
export function partialCopies(resources: readonly Resource[]): Set<Resource> {
  const candidates = resources.filter(
    ({ strimziKind, fragment }) => !fragment && (strimziKind === 'Kafka' || strimziKind === 'KafkaNodePool'),
  );
  const partial = candidates.filter((resource) => !isWhole(resource) && isCalledPatch(resource));
  if (partial.length === 0) return new Set();
  const wholes = new Set(
    flatMap(candidates, (base) => {
      const places = isWhole(base) ? [base.namespace, ANY, ...(isPlaced(base) ? [] : [UNPLACED])] : [];
      return places.flatMap((place) => [keyOf(base, place, base.cluster), keyOf(base, place, undefined)]);
    }),
  );
  const isCopy = (patch: Resource): boolean =>
    (isPlaced(patch) ? [patch.namespace, UNPLACED] : [ANY]).some((place) =>
      wholes.has(keyOf(patch, place, patch.cluster)),
    );
  return new Set(partial.filter(isCopy));
}
