/** What a listener must have for a recipe to work. The first unmet precondition is reported, with its fixes. */

import { groupBy } from '../../base/collections.ts';
import { isDnsLabel, isPort } from '../../base/names.ts';
import { brokersNamed, code, rangesOf } from '../../base/words.ts';
import { hostKey } from '../../domains/kafka/listeners/hosts.ts';
import type { BrokerAddress } from '../../domains/kafka/listeners/types.ts';
import { addressOf, isServerName } from '../../domains/routes/hosts.ts';
import { endpointsOf, type ListenerContext } from '../../domains/routes/listener-context.ts';
import { type Refusal, refuse } from '../../model/output.ts';
import type { DocumentFix, Fix } from '../../model/problem.ts';
import type { Analysis } from '../../report/analysis.ts';
import { hasPlaceholder } from '../../source/placeholders.ts';
import { addGatewayListener, giveHosts, givePorts, makeClusterIp, NGINX_PORTS, turnOnTls } from './fixes.ts';
import type { ListenerRecipe } from './types.ts';

export const toFixes = (analysis: Analysis, fixes: readonly (DocumentFix | undefined)[]): Fix[] =>
  fixes.flatMap((fix) => {
    const lowered = fix && analysis.lower(fix.edits);
    return fix && lowered?.ok ? { title: fix.title, safe: fix.safe, edits: lowered.edits } : [];
  });

interface UnmetPrecondition {
  readonly reason: string;
  readonly fixes?: readonly (DocumentFix | undefined)[];
  /** A problem of the listener is the cause, so that problem's fixes are the way out. */
  readonly seeProblems?: true;
  /** The cluster has no listener of the right type. */
  readonly needsListener?: boolean;
}

const idsOf = (brokers: readonly BrokerAddress[]): number[] => brokers.map(({ id }) => id);

const FILL_IN = 'Give its placeholder a value in the settings.';

export const suits = (recipe: ListenerRecipe, { listener: { type } }: ListenerContext): boolean =>
  type === 'cluster-ip' || (type === 'tlsroute' && recipe === 'tls-routes');

const WHY_UNSUITED = new Map([
  ['internal', 'has no Service for each broker'],
  ['loadbalancer', 'gets its own load balancers from Strimzi'],
  ['nodeport', 'gets its own node ports from Strimzi'],
  ['route', 'gets its own OpenShift Routes from Strimzi'],
  ['ingress', 'gets its own Ingresses from Strimzi'],
  ['tlsroute', 'gets its own TLSRoutes from Strimzi'],
]);

function wrongType(recipe: ListenerRecipe, context: ListenerContext): UnmetPrecondition | undefined {
  if (suits(recipe, context)) return undefined;
  const { name, type, brokers } = context.listener;
  const why = WHY_UNSUITED.get(type);
  if (!why) return { reason: `${code(type)} is no type of listener. Correct it first.`, seeProblems: true };
  const lead = `Listener ${code(name)} is of type ${code(type)}, which ${why}. This recipe needs a \`cluster-ip\` listener`;
  const other = context.cluster.listeners.find((listener) => listener.type === 'cluster-ip');
  const meantForOutside = type === 'internal' && brokers.some(({ hostSource }) => hostSource !== 'default');
  return {
    reason: other ? `${lead}: generate it for ${code(other.name)}.` : `${lead}.`,
    fixes: [meantForOutside ? makeClusterIp(context) : undefined],
    needsListener: !other,
  };
}

function unusableNames({ cluster, listener }: ListenerContext): UnmetPrecondition | undefined {
  if (listener.brokers.length === 0) {
    return {
      reason: `Cluster ${code(cluster.name)} has no brokers. Give a node pool the broker role and some replicas.`,
    };
  }
  const name = [cluster.namespace, ...endpointsOf(listener).map(({ service }) => service)].find(
    (it) => !isDnsLabel(it),
  );
  if (name === undefined) return undefined;
  if (hasPlaceholder(name)) return { reason: `The name ${code(name)} is not known yet. ${FILL_IN}` };
  const what = name === cluster.namespace ? 'namespace' : 'Service';
  return {
    reason: `No ${what} can be called ${code(name)}, since that takes at most 63 lower-case letters, digits and \`-\`. Change the names that it is made of.`,
  };
}

function unusablePorts({ listener }: ListenerContext): UnmetPrecondition | undefined {
  const own = listener.detail.port;
  if (own === null || !isPort(own)) {
    return { reason: `Listener ${code(listener.name)} has no usable \`port\`. Give it one.`, seeProblems: true };
  }
  const bad = listener.brokers.filter(({ port }) => port === null || !isPort(port));
  const unfilled = bad[0]?.detail.port.unfilled;
  if (unfilled !== undefined) return { reason: `The advertised port ${code(unfilled)} is not known yet. ${FILL_IN}` };
  if (bad.length === 0) return undefined;
  return {
    reason: `There is no advertised port from 1 to 65535 for ${brokersNamed(idsOf(bad))}. Correct that first.`,
    seeProblems: true,
  };
}

