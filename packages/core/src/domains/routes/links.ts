/** Which routes lead to which brokers. */
import { addTo } from '../../base/collections.ts';
import { memoize } from '../../base/memo.ts';
import type { Membership } from '../../workspace/membership.ts';
import type { Resource } from '../../workspace/resources.ts';
import type { ClusterModel } from '../kafka/cluster/resolve.ts';
import { hostKey } from '../kafka/listeners/hosts.ts';
import { type Endpoint, endpointsOf, type ListenerContext, listenersOf } from './listener-context.ts';
import { type Backend, mayShareNamespace, type Route, writtenNamespace } from './read.ts';

export interface Target {
  readonly context: ListenerContext;
  readonly endpoint: Endpoint;
}

export interface Link extends Target {
  readonly backend: Backend;
}

function targetsBy(model: ClusterModel, keyOf: (target: Target) => string | undefined): Map<string, Target> {
  const targets = new Map<string, Target>();
  for (const context of listenersOf(model)) {
    for (const endpoint of endpointsOf(context.listener)) {
      const key = keyOf({ context, endpoint });
      if (key !== undefined && !targets.has(key)) targets.set(key, { context, endpoint });
    }
  }
  return targets;
}

/** The Services that Strimzi makes for single listeners, by name. */
export const servicesOf = memoize((model: ClusterModel) =>
  targetsBy(model, ({ context, endpoint }) => (context.spec.type === 'internal' ? undefined : endpoint.service)),
);

const hostsOf = memoize((model: ClusterModel) =>
  targetsBy(model, ({ context, endpoint: { id, host } }) =>
    context.spec.type === 'cluster-ip' && id !== null && host !== null ? hostKey(host) : undefined,
  ),
);

/** The broker that advertises one of a route's hosts. */
export const targetByHost = (model: ClusterModel, { hostnames }: Route): Target | undefined =>
  hostnames.map((hostname) => hostsOf(model).get(hostname.text ?? '')).find(Boolean);

export function linkOf(model: ClusterModel, backend: Backend): Link | undefined {
  const target = servicesOf(model).get(backend.name ?? '');
  return target && mayShareNamespace(backend.namespace, writtenNamespace(model.facts.kafka))
    ? { ...target, backend }
    : undefined;
}

/** Each start of a name that ends before a dash, the longest first. A Service's name starts with its cluster's. */
const prefixesOf = (name: string): string[] =>
  [...name.slice(0, 253).matchAll(/-/g)].map(({ index }) => name.slice(0, index)).reverse();

const hasService = (model: ClusterModel, { name = '' }: Backend): boolean => servicesOf(model).has(name);

const areNeighbours = (a: Backend, b: Backend): boolean =>
  a.namespace === b.namespace && a.route.resource.doc.file === b.route.resource.doc.file;

/**
 * Gives each backend to the cluster that has its Service; failing that, to one that advertises its route's host, or
 * whose name it starts with. Backends that have nothing to do with Kafka go to none.
 */
export function backendsByCluster(
  membership: Membership,
  models: readonly ClusterModel[],
  routes: readonly Route[],
): Map<ClusterModel, Backend[]> {
  const byKafka = new Map<Resource | undefined, ClusterModel>(models.map((model) => [model.facts.kafka, model]));
  let byHost: Map<string, Resource[]> | undefined;

  function named(cluster: string, { route, namespace }: Backend): ClusterModel | undefined {
    const namesakes = membership.named(cluster);
    if (namesakes.length === 0) return undefined;
    const member = { ...route.resource, cluster, namespace: namespace ?? route.resource.namespace };
    const kafka = membership.kafkaOf(member) ?? membership.pick(namesakes, member);
    return kafka && mayShareNamespace(namespace, writtenNamespace(kafka)) ? byKafka.get(kafka) : undefined;
  }

  function advertising({ hostnames, resource }: Route): ClusterModel | undefined {
    if (hostnames.length === 0) return undefined;
    if (!byHost) {
      byHost = new Map();
      for (const model of models) for (const host of hostsOf(model).keys()) addTo(byHost, host, model.facts.kafka);
    }
    const kafkas = hostnames.map((hostname) => byHost?.get(hostname.text ?? '')).find(Boolean);
    return byKafka.get(membership.pick(kafkas, resource));
  }

  function modelOf(backend: Backend): ClusterModel | undefined {
    const candidates = prefixesOf(backend.name ?? '').flatMap((prefix) => named(prefix, backend) ?? []);
    return candidates.find((model) => hasService(model, backend)) ?? advertising(backend.route) ?? candidates[0];
  }

  const found = new Map<ClusterModel, Backend[]>();
  let last: Backend | undefined;
  let model: ClusterModel | undefined;
  for (const { backends } of routes) {
    for (const backend of backends) {
      // A cluster's routes come in runs, so most need no search.
      if (!(model && last && areNeighbours(last, backend) && hasService(model, backend))) model = modelOf(backend);
      if (model) addTo(found, model, backend);
      last = backend;
    }
  }
  return found;
}
