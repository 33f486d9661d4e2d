/** How clients reach a listener: through what a recipe makes, or through what Strimzi does. */

import { isInClusterHost } from '../../domains/routes/hosts.ts';
import { type Endpoint, endpointsOf, type ListenerContext } from '../../domains/routes/listener-context.ts';
import type { Refusal } from '../../model/output.ts';
import type { Analysis } from '../../report/analysis.ts';
import { commentedTcpPort } from '../listeners/tcp-comment.ts';
import { chooseListener } from './choose.ts';
import { type Existing, findExisting } from './existing.ts';
import { FORMS, onlyValue } from './options.ts';
import { type Plan, uncheckedPlan } from './plan.ts';
import { suits, unmetPrecondition } from './preconditions.ts';
import type { GuideArgs, ListenerRecipe } from './types.ts';

export interface Access extends ListenerContext {
  readonly recipe: ListenerRecipe | 'direct';
  /** Undefined where clients connect directly, or the recipe is not for this type of listener. */
  readonly plan: Plan | undefined;
  /** The listener must change before the plan can work. */
  readonly blocked: boolean;
  /** The addresses that clients use. A null is known only at run time, or cannot be worked out. */
  readonly endpoints: readonly Endpoint[];
  /** What stands between clients and Services, in a phrase such as `the Ingress controller`. */
  readonly front: string | undefined;
}

function suggestRecipe(context: ListenerContext, { links }: Existing): Access['recipe'] {
  const { type, brokers, detail } = context.listener;
  if (type !== 'cluster-ip') return type === 'tlsroute' ? 'tls-routes' : 'direct';
  const kind = links[0]?.backend.route.kind;
  if (kind) return kind === 'TLSRoute' ? 'tls-routes' : 'tcp-routes';
  if (commentedTcpPort(context.field) !== undefined) return 'tcp-routes';
  const allDiffer = (values: readonly unknown[]): boolean => new Set(values).size === values.length;
  const hosts = brokers.map(({ host, detail }) => host ?? detail.host.unfilled);
  // One broker's address is unique either way, so only the templates can tell which part is meant to vary.
  const varies = (key: string): boolean | undefined => context.spec.configuration.get(key).text?.includes('{');
  const sharesHost = brokers.length === 1 && varies('advertisedHostTemplate') === false;
  const byHost = !sharesHost && allDiffer(hosts) && hosts.some((host) => host && !isInClusterHost(host));
  const byPort =
    (brokers.length > 1 || varies('advertisedPortTemplate') === true) && !unmetPrecondition('tcp-routes', context);
  return (byHost && (detail.tls || !byPort)) || (detail.tls && !byPort) ? 'tls-routes' : 'tcp-routes';
}

const FRONTS = new Map([
  ['loadbalancer', 'a load balancer'],
  ['nodeport', 'a node port'],
  ['route', 'the OpenShift router'],
  ['ingress', 'the Ingress controller'],
  ['tlsroute', 'the Gateway'],
]);

/** A name that the files give to a bootstrap whose own address is assigned at run time. */
function namedBootstrap({ listener: { type, detail, brokers } }: ListenerContext): string | null {
  if (!detail.bootstrapHost.assignedBy || type === 'route') return null;
  // Every node answers on every node port, so a name that all brokers share leads to the bootstrap too.
  const shared = type === 'nodeport' ? onlyValue(brokers.map(({ host }) => host)) : undefined;
  return [...detail.alternativeNames, shared ?? ''].find(FORMS.bootstrapHost.valid) ?? null;
}

export function accessTo(analysis: Analysis, args: GuideArgs): Access | Refusal {
  const context = chooseListener(analysis, args);
  if ('ok' in context) return context;
  const existing = findExisting(analysis, context);
  const recipe = args.recipe ?? suggestRecipe(context, existing);
  const plan =
    recipe !== 'direct' && suits(recipe, context) ? uncheckedPlan(recipe, context, existing, args) : undefined;
  const own = endpointsOf(context.listener);
  if (!plan) {
    const endpoints = own.map((one) => (one.id === null ? { ...one, host: one.host ?? namedBootstrap(context) } : one));
    return { ...context, recipe, plan, blocked: false, endpoints, front: FRONTS.get(context.listener.type) };
  }
  const [bootstrap] = plan.entrypoints;
  const endpoints = bootstrap ? [bootstrap, ...own.slice(1)] : own;
  const blocked = unmetPrecondition(plan.recipe, context) !== undefined;
  return {
    ...context,
    recipe,
    plan,
    blocked,
    endpoints,
    front: recipe === 'nginx-tcp' ? 'ingress-nginx' : 'the Gateway',
  };
}

/** Without one, clients start from the addresses of the brokers. */
export const hasBootstrapService = ({ field }: ListenerContext): boolean =>
  field.get('configuration', 'createBootstrapService').bool !== false;

/** Clients speak TLS to the brokers, or to a Gateway that ends it. */
export const clientsUseTls = ({ listener }: ListenerContext): boolean =>
  listener.detail.tls || listener.type === 'tlsroute';
