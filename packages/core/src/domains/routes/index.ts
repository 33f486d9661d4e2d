/** Checks the routes and Gateways in the workspace against the address tables. */
import { groupBy } from '../../base/collections.ts';
import { memoize } from '../../base/memo.ts';
import type { Finding } from '../../model/problem.ts';
import { withScope } from '../../model/subject.ts';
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
import { endpointsOf, hasAssumedNodes, type ListenerContext, listenersOf, ownParentRefs } from './listener-context.ts';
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
import { asUnknownBackend, checkUnknownBackends, type UnknownBackend } from './unknown-backends.ts';

/** The backends that concern one listener. */
interface ListenerBackends {
  readonly links: readonly Link[];
  readonly unknowns: readonly UnknownBackend[];
  /** They have a broker's host, and lead to something of the user's own, such as a proxy. */
  readonly proxied: readonly Link[];
}

/** The files give every Service's name, so a name that is not among them is wrong. */
function knowsServices(model: ClusterModel): boolean {
  const { cluster, facts, pools } = model;
  const hidden = facts.visibility === 'some' || pools.some((pool) => pool.uncertain);
  if (hidden || facts.kafka.fragment || cluster.nodes.length === 0 || hasAssumedNodes(cluster)) return false;
  return ![...servicesOf(model).keys()].some(hasPlaceholder);
}

function checkListener(
  context: ListenerContext,
  { links, unknowns, proxied }: ListenerBackends,
  parents: Parents,
  grants: readonly Resource[],
  complete: boolean,
): Finding[] {
  const ofBackends = [...checkBackendPorts(context, links), ...checkGrants(links, grants)];
  if (context.spec.type === 'tlsroute') {
    const made = {
      context,
      kind: 'TLSRoute',
      refs: ownParentRefs(context),
      namespace: writtenNamespace(context.kafka),
    } as const;
    return checkAttachments(
      context,
      endpointsOf(context.listener).map((endpoint) => ({ ...made, endpoint })),
      parents,
    );
  }
  if (context.spec.type !== 'cluster-ip') return [...ofBackends, ...checkUnknownBackends(context, unknowns, [])];

  const sibling = links.findLast(({ endpoint }) => endpoint.id !== null) ?? links[0] ?? unknowns[0];
  const routed = new Set([...links, ...unknowns, ...proxied].map(({ endpoint }) => endpoint.id));
  // Among routes in the wrong namespace, only those with a broker's host can be told from other clusters'.
  const seesAll = complete && !unknowns.some(({ cause }) => cause === 'namespace');
  const unrouted = sibling && seesAll ? endpointsOf(context.listener).filter(({ id }) => !routed.has(id)) : [];
  const renumbered = unknowns.some(({ cause }) => cause === 'gone');
  const attaching = links.map(({ endpoint, backend: { route } }): Attaching => {
    return { context, endpoint, kind: route.kind, refs: route.parents, namespace: writtenNamespace(route.resource) };
  });
  return [
    ...checkUnknownBackends(
      context,
      unknowns,
      unrouted.flatMap(({ id }) => id ?? []),
    ),
    ...(sibling
      ? checkCoverage(
          context,
          unrouted.filter(({ id }) => !renumbered || id === null),
          sibling,
          parents,
        )
      : []),
    ...ofBackends,
    ...checkBrokerHosts(context, links),
    ...checkBootstrapHost(context, links),
    ...checkAttachments(context, attaching, parents),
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
    const [links, unknowns, proxied]: [Link[], UnknownBackend[], Link[]] = [[], [], []];
    for (const backend of backends) {
      const link = linkOf(model, backend);
      const unknown = link || !certain || own.has(backend) ? undefined : asUnknownBackend(model, backend);
      const target = targetByHost(model, backend.route);
      if (link) links.push(link);
      if (unknown) unknowns.push(unknown);
      // With one broker, the bootstrap Service leads to it too.
      else if (target && (!link || target.context.listener.brokers.length === 1)) proxied.push({ ...target, backend });
    }
    const byListener = <Item extends Link>(items: Item[]) => groupBy(items, (item) => item.context);
    const [linksOf, unknownsOf, proxiedOf] = [byListener(links), byListener(unknowns), byListener(proxied)];
    const parents = new Parents(attachedTo);
    return listenersOf(model).flatMap((context) => {
      const sorted = {
        links: linksOf.get(context) ?? [],
        unknowns: unknownsOf.get(context) ?? [],
        proxied: proxiedOf.get(context) ?? [],
      };
      const concerns = withScope(context.listener.detail.subject, { file: model.cluster.file });
      const findings = checkListener(context, sorted, parents, grants, certain && allRead);
      return findings.map((finding) => ({ ...finding, concerns }));
    });
  },
);

/** One reference for each parent that a cluster's routes name. */
const parentRefsOf = memoize((model: ClusterModel, backends: readonly Backend[]): ParentRef[] => {
  const refs = [...backends.flatMap(({ route }) => route.parents), ...listenersOf(model).flatMap(ownParentRefs)];
  return [...new Map(refs.map((ref) => [`${ref.kind}/${ref.namespace}/${ref.name}`, ref])).values()];
});

/** The Gateways and ListenerSets that a cluster's routes name, so that its check runs again only when they change. */
function attachedTo(model: ClusterModel, backends: readonly Backend[], parents: Parents): Resource[] {
  const direct = parentRefsOf(model, backends).flatMap((ref) => parents.find(ref));
  const behind = direct.flatMap((parent) => (parent.kind === 'ListenerSet' ? parents.find(gatewayRefOf(parent)) : []));
  return [...new Set([...direct, ...behind])];
}

const ROUTE_KIND = /kind"?: *["']?T(?:LS|CP)Route/;

export function checkRoutes(index: WorkspaceIndex, models: readonly ClusterModel[]): Finding[] {
  const [routes, all] = [routesIn(index), parentsIn(index)];
  if (routes.length + all.length === 0) return [];
  const parents = new Parents(all);
  const grants = grantsIn(index);
  const services = new Set(index.ofKind('Service').map(({ name }) => name));
  const allRead =
    !index.mayHide(ROUTE_KIND) && routes.every(({ backends }) => backends.every(({ name }) => name !== undefined));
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
