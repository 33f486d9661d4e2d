/** Checks the routes and Gateways in the workspace against the address tables. */
import { groupBy } from '../../base/collections.ts';
import { memoize } from '../../base/memo.ts';
import type { Finding } from '../../model/problem.ts';
import type { Doc } from '../../source/file.ts';
import { hasPlaceholder } from '../../source/placeholders.ts';
import type { WorkspaceIndex } from '../../workspace/index.ts';
import type { Resource } from '../../workspace/resources.ts';
import type { ClusterModel } from '../kafka/cluster/resolve.ts';
import { checkBackendPorts, checkBootstrapHost, checkBrokerHosts } from './addresses.ts';
import type { Attaching } from './attachment.ts';
import { checkCoverage } from './coverage.ts';
import { checkAttachments, checkListenerCount } from './gateways.ts';
import { checkGrants } from './grants.ts';
import { backendsByCluster, type Link, linkOf, servicesOf, targetByHost } from './links.ts';
import { endpointsOf, hasAssumedNodes, ownParentRefs, type Place, placesOf } from './listener-context.ts';
import {
  type Backend,
  gatewayRefOf,
  grantsIn,
  type ParentRef,
  Parents,
  parentsIn,
  routesIn,
  writtenNamespace,
} from './read.ts';
import { checkStrays, type Stray, strayOf } from './unknown-backends.ts';

/** The backends that concern one listener. */
interface Sorted {
  readonly links: readonly Link[];
  readonly strays: readonly Stray[];
  /** They have a broker's host, and lead to something of the user's own, such as a proxy. */
  readonly detours: readonly Link[];
}

/** The files give every Service's name, so a name that is not among them is wrong. */
function knowsServices(model: ClusterModel): boolean {
  const { cluster, facts, pools } = model;
  const hidden = facts.sight === 'some' || pools.some((pool) => pool.uncertain);
  if (hidden || facts.kafka.fragment || cluster.nodes.length === 0 || hasAssumedNodes(cluster)) return false;
  return ![...servicesOf(model).keys()].some(hasPlaceholder);
}

function checkListener(
  place: Place,
  { links, strays, detours }: Sorted,
  parents: Parents,
  grants: readonly Resource[],
  complete: boolean,
): Finding[] {
  const ofBackends = [...checkBackendPorts(place, links), ...checkGrants(links, grants)];
  if (place.spec.type === 'tlsroute') {
    const made = {
      place,
      kind: 'TLSRoute',
      refs: ownParentRefs(place),
      namespace: writtenNamespace(place.kafka),
    } as const;
    return checkAttachments(
      place,
      endpointsOf(place.listener).map((endpoint) => ({ ...made, endpoint })),
      parents,
    );
  }
  if (place.spec.type !== 'cluster-ip') return [...ofBackends, ...checkStrays(place, strays, [])];

  const sibling = links.findLast(({ endpoint }) => endpoint.id !== null) ?? links[0] ?? strays[0];
  const routed = new Set([...links, ...strays, ...detours].map(({ endpoint }) => endpoint.id));
  // Among routes in the wrong namespace, only those with a broker's host can be told from other clusters'.
  const seesAll = complete && !strays.some(({ cause }) => cause === 'namespace');
  const unrouted = sibling && seesAll ? endpointsOf(place.listener).filter(({ id }) => !routed.has(id)) : [];
  const renumbered = strays.some(({ cause }) => cause === 'gone');
  const attaching = links.map(({ endpoint, backend: { route } }): Attaching => {
    return { place, endpoint, kind: route.kind, refs: route.parents, namespace: writtenNamespace(route.resource) };
  });
  return [
    ...checkStrays(
      place,
      strays,
      unrouted.flatMap(({ id }) => id ?? []),
    ),
    ...(sibling
      ? checkCoverage(
          place,
          unrouted.filter(({ id }) => !renumbered || id === null),
          sibling,
          parents,
        )
      : []),
    ...ofBackends,
    ...checkBrokerHosts(place, links),
    ...checkBootstrapHost(place, links),
    ...checkAttachments(place, attaching, parents),
  ];
}

