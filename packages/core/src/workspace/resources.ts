import { memoize } from '../base/memo.ts';
import { CLUSTER_LABEL, clipName } from '../base/names.ts';
import type { StrimziKind } from '../model/releases/kinds.ts';
import { STRIMZI_KINDS } from '../model/releases/kinds.ts';
import { Field } from '../source/field.ts';
import type { Doc } from '../source/file.ts';
import { isResourceList, type Node } from '../source/tree.ts';
import { fragmentRoot } from './fragments.ts';

/** A document, a list item or a fragment that stands for one object. It keeps its identity while its document does. */
export interface Resource {
  readonly doc: Doc;
  readonly root: Field;
  /** As written; empty where it is missing. `Kafka` for a fragment. */
  readonly kind: string;
  readonly apiVersion: string;
  /** The API version without its group. */
  readonly version: string;
  /** Set for the kinds whose fields Slipway knows, and not for their namesakes in other API groups. */
  readonly strimziKind: StrimziKind | undefined;
  readonly name: string;
  /** Its own, else the one from the settings. */
  readonly namespace: string;
  /** `namespace/name`. */
  readonly id: string;
  /** Its `strimzi.io/cluster` label. */
  readonly cluster: string | undefined;
  /** The `id` of the Kafka that its label names. */
  readonly clusterId: string | undefined;
  /** Only part of a Kafka was pasted. `root` wraps it, so that its fields have their usual paths. */
  readonly fragment: boolean;
}

function toResource(root: Field, defaultNamespace: string, fragment: boolean): Resource {
  const kind = fragment ? 'Kafka' : (root.get('kind').text ?? '');
  const apiVersion = root.get('apiVersion').text ?? '';
  const metadata = root.get('metadata');
  const name = clipName(metadata.get('name').text ?? (fragment ? 'my-cluster' : ''));
  const namespace = clipName(metadata.get('namespace').text || defaultNamespace);
  const label = metadata.get('labels', CLUSTER_LABEL).text;
  const cluster = label && clipName(label);
  const ours = apiVersion.includes('strimzi') || !apiVersion.includes('/');
  return {
    doc: root.doc,
    root,
    kind,
    apiVersion,
    version: apiVersion.slice(apiVersion.lastIndexOf('/') + 1),
    strimziKind: ours ? STRIMZI_KINDS.find((known) => known === kind) : undefined,
    name,
    namespace,
    id: `${namespace}/${name}`,
    cluster,
    clusterId: cluster === undefined ? undefined : `${namespace}/${cluster}`,
    fragment,
  };
}

/** The items of a `List`, or the objects of an OpenShift Template. */
function membersOf(root: Field): Field | undefined {
  if (root.isList) return root;
  const kind = root.get('kind').string ?? '';
  const members = root.get(kind === 'Template' ? 'objects' : 'items');
  return (kind === 'Template' || kind.endsWith('List')) && members.isList ? members : undefined;
}

const isObject = (root: Field): boolean => root.get('kind').exists || root.get('apiVersion').exists;

function objectsIn(root: Field): Field[] {
  const members = membersOf(root);
  if (!members) return [root];
  return members.items.flatMap((item) => {
    if (!item.isMap) return [];
    const doc = item.node?.alias || item.shared ? { ...root.doc, readOnly: true as const } : root.doc;
    return objectsIn(new Field(doc, item.node));
  });
}

export const resourcesOf = memoize((doc: Doc, defaultNamespace: string): readonly Resource[] => {
  const root = Field.rootOf(doc);
  if (isObject(root) || isResourceList(root.node))
    return objectsIn(root).map((object) => toResource(object, defaultNamespace, false));
  const fragment = fragmentRoot(root);
  return fragment ? [toResource(fragment, defaultNamespace, true)] : [];
});

/** A key of `metadata.annotations`. */
export const annotationOf = (resource: Resource, key: string): Field =>
  resource.root.get('metadata', 'annotations', key);

/** The entries of an `env` list. One map in its place, a common mistake, counts as its only entry. */
export const envEntries = (env: Field): Field[] => (env.isMap ? [env] : env.items);

const placesByName = memoize((env: Node): ReadonlyMap<unknown, number> => {
  const names = (env.kind === 'list' ? env.items : []).map(
    (item) => item.kind === 'map' && item.entries.get('name')?.value,
  );
  return new Map(names.map((name, at) => [name && name.kind === 'scalar' && name.value, at]));
});

/** The `env` entry that sets a variable; the last, where it is repeated. One map for the list, a common mistake, counts too. */
export function findEnv(env: Field, name: string): Field | undefined {
  if (env.isMap) return env.get('name').string === name ? env : undefined;
  const at = env.node && placesByName(env.node).get(name);
  return at === undefined ? undefined : env.get(at);
}
