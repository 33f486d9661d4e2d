/** Backends that are meant for a cluster, but name none of its Services. Anything less clear is left alone. */
import { groupBy } from '../../base/collections.ts';
import { nearest } from '../../base/nearest.ts';
import { agree, brokersNamed, code, listOf } from '../../base/words.ts';
import type { Finding } from '../../model/problem.ts';
import { suggestion } from '../../model/rule.ts';
import { combine, deleteDocument, type Edits, setEntries } from '../../source/edit.ts';
import type { ClusterModel } from '../kafka/cluster/resolve.ts';
import { type Link, servicesOf, targetByHost } from './links.ts';
import { endpointsOf, hasPredictedBrokers, type ListenerContext, listenersOf } from './listener-context.ts';
import { type Backend, isWholeDocument } from './read.ts';
import { unknownBackend } from './rules.ts';
import { aboutOf, idsOf, listenerNamed, routesOf } from './words.ts';

export interface UnknownBackend extends Link {
  /** `gone`: its endpoint is a broker that the cluster does not have. */
  readonly cause: 'name' | 'namespace' | 'gone';
}

/** Whether the middle of `CLUSTER-MIDDLE-ID` is one part away from a name that Strimzi could make. */
function isStrimziLike(middle: string, { cluster, listener }: ListenerContext): boolean {
  const pools = ['kafka', ...cluster.detail.pools.map(({ name }) => name)];
  const withoutLast = middle.replace(/-[^-]+$/, '');
  return pools.includes(middle) || pools.includes(withoutLast) || middle.replace(/^[^-]+-/, '') === listener.name;
}

function matchByHost(model: ClusterModel, backend: Backend, name: string): UnknownBackend | undefined {
  const target = targetByHost(model, backend.route);
  if (!target) return undefined;
  if (servicesOf(model).has(name)) return { ...target, backend, cause: 'namespace' };
  const { context, endpoint } = target;
  const ownShape = name.startsWith(`${model.cluster.name}-`) && /-\d+$/.test(name);
  const alike =
    ownShape || name.endsWith(`-${context.listener.name}-${endpoint.id}`) || nearest(name, [endpoint.service]);
  return alike ? { ...target, backend, cause: 'name' } : undefined;
}

function matchByName(model: ClusterModel, backend: Backend, name: string): UnknownBackend | undefined {
  const port = backend.field.get('port').int;
  const context = listenersOf(model).find(({ spec }) => spec.port === port && spec.type !== 'internal');
  if (port === undefined || !context || !name.startsWith(`${model.cluster.name}-`)) return undefined;
  const [, middle = '', last] = /^(.+)-(\d{1,10}|bootstrap)$/.exec(name.slice(model.cluster.name.length + 1)) ?? [];
  if (last === undefined || !isStrimziLike(middle, context)) return undefined;
  const id = last === 'bootstrap' ? null : Number(last);
  const endpoint = endpointsOf(context.listener).find((candidate) => candidate.id === id);
  if (endpoint) return endpoint.service === name ? undefined : { context, endpoint, backend, cause: 'name' };
  return { context, endpoint: { id, service: name, host: null, port: null }, backend, cause: 'gone' };
}

export function asUnknownBackend(model: ClusterModel, backend: Backend): UnknownBackend | undefined {
  const { name } = backend;
  return name === undefined ? undefined : (matchByHost(model, backend, name) ?? matchByName(model, backend, name));
}

const repoint = (unknowns: readonly UnknownBackend[], to: (unknown: UnknownBackend) => Record<string, string>): Edits =>
  combine(...unknowns.map((unknown) => setEntries(unknown.backend.field, to(unknown))));

function deleteRoute({ backend: { route } }: UnknownBackend): Edits {
  return isWholeDocument(route.resource) && route.backends.length === 1
    ? deleteDocument(route.resource.root)
    : undefined;
}

function describe(
  context: ListenerContext,
  unknowns: readonly UnknownBackend[],
  first: UnknownBackend,
  unrouted: readonly number[],
) {
  const { cluster } = context;
  const routes = `${routesOf(unknowns)} ${agree(unknowns, 'leads', 'lead')} to`;
  if (first.cause === 'namespace') {
    const { namespace } = cluster;
    return {
      message: `${routes} the namespace ${code(first.backend.namespace ?? '')}, but the Services are in ${code(namespace)}, so connections are refused. Move ${agree(unknowns, 'it', 'them')} there, or name that namespace in \`backendRefs\` and allow it with a ReferenceGrant.`,
    };
  }
  const written = listOf(
    unknowns.map(({ backend }) => code(backend.name ?? '')),
    'and',
    3,
  );
  if (first.cause === 'name') {
    const right = listOf(
      unknowns.map(({ endpoint }) => code(endpoint.service)),
      'and',
      3,
    );
    return {
      message: `${routes} ${written}, which Strimzi does not make for ${listenerNamed(context)}, so connections are refused. Use ${right}.`,
      fix: suggestion(
        `Use ${right}`,
        repoint(unknowns, ({ endpoint }) => ({ name: endpoint.service })),
      ),
    };
  }
  const lead = `${routes} ${written}, but ${code(cluster.name)} has no ${brokersNamed(idsOf(unknowns))}`;
  if (unrouted.length > 0) {
    const pin = hasPredictedBrokers(cluster)
      ? 'The IDs are only predicted: pin those that you mean, or generate'
      : 'Generate';
    return { message: `${lead}, and no route leads to its ${brokersNamed(unrouted)}. ${pin} the routes again.` };
  }
  const title = `Delete the ${agree(unknowns, 'route', 'routes')}`;
  return { message: `${lead}. ${title}.`, fix: suggestion(title, combine(...unknowns.map(deleteRoute))) };
}

/** `unrouted` are the brokers with no route. Beside routes to brokers that are gone, they mean that IDs have moved. */
export function checkUnknownBackends(
  context: ListenerContext,
  all: readonly UnknownBackend[],
  unrouted: readonly number[],
): Finding[] {
  return [...groupBy(all, (unknown) => unknown.cause).values()].flatMap((unknowns) => {
    const [first] = unknowns;
    if (!first) return [];
    const { message, fix } = describe(context, unknowns, first, unrouted);
    return unknownBackend.at(first.backend.field.get('name'), message, {
      fixes: [fix],
      about: aboutOf(context, unknowns),
    });
  });
}
