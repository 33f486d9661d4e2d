/** Follows a route to the Gateway listeners that would take it, and finds the first thing that keeps it off. */
import type { Field } from '../../source/field.ts';
import type { Resource } from '../../workspace/resources.ts';
import { matchesHost } from './hosts.ts';
import type { Target } from './links.ts';
import {
  gatewayRefOf,
  known,
  mayShareNamespace,
  type ParentRef,
  type Parents,
  PROTOCOLS,
  type RouteKind,
  type Section,
  sectionsFor,
  sectionsOf,
  writtenNamespace,
} from './read.ts';

/** A route in the workspace, or one that Strimzi makes for a `tlsroute` listener. */
export interface Attaching extends Target {
  readonly kind: RouteKind;
  readonly refs: readonly ParentRef[];
  readonly namespace: string | undefined;
}

type Test = (section: Section, route: Attaching, parents: Parents) => boolean;

const modeOf = ({ field }: Section): Field => field.get('tls', 'mode');

const terminates = (section: Section): boolean =>
  section.protocol === 'TLS' && (modeOf(section).text ?? 'Terminate') === 'Terminate';

const takesKind: Test = (section, { kind }) => {
  const kinds = section.field.get('allowedRoutes', 'kinds').items.map((item) => known(item.get('kind')));
  const { protocol = PROTOCOLS[kind] } = section;
  const speaks = protocol === PROTOCOLS[kind] || protocol.includes('/') || terminates(section);
  return speaks && (kinds.length === 0 || kinds.some((allowed) => (allowed ?? kind) === kind));
};

/** A selector goes by the labels of a namespace, which the workspace does not know, so it may take any. */
function allows(namespaces: Field, byDefault: string, parent: Resource, namespace: string | undefined): boolean {
  const from = namespaces.get('from').text ?? byDefault;
  return from === 'Same' ? mayShareNamespace(writtenNamespace(parent), namespace) : from !== 'None';
}

const takesNamespace: Test = ({ field, parent }, { namespace }) =>
  allows(field.get('allowedRoutes', 'namespaces'), 'Same', parent, namespace);

export const listenerSetRule = (gateway: Resource): Field => gateway.root.get('spec', 'allowedListeners', 'namespaces');

const isPartOfGateway: Test = ({ parent }, _, parents) => {
  const gateways = parent.kind === 'ListenerSet' ? parents.find(gatewayRefOf(parent)) : [];
  const takes = (gateway: Resource): boolean =>
    allows(listenerSetRule(gateway), 'None', gateway, writtenNamespace(parent));
  return gateways.length === 0 || gateways.some(takes);
};

/** The bootstrap of a `cluster-ip` listener has no advertised host, and a broker's default one is another rule's. */
const takesHost: Test = ({ field }, { kind, endpoint: { host, service } }) => {
  const hostname = known(field.get('hostname'));
  return (
    kind === 'TCPRoute' || !hostname || host === null || host.startsWith(`${service}.`) || matchesHost(hostname, host)
  );
};

const agreesOnTls: Test = (section, { context: { spec } }) =>
  section.protocol !== 'TLS' || modeOf(section).unknown || spec.tls === undefined || spec.tls !== terminates(section);

const hasPort: Test = ({ port }, { endpoint }) =>
  port === undefined || endpoint.id === null || endpoint.port === null || endpoint.port === port;

/** One port leads to one backend, so a TCP bootstrap must not be on a broker's. */
const leavesBrokerPorts: Test = ({ port }, { kind, endpoint, context: { listener } }) =>
  kind === 'TLSRoute' ||
  endpoint.id !== null ||
  listener.brokers.length < 2 ||
  !listener.brokers.some((broker) => broker.port === port);

const TESTS = [
  ['kind', takesKind],
  ['namespace', takesNamespace],
  ['set', isPartOfGateway],
  ['host', takesHost],
  ['tls', agreesOnTls],
  ['port', hasPort],
  ['bootstrap', leavesBrokerPorts],
] as const;

export interface Fault extends Attaching {
  readonly cause: (typeof TESTS)[number][0] | 'section';
  readonly ref: ParentRef;
  readonly parent: Resource;
  /** A listener that came closest to taking it. Undefined where the reference picks none. */
  readonly section: Section | undefined;
}

function faultThrough(ref: ParentRef, route: Attaching, parents: Parents): Fault | undefined {
  const found = parents.find(ref);
  const [parent] = found;
  if (!parent || ref.unknown) return undefined;
  let sections = sectionsFor(ref, parents);
  if (sections.length === 0) {
    const isHidden = ({ field }: Section): boolean => field.get('name').unknown || field.get('port').unknown;
    // A Gateway with no listeners is a patch, or half written.
    const unsure = found.some((one) => sectionsOf(one).length === 0 || sectionsOf(one).some(isHidden));
    return unsure ? undefined : { ...route, cause: 'section', ref, parent, section: undefined };
  }
  for (const [cause, test] of TESTS) {
    const [section] = sections;
    sections = sections.filter((candidate) => test(candidate, route, parents));
    if (section && sections.length === 0) return { ...route, cause, ref, parent: section.parent, section };
  }
  return undefined;
}

/** Undefined where one of its parents takes the route, or is not in the workspace and so may. */
export function faultOf(route: Attaching, parents: Parents): Fault | undefined {
  const faults = route.refs.map((ref) => faultThrough(ref, route, parents));
  return faults.includes(undefined) ? undefined : faults[0];
}
