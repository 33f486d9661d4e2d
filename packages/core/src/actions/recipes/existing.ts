/** What the workspace already says about the way to a listener, so that generated YAML agrees with it. */

import { clusterModels } from '../../domains/kafka/cluster/resolve.ts';
import { backendsByCluster, type Link, linkOf } from '../../domains/routes/links.ts';
import type { Place } from '../../domains/routes/place.ts';
import {
  gatewayRefOf,
  type ParentRef,
  Parents,
  parentsIn,
  type RouteKind,
  routesIn,
} from '../../domains/routes/read.ts';
import type { Analysis } from '../../report/analysis.ts';

export interface Existing {
  readonly parents: Parents;
  /** The routes that lead to the listener. */
  readonly links: readonly Link[];
}

export function findExisting({ index }: Analysis, place: Place): Existing {
  const byCluster = backendsByCluster(index.membership, clusterModels(index), routesIn(index));
  const links = [...byCluster]
    .filter(([model]) => model.cluster === place.cluster)
    .flatMap(([model, backends]) => backends.flatMap((backend) => linkOf(model, backend) ?? []));
  return {
    parents: new Parents(parentsIn(index)),
    links: links.filter((link) => link.place.listener === place.listener),
  };
}

export const onlyKind = ({ parents, links }: Existing, kind: RouteKind | undefined): Existing => ({
  parents,
  links: links.filter(({ backend }) => backend.route.kind === kind),
});

/** The first Gateway that these references lead to, directly or through a ListenerSet. */
export function gatewayAmong(refs: readonly ParentRef[], parents: Parents): ParentRef | undefined {
  return refs
    .flatMap((ref) => (ref.kind === 'ListenerSet' ? parents.find(ref).map(gatewayRefOf) : ref))
    .find((ref) => ref.kind === 'Gateway' && !ref.unknown);
}
