import { code, listOf } from '../../base/words.ts';
import { hostKey } from '../../domains/kafka/listeners/hosts.ts';
import { addressOf, isServerName } from '../../domains/routes/hosts.ts';
import {
  endpointsOf,
  hasAssumedNodes,
  hasPredictedBrokers,
  type Place,
} from '../../domains/routes/listener-context.ts';
import { type RouteKind, writtenNamespace } from '../../domains/routes/read.ts';
import { type Refusal, refuse } from '../../model/output.ts';
import type { Analysis } from '../../report/analysis.ts';
import { chooseListener } from './choose.ts';
import { type Existing, findExisting, onlyKind } from './existing.ts';
import { NGINX_PORTS } from './fixes.ts';
import { FORMS, type Options, optionsOf, resolveOptions, routeNamespaceOf } from './options.ts';
import { obstacleTo, refusalOf, suits } from './preconditions.ts';
import type { ListenerRecipe, OptionName, RecipeArgs, RecipeOptions } from './types.ts';

/** An address that clients connect to, and the Service that it must lead to. */
export interface Entrance {
  /** Null for the bootstrap. */
  readonly id: number | null;
  readonly service: string;
  readonly host: string;
  readonly port: number;
}

/** A listener, and the way that a recipe leads to it. */
export interface Plan extends Place {
  readonly recipe: ListenerRecipe;
  readonly options: Options;
  readonly existing: Existing;
  readonly routeNamespace: string;
  /** The bootstrap, then each broker. */
  readonly entrances: readonly Entrance[];
}

const ROUTE_KINDS: Partial<Record<ListenerRecipe, RouteKind>> = { 'tls-routes': 'TLSRoute', 'tcp-routes': 'TCPRoute' };

export function draftPlan(recipe: ListenerRecipe, place: Place, all: Existing, given: RecipeOptions): Plan {
  const existing = onlyKind(all, ROUTE_KINDS[recipe]);
  const options = resolveOptions(recipe, place, existing, given);
  const bootstrap = { host: options.bootstrapHost.value, port: Number(options.bootstrapPort.value) };
  const entrances = endpointsOf(place.listener).map((endpoint) => {
    const { host, port } = endpoint.id === null ? bootstrap : endpoint;
    return { ...endpoint, host: hostKey(host ?? ''), port: port ?? 0 };
  });
  return { ...place, recipe, options, existing, routeNamespace: routeNamespaceOf(place, existing), entrances };
}

function bootstrapConflict({ recipe, listener, entrances: [bootstrap, ...brokers] }: Plan): string | undefined {
  if (!bootstrap || listener.type === 'tlsroute') return undefined;
  const { host, port } = bootstrap;
  if (recipe === 'tls-routes') {
    if (!isServerName(host))
      return `A TLSRoute matches only DNS names, so the bootstrap host cannot be ${code(host)}. Use a name.`;
    const same = brokers.find((broker) => broker.host === host && broker.port === port);
    return (
      same && `Broker ${same.id} already has the address ${code(addressOf(host, port))}. Choose another bootstrap host.`
    );
  }
  if (recipe === 'nginx-tcp' && NGINX_PORTS.has(port)) {
    return `ingress-nginx keeps port ${port} for itself and will not forward it. Choose another bootstrap port.`;
  }
  const same = brokers.find((broker) => broker.port === port);
  return same && `Broker ${same.id} already has port ${port}. Choose another bootstrap port.`;
}

/** The plan for the listener that `args` names, or why there can be none. */
export function makePlan(analysis: Analysis, recipe: ListenerRecipe, args: RecipeArgs): Plan | Refusal {
  const place = chooseListener(analysis, args, [(one) => suits(recipe, one), (one) => !obstacleTo(recipe, one)]);
  if ('ok' in place) return place;
  const refusal = refusalOf(analysis, recipe, place);
  if (refusal) return refusal;
  const plan = draftPlan(recipe, place, findExisting(analysis, place), args);
  const { apiVersion } = plan.options;
  if (recipe === 'tcp-routes' && apiVersion.value === 'v1alpha3') {
    return refuse('TCPRoute has no version `v1alpha3`. Use `v1` or `v1alpha2`.');
  }
  const errors = optionsOf(recipe, place).flatMap((name) => plan.options[name].error ?? []);
  const reason = errors.join(' ') || bootstrapConflict(plan);
  return reason ? refuse(reason) : plan;
}

/** A line for each value in the output that the files do not state. `used` are the options that it holds. */
export function placeholderLines(plan: Plan, used: readonly OptionName[]): string[] {
  const { cluster, kafka, listener, options } = plan;
  const unset = used.filter((name) => options[name].from === 'placeholder');
  const assumed = [
    kafka.fragment && `the cluster name ${cluster.name}`,
    !writtenNamespace(kafka) && `the namespace ${cluster.namespace}`,
    ...(hasAssumedNodes(cluster) ? [`the pool name ${listener.brokers[0]?.detail.pool}`, 'the broker IDs'] : []),
  ].filter((part) => part !== false);
  return [
    ...unset.map((name) => `Placeholder: replace ${options[name].value} with your ${FORMS[name].noun}.`),
    ...(assumed.length > 0 ? [`Assumed, since the files do not say: ${listOf(assumed)}.`] : []),
  ];
}

export function nodeNotes({ cluster }: Place): string[] {
  if (hasAssumedNodes(cluster)) {
    return [
      'The files declare no nodes, so the Service names rest on assumed IDs. Add the node pools for the real ones.',
    ];
  }
  if (!hasPredictedBrokers(cluster)) return [];
  return [
    'The broker IDs are predicted, and a running cluster may have others. Pin them, or paste its pools with their `status`.',
  ];
}

export const titleOf = ({ cluster, listener }: Place): string =>
  `listener ${listener.name} of Kafka ${cluster.namespace}/${cluster.name}`;

/** A file name that is safe on any system. */
export const fileNameOf = ({ cluster, listener }: Place, ending: string): string =>
  `${`${cluster.name}-${listener.name}`.replace(/[^\w-]+/g, '-').slice(0, 100)}-${ending}`;
