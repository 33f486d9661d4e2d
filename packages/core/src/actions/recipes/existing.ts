/** What the workspace already says about the way to a listener, so that generated YAML agrees with it. */

import { clusterModels } from '../../domains/kafka/cluster/resolve.ts';
import { backendsByCluster, type Link, linkOf } from '../../domains/routes/links.ts';
import type { ListenerContext } from '../../domains/routes/listener-context.ts';
import {
  gatewayRefOf,
  grantsIn,
  type ParentRef,
  Parents,
  parentsIn,
  type Route,
  type RouteKind,
  routesIn,
} from '../../domains/routes/read.ts';
import type { Analysis } from '../../report/analysis.ts';
import type { Resource } from '../../workspace/resources.ts';

export interface Existing {
  readonly parents: Parents;
  /** The routes that lead to the listener. */
  readonly links: readonly Link[];
  /** Every route in the workspace. */
  readonly routes: readonly Route[];
  readonly grants: readonly Resource[];
}

export function findExisting({ index }: Analysis, context: ListenerContext): Existing {
  const routes = routesIn(index);
  const byCluster = backendsByCluster(index.membership, clusterModels(index), routes);
  const links = [...byCluster]
    .filter(([model]) => model.cluster === context.cluster)
    .flatMap(([model, backends]) => backends.flatMap((backend) => linkOf(model, backend) ?? []));
  return {
    parents: new Parents(parentsIn(index)),
    routes,
    grants: grantsIn(index),
    links: links.filter((link) => link.context.listener === context.listener),
  };
}

export const onlyKind = (existing: Existing, kind: RouteKind | undefined): Existing => ({
  ...existing,
  links: existing.links.filter(({ backend }) => backend.route.kind === kind),
  routes: existing.routes.filter((route) => route.kind === kind),
});

/** The first Gateway that these references lead to, directly or through a ListenerSet. */
export function gatewayAmong(refs: readonly ParentRef[], parents: Parents): ParentRef | undefined {
  return refs
    .flatMap((ref) => (ref.kind === 'ListenerSet' ? parents.find(ref).map(gatewayRefOf) : ref))
    .find((ref) => ref.kind === 'Gateway' && !ref.unknown);
}
