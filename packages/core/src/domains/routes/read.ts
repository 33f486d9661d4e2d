/** Gateway API resources, read as far as the address table needs them. */
import { groupBy } from '../../base/collections.ts';
import { memoize } from '../../base/memo.ts';
import type { Field } from '../../source/field.ts';
import { columnOf } from '../../source/lines.ts';
import type { Json } from '../../source/tree.ts';
import type { WorkspaceIndex } from '../../workspace/index.ts';
import type { Resource } from '../../workspace/resources.ts';

export const GATEWAY_GROUP = 'gateway.networking.k8s.io';

/** The most listeners that one Gateway or ListenerSet holds. */
export const MAX_LISTENERS = 64;

export type RouteKind = 'TLSRoute' | 'TCPRoute';

export const PROTOCOLS = { TLSRoute: 'TLS', TCPRoute: 'TCP' } as const;

export interface ParentRef {
  readonly field: Field;
  readonly kind: string;
  readonly name: string;
  /** Undefined where neither it nor its owner names one. */
  readonly namespace: string | undefined;
  readonly section: string | undefined;
  readonly port: number | undefined;
  /** It holds a placeholder, or has no name. */
  readonly unknown: boolean;
}

export interface Route {
  readonly resource: Resource;
  readonly kind: RouteKind;
  readonly hostnames: readonly Field[];
  readonly parents: readonly ParentRef[];
  readonly backends: readonly Backend[];
}

/** A Service that a route leads to. */
export interface Backend {
  readonly route: Route;
  readonly field: Field;
  /** Undefined where it holds a placeholder. */
  readonly name: string | undefined;
  readonly namespace: string | undefined;
}

/** The text of a field, unless it holds a placeholder. */
export const known = (field: Field): string | undefined => (field.unknown ? undefined : field.text || undefined);

/** A resource with no namespace often gets one from kustomize or `kubectl -n`, so it may be in any. */
export const writtenNamespace = ({ root }: Resource): string | undefined => known(root.get('metadata', 'namespace'));

export const mayShareNamespace = (a: string | undefined, b: string | undefined): boolean => !a || !b || a === b;

const namespaceOf = (reference: Field, owner: Resource): string | undefined =>
  reference.get('namespace').exists ? known(reference.get('namespace')) : writtenNamespace(owner);

export function readParentRef(field: Field, owner: Resource): ParentRef {
  const name = field.get('name').text ?? '';
  return {
    field,
    kind: field.get('kind').text ?? 'Gateway',
    name,
    namespace: namespaceOf(field, owner),
    section: field.get('sectionName').text,
    port: field.get('port').int,
    unknown: name === '' || field.fields.some((part) => part.unknown),
  };
}

const isService = (backend: Field): boolean =>
  backend.get('name').exists && (backend.get('kind').text ?? 'Service') === 'Service' && !backend.get('group').text;

const readRoute = memoize((resource: Resource): Route => {
  const kind = resource.kind === 'TLSRoute' ? 'TLSRoute' : 'TCPRoute';
  const spec = resource.root.get('spec');
  const backends: Backend[] = [];
  const hostnames = kind === 'TLSRoute' ? spec.get('hostnames').items : [];
  const parents = spec.get('parentRefs').items.map((field) => readParentRef(field, resource));
  const route: Route = { resource, kind, hostnames, parents, backends };
  for (const field of spec.get('rules').items.flatMap((rule) => rule.get('backendRefs').items)) {
    if (!isService(field)) continue;
    backends.push({ route, field, name: known(field.get('name')), namespace: namespaceOf(field, resource) });
  }
  return route;
});

const GROUP_PREFIX = `${GATEWAY_GROUP}/`;

// Istio and Kong have kinds of the same names.
const ofKind = (index: WorkspaceIndex, kind: string): Resource[] =>
  index.ofKind(kind).filter(({ apiVersion }) => apiVersion.startsWith(GROUP_PREFIX));

export const routesIn = (index: WorkspaceIndex): Route[] =>
  [...ofKind(index, 'TLSRoute'), ...ofKind(index, 'TCPRoute')].map((resource) => readRoute(resource));

export const parentsIn = (index: WorkspaceIndex): Resource[] => [
  ...ofKind(index, 'Gateway'),
  ...ofKind(index, 'ListenerSet'),
];

export const grantsIn = (index: WorkspaceIndex): Resource[] => ofKind(index, 'ReferenceGrant');

/** Such as `v1alpha2`. */
export const versionOf = ({ apiVersion }: Resource): string => apiVersion.slice(GROUP_PREFIX.length);

/** Finds what routes attach to: Gateways and ListenerSets. */
export class Parents {
  private readonly byName: ReadonlyMap<string, readonly Resource[]>;

  constructor(all: readonly Resource[]) {
    this.byName = groupBy(all, ({ kind, name }) => `${kind}/${name}`);
  }

  /** Several, where environments each have their own copy. */
  find({ kind, name, namespace }: Pick<ParentRef, 'kind' | 'name' | 'namespace'>): Resource[] {
    const namesakes = this.byName.get(`${kind}/${name}`) ?? [];
    return namesakes.filter((parent) => mayShareNamespace(namespace, writtenNamespace(parent)));
  }
}

/** A listener of a Gateway or ListenerSet. Gateway API calls it a section, which tells it from a Kafka listener. */
export interface Section {
  readonly parent: Resource;
  readonly field: Field;
  readonly name: string;
  readonly port: number | undefined;
  readonly protocol: string | undefined;
}

export const sectionsOf = memoize((parent: Resource): readonly Section[] =>
  parent.root.get('spec', 'listeners').items.map((field) => ({
    parent,
    field,
    name: field.get('name').text ?? '',
    port: field.get('port').int,
    protocol: known(field.get('protocol')),
  })),
);

/** The sections that a reference picks. */
export const sectionsFor = (ref: ParentRef, parents: Parents): Section[] =>
  parents
    .find(ref)
    .flatMap((parent) => sectionsOf(parent))
    .filter(({ name, port }) => (ref.section ?? name) === name && (ref.port ?? port) === port);

/** The Gateway that a ListenerSet extends. */
export const gatewayRefOf = (set: Resource): ParentRef => readParentRef(set.root.get('spec', 'parentRef'), set);

/** It is a YAML document of its own, and no item of a List, so documents can be added after it or it can be deleted. */
export const isWholeDocument = ({ doc, root }: Resource): boolean =>
  !doc.readOnly &&
  root.node === doc.root &&
  root.node?.kind === 'map' &&
  !root.node.flow &&
  columnOf(doc.text, root.node.start) === 0;

export const sectionName = (port: number): string => `kafka-${port}`;

/** The `namespaces` rule with which a parent in the namespace `own` takes children from just one. */
export const onlyFrom = (namespace: string | undefined, own: string | undefined): Json =>
  !namespace || mayShareNamespace(namespace, own)
    ? { from: 'Same' }
    : { from: 'Selector', selector: { matchLabels: { 'kubernetes.io/metadata.name': namespace } } };
