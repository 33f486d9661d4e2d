/** Backends that are meant for a cluster, but name none of its Services. Anything less clear is left alone. */
import { groupBy } from '../../base/collections.ts';
import { nearest } from '../../base/nearest.ts';
import { agree, brokersNamed, code, listOf } from '../../base/words.ts';
import type { Finding } from '../../model/problem.ts';
import { suggestion } from '../../model/rule.ts';
import { combine, deleteDocument, type Edits, setEntries } from '../../source/edit.ts';
import type { ClusterModel } from '../kafka/cluster/resolve.ts';
import { type Link, servicesOf, targetByHost } from './links.ts';
import { endpointsOf, hasPredictedBrokers, type Place, placesOf } from './listener-context.ts';
import { type Backend, isWholeDocument } from './read.ts';
import { unknownBackend } from './rules.ts';
import { aboutOf, idsOf, listenerNamed, routesOf } from './words.ts';

export interface Stray extends Link {
  /** `gone`: its endpoint is a broker that the cluster does not have. */
  readonly cause: 'name' | 'namespace' | 'gone';
}

/** Whether the middle of `CLUSTER-MIDDLE-ID` is one part away from a name that Strimzi could make. */
function isStrimziLike(middle: string, { cluster, listener }: Place): boolean {
  const pools = ['kafka', ...cluster.detail.pools.map(({ name }) => name)];
  const withoutLast = middle.replace(/-[^-]+$/, '');
  return pools.includes(middle) || pools.includes(withoutLast) || middle.replace(/^[^-]+-/, '') === listener.name;
}

function strayByHost(model: ClusterModel, backend: Backend, name: string): Stray | undefined {
  const target = targetByHost(model, backend.route);
  if (!target) return undefined;
  if (servicesOf(model).has(name)) return { ...target, backend, cause: 'namespace' };
  const { place, endpoint } = target;
  const ownShape = name.startsWith(`${model.cluster.name}-`) && /-\d+$/.test(name);
  const alike =
    ownShape || name.endsWith(`-${place.listener.name}-${endpoint.id}`) || nearest(name, [endpoint.service]);
  return alike ? { ...target, backend, cause: 'name' } : undefined;
}

function strayByName(model: ClusterModel, backend: Backend, name: string): Stray | undefined {
  const port = backend.field.get('port').int;
  const place = placesOf(model).find(({ spec }) => spec.port === port && spec.type !== 'internal');
  if (port === undefined || !place || !name.startsWith(`${model.cluster.name}-`)) return undefined;
  const [, middle = '', last] = /^(.+)-(\d{1,10}|bootstrap)$/.exec(name.slice(model.cluster.name.length + 1)) ?? [];
  if (last === undefined || !isStrimziLike(middle, place)) return undefined;
  const id = last === 'bootstrap' ? null : Number(last);
  const endpoint = endpointsOf(place.listener).find((candidate) => candidate.id === id);
  if (endpoint) return endpoint.service === name ? undefined : { place, endpoint, backend, cause: 'name' };
  return { place, endpoint: { id, service: name, host: null, port: null }, backend, cause: 'gone' };
}

export function strayOf(model: ClusterModel, backend: Backend): Stray | undefined {
  const { name } = backend;
  return name === undefined ? undefined : (strayByHost(model, backend, name) ?? strayByName(model, backend, name));
}

const repoint = (strays: readonly Stray[], to: (stray: Stray) => Record<string, string>): Edits =>
  combine(...strays.map((stray) => setEntries(stray.backend.field, to(stray))));

function deleteRoute({ backend: { route } }: Stray): Edits {
  return isWholeDocument(route.resource) && route.backends.length === 1
    ? deleteDocument(route.resource.root)
    : undefined;
}

function describe(place: Place, strays: readonly Stray[], first: Stray, unrouted: readonly number[]) {
  const { cluster } = place;
  const routes = `${routesOf(strays)} ${agree(strays, 'leads', 'lead')} to`;
  if (first.cause === 'namespace') {
    const { namespace } = cluster;
    return {
      message: `${routes} the namespace ${code(first.backend.namespace ?? '')}, but the Services are in ${code(namespace)}, so connections are refused. Move ${agree(strays, 'it', 'them')} there, or name that namespace in \`backendRefs\` and allow it with a ReferenceGrant.`,
    };
  }
  const written = listOf(
    strays.map(({ backend }) => code(backend.name ?? '')),
    'and',
    3,
  );
  if (first.cause === 'name') {
    const right = listOf(
      strays.map(({ endpoint }) => code(endpoint.service)),
      'and',
      3,
    );
    return {
      message: `${routes} ${written}, which Strimzi does not make for ${listenerNamed(place)}, so connections are refused. Use ${right}.`,
      fix: suggestion(
        `Use ${right}`,
        repoint(strays, ({ endpoint }) => ({ name: endpoint.service })),
      ),
    };
  }
  const lead = `${routes} ${written}, but ${code(cluster.name)} has no ${brokersNamed(idsOf(strays))}`;
  if (unrouted.length > 0) {
    const pin = hasPredictedBrokers(cluster)
      ? 'The IDs are only predicted: pin those that you mean, or generate'
      : 'Generate';
    return { message: `${lead}, and no route leads to its ${brokersNamed(unrouted)}. ${pin} the routes again.` };
  }
  const title = `Delete the ${agree(strays, 'route', 'routes')}`;
  return { message: `${lead}. ${title}.`, fix: suggestion(title, combine(...strays.map(deleteRoute))) };
}

/** `unrouted` are the brokers with no route. Beside routes to brokers that are gone, they mean that IDs have moved. */
export function checkStrays(place: Place, all: readonly Stray[], unrouted: readonly number[]): Finding[] {
  return [...groupBy(all, (stray) => stray.cause).values()].flatMap((strays) => {
    const [first] = strays;
    if (!first) return [];
    const { message, fix } = describe(place, strays, first, unrouted);
    return unknownBackend.at(first.backend.field.get('name'), message, { fixes: [fix], about: aboutOf(place, strays) });
  });
}
