import { code, listOf } from '../../base/words.ts';
import { hostKey } from '../../domains/kafka/listeners/hosts.ts';
import { addressOf, isServerName } from '../../domains/routes/hosts.ts';
import {
  endpointsOf,
  hasAssumedNodes,
  hasPredictedBrokers,
  type ListenerContext,
} from '../../domains/routes/listener-context.ts';
import { type RouteKind, writtenNamespace } from '../../domains/routes/read.ts';
import { type Refusal, refuse } from '../../model/output.ts';
import type { Analysis } from '../../report/analysis.ts';
import { chooseListener } from './choose.ts';
import { type Existing, findExisting, onlyKind } from './existing.ts';
import { NGINX_PORTS } from './fixes.ts';
import { FORMS, type Options, optionsOf, resolveOptions, routeNamespaceOf } from './options.ts';
import { refusalOf, suits, unmetPrecondition } from './preconditions.ts';
import type { ListenerRecipe, OptionName, RecipeArgs, RecipeOptions } from './types.ts';

/** An address that clients connect to, and the Service that it must lead to. */
export interface Entrypoint {
  /** Null for the bootstrap. */
  readonly id: number | null;
  readonly service: string;
  readonly host: string;
  readonly port: number;
}

/** A listener, and the way that a recipe leads to it. */
export interface Plan extends ListenerContext {
  readonly recipe: ListenerRecipe;
  readonly options: Options;
  readonly existing: Existing;
  readonly routeNamespace: string;
  /** The bootstrap, then each broker. */
  readonly entrypoints: readonly Entrypoint[];
}

const ROUTE_KINDS: Partial<Record<ListenerRecipe, RouteKind>> = { 'tls-routes': 'TLSRoute', 'tcp-routes': 'TCPRoute' };

export function uncheckedPlan(
  recipe: ListenerRecipe,
  context: ListenerContext,
  all: Existing,
  given: RecipeOptions,
): Plan {
  const existing = onlyKind(all, ROUTE_KINDS[recipe]);
  const options = resolveOptions(recipe, context, existing, given);
  const bootstrap = { host: options.bootstrapHost.value, port: Number(options.bootstrapPort.value) };
  const entrypoints = endpointsOf(context.listener).map((endpoint) => {
    const { host, port } = endpoint.id === null ? bootstrap : endpoint;
    return { ...endpoint, host: hostKey(host ?? ''), port: port ?? 0 };
  });
  return { ...context, recipe, options, existing, routeNamespace: routeNamespaceOf(context, existing), entrypoints };
}

function bootstrapConflict({ recipe, listener, entrypoints: [bootstrap, ...brokers] }: Plan): string | undefined {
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
  const context = chooseListener(analysis, args, [
    (one) => suits(recipe, one),
    (one) => !unmetPrecondition(recipe, one),
  ]);
  if ('ok' in context) return context;
  const refusal = refusalOf(analysis, recipe, context);
  if (refusal) return refusal;
  const plan = uncheckedPlan(recipe, context, findExisting(analysis, context), args);
  const { apiVersion } = plan.options;
  if (recipe === 'tcp-routes' && apiVersion.value === 'v1alpha3') {
    return refuse('TCPRoute has no version `v1alpha3`. Use `v1` or `v1alpha2`.');
  }
  const errors = optionsOf(recipe, context).flatMap((name) => plan.options[name].error ?? []);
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

export function nodeNotes({ cluster }: ListenerContext): string[] {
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

export const titleOf = ({ cluster, listener }: ListenerContext): string =>
  `listener ${listener.name} of Kafka ${cluster.namespace}/${cluster.name}`;

/** A file name that is safe on any system. */
export const fileNameOf = ({ cluster, listener }: ListenerContext, ending: string): string =>
  `${`${cluster.name}-${listener.name}`.replace(/[^\w-]+/g, '-').slice(0, 100)}-${ending}`;