/** `declared` are those of `backends` whose Service the workspace holds. With `allRead`, no route is out of sight. */
const checkCluster = memoize(
  (
    model: ClusterModel,
    backends: readonly Backend[],
    declared: readonly Backend[],
    attachedTo: readonly Resource[],
    grants: readonly Resource[],
    allRead: boolean,
  ): Finding[] => {
    const certain = knowsServices(model);
    const own = new Set(declared);
    const [links, strays, detours]: [Link[], Stray[], Link[]] = [[], [], []];
    for (const backend of backends) {
      const link = linkOf(model, backend);
      const stray = link || !certain || own.has(backend) ? undefined : strayOf(model, backend);
      const target = targetByHost(model, backend.route);
      if (link) links.push(link);
      if (stray) strays.push(stray);
      // With one broker, the bootstrap Service leads to it too.
      else if (target && (!link || target.place.listener.brokers.length === 1)) detours.push({ ...target, backend });
    }
    const byPlace = <Item extends Link>(items: Item[]) => groupBy(items, (item) => item.place);
    const [linksOf, straysOf, detoursOf] = [byPlace(links), byPlace(strays), byPlace(detours)];
    const parents = new Parents(attachedTo);
    return placesOf(model).flatMap((place) => {
      const sorted = {
        links: linksOf.get(place) ?? [],
        strays: straysOf.get(place) ?? [],
        detours: detoursOf.get(place) ?? [],
      };
      return checkListener(place, sorted, parents, grants, certain && allRead);
    });
  },
);

/** One reference for each parent that a cluster's routes name. */
const parentRefsOf = memoize((model: ClusterModel, backends: readonly Backend[]): ParentRef[] => {
  const refs = [...backends.flatMap(({ route }) => route.parents), ...placesOf(model).flatMap(ownParentRefs)];
  return [...new Map(refs.map((ref) => [`${ref.kind}/${ref.namespace}/${ref.name}`, ref])).values()];
});

/** The Gateways and ListenerSets that a cluster's routes name, so that its check runs again only when they change. */
function attachedTo(model: ClusterModel, backends: readonly Backend[], parents: Parents): Resource[] {
  const direct = parentRefsOf(model, backends).flatMap((ref) => parents.find(ref));
  const behind = direct.flatMap((parent) => (parent.kind === 'ListenerSet' ? parents.find(gatewayRefOf(parent)) : []));
  return [...new Set([...direct, ...behind])];
}

const hidesRoute = memoize((doc: Doc): boolean => /kind"?: *["']?T(?:LS|CP)Route/.test(doc.text));

export function checkRoutes(index: WorkspaceIndex, models: readonly ClusterModel[]): Finding[] {
  const [routes, all] = [routesIn(index), parentsIn(index)];
  if (routes.length + all.length === 0) return [];
  const parents = new Parents(all);
  const grants = grantsIn(index);
  const services = new Set(index.ofKind('Service').map(({ name }) => name));
  const unread = [
    ...index.docs.filter((doc) => doc.fatal),
    ...[...index.excluded].flatMap(([file, { kind }]) =>
      kind === 'template' ? (index.files.get(file)?.docs ?? []) : [],
    ),
  ];
  const allRead =
    !unread.some((doc) => hidesRoute(doc)) &&
    routes.every(({ backends }) => backends.every(({ name }) => name !== undefined));
  const byCluster = backendsByCluster(index.membership, models, routes);
  return [
    ...all.flatMap(checkListenerCount),
    ...models.flatMap((model) => {
      const backends = byCluster.get(model) ?? [];
      const declared = backends.filter(({ name }) => services.has(name ?? ''));
      return checkCluster(model, backends, declared, attachedTo(model, backends, parents), grants, allRead);
    }),
  ];
}