const firstShared = (brokers: readonly BrokerAddress[], keyOf: (broker: BrokerAddress) => string | number | null) =>
  [...groupBy(brokers, keyOf)].find(([, sharers]) => sharers.length > 1);

function unusableForSni(context: ListenerContext): UnmetPrecondition | undefined {
  const { name, brokers, detail } = context.listener;
  const instead = 'or use TCP routes, which go by port';
  if (!detail.tls) {
    return {
      reason: `Listener ${code(name)} has no TLS, and a TLSRoute tells brokers apart by the host in the TLS handshake. Turn TLS on, ${instead}.`,
      fixes: [turnOnTls(context)],
    };
  }
  const inCluster = idsOf(brokers.filter(({ hostSource }) => hostSource === 'default'));
  if (inCluster.length > 0) {
    return {
      reason: `No host is advertised for ${brokersNamed(inCluster)}, so clients would be sent to a Service name that resolves only inside Kubernetes. Give each broker a host of its own.`,
      fixes: [giveHosts(context, 'tls-routes', inCluster)],
    };
  }
  const bad = brokers.filter(({ host }) => host === null || !isServerName(host));
  const [first] = bad;
  const unfilled = first?.detail.host.unfilled;
  if (unfilled !== undefined) return { reason: `The advertised host ${code(unfilled)} is not known yet. ${FILL_IN}` };
  if (first) {
    return {
      reason: `Broker ${first.id} advertises ${code(first.host ?? '')}, but a TLSRoute matches only DNS names. Advertise a name, ${instead}.`,
      fixes: [giveHosts(context, 'tls-routes', idsOf(bad))],
      seeProblems: true,
    };
  }
  const [address, sharers] = firstShared(brokers, ({ host, port }) => addressOf(hostKey(host ?? ''), port ?? '')) ?? [];
  if (!address || !sharers) return undefined;
  return {
    reason: `Brokers ${rangesOf(idsOf(sharers))} share the address ${code(address)}, so no route can tell them apart. Give each a host of its own.`,
    fixes: [giveHosts(context, 'tls-routes', idsOf(sharers))],
  };
}

function unusableForTcp(recipe: ListenerRecipe, context: ListenerContext): UnmetPrecondition | undefined {
  const { brokers } = context.listener;
  const [port, sharers] = firstShared(brokers, (broker) => broker.port) ?? [];
  if (sharers) {
    return {
      reason: `Brokers ${rangesOf(idsOf(sharers))} share the advertised port ${port}, and plain TCP tells brokers apart only by port. Give each its own, or use TLS routes, which go by host.`,
      fixes: [givePorts(context)],
    };
  }
  const reserved = recipe === 'nginx-tcp' && brokers.find((broker) => NGINX_PORTS.has(broker.port ?? 0));
  if (!reserved) return undefined;
  return {
    reason: `Broker ${reserved.id} advertises port ${reserved.port}, which ingress-nginx keeps for itself and will not forward. Advertise other ports.`,
    fixes: [givePorts(context)],
  };
}

export function unmetPrecondition(recipe: ListenerRecipe, context: ListenerContext): UnmetPrecondition | undefined {
  const general = wrongType(recipe, context) ?? unusableNames(context) ?? unusablePorts(context);
  if (general || context.listener.type === 'tlsroute') return general;
  return recipe === 'tls-routes' ? unusableForSni(context) : unusableForTcp(recipe, context);
}

/** The fixes of the errors within a listener. */
function fixesWithin({ report }: Analysis, { field }: ListenerContext): Fix[] {
  const { file, doc, start, end } = field.fullSpan;
  return report.problems
    .filter(({ severity, detail: { span } }) => {
      return severity === 'error' && span?.file === file && span.doc === doc && span.start >= start && span.start < end;
    })
    .flatMap((problem) => problem.fixes);
}

export function refusalOf(analysis: Analysis, recipe: ListenerRecipe, context: ListenerContext): Refusal | undefined {
  const unmet = unmetPrecondition(recipe, context);
  if (!unmet) return undefined;
  const ofProblems = unmet.seeProblems ? fixesWithin(analysis, context) : [];
  const added = unmet.needsListener ? addGatewayListener(analysis, context, recipe) : [];
  const own = [...toFixes(analysis, unmet.fixes ?? []), ...added];
  return refuse(unmet.reason, ofProblems.length > 0 ? ofProblems : own);
}
