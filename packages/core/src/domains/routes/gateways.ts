/** Reports what keeps routes off the Gateways and ListenerSets in the workspace. */
import { groupBy } from '../../base/collections.ts';
import { nearest } from '../../base/nearest.ts';
import { agree, code, listOf, rangesOf } from '../../base/words.ts';
import type { DocumentFix, Finding } from '../../model/problem.ts';
import { type Rule, suggestion } from '../../model/rule.ts';
import { combine, setValue } from '../../source/edit.ts';
import type { Field } from '../../source/field.ts';
import type { Json } from '../../source/tree.ts';
import type { Resource } from '../../workspace/resources.ts';
import { advertisePorts } from './advertise.ts';
import { type Attaching, type Fault, faultOf, listenerSetRule } from './attachment.ts';
import type { ListenerContext } from './listener-context.ts';
import {
  gatewayRefOf,
  MAX_LISTENERS,
  onlyFrom,
  type Parents,
  PROTOCOLS,
  sectionsOf,
  writtenNamespace,
} from './read.ts';
import { gatewayPort, notAttached, tlsMode, tooManyListeners } from './rules.ts';
import { aboutOf, listenerNamed, routesOf, whoIs } from './words.ts';

interface Verdict {
  readonly rule: Rule;
  readonly at: Field;
  readonly message: string;
  readonly fixes?: readonly (DocumentFix | undefined)[];
}

const unique = <Item>(items: readonly (Item | null | undefined)[]): Item[] => [
  ...new Set(items.flatMap((item) => item ?? [])),
];

const named = ({ kind, name }: Resource): string => `${kind} ${code(name)}`;

const portsNamed = (ports: readonly number[]): string => `${agree(ports, 'port', 'ports')} ${rangesOf(ports)}`;

/** Sets one field in each of the Gateway listeners at fault. */
const setInSections = (faults: readonly Fault[], path: readonly string[], value: Json) =>
  combine(...unique(faults.map(({ section }) => section)).map(({ field }) => setValue(field.get(...path), value)));

function noSection(faults: readonly Fault[], { parent, ref, kind }: Fault): Verdict {
  const refs = unique(faults.map((fault) => fault.ref));
  const wanted = unique(
    refs.map(({ section, port }) => [section && code(section), port && `on port ${port}`].filter(Boolean).join(' ')),
  );
  const names = sectionsOf(parent)
    .filter(({ protocol }) => protocol === PROTOCOLS[kind])
    .map(({ name }) => name);
  // Each TCPRoute has a listener of its own, so a name that is near is another broker's.
  const meant =
    kind === 'TLSRoute' && wanted.length === 1 && ref.section
      ? names.length === 1
        ? names[0]
        : nearest(ref.section, names)
      : undefined;
  const edits =
    meant && meant !== ref.section
      ? combine(...refs.map(({ field }) => setValue(field.get('sectionName'), meant)))
      : undefined;
  return {
    rule: notAttached,
    at: ref.field.get(ref.section ? 'sectionName' : 'port'),
    message: `${named(parent)} has no listener ${listOf(wanted, 'or', 3)}, so nothing reaches ${whoIs(faults)}. Add ${agree(wanted, 'it', 'them')}, or name one that it has.`,
    fixes: [suggestion(`Attach to ${code(meant ?? '')}`, edits)],
  };
}

function wrongPort(faults: readonly Fault[], { context, parent }: Fault, field: Field): Verdict {
  const advertised = unique(faults.map(({ endpoint }) => endpoint.port));
  const open = unique(faults.map(({ section }) => section?.port));
  const ports = new Map(faults.map(({ endpoint, section }) => [endpoint.id ?? -1, section?.port ?? 0]));
  const canAdvertise = faults[0]?.kind === 'TLSRoute' || open.length === ports.size;
  const [only] = advertised;
  const canListen =
    only && advertised.length === 1 && open.length === 1 && ports.size === context.listener.brokers.length;
  return {
    rule: gatewayPort,
    at: field.get('port'),
    message: `${routesOf(faults)} ${agree(faults, 'is', 'are')} on ${portsNamed(open)} of ${named(parent)}, but ${listenerNamed(context)} advertises ${portsNamed(advertised)}, so clients cannot connect unless a load balancer maps the ports. Make the two agree.`,
    fixes: [
      canAdvertise ? suggestion(`Advertise ${portsNamed(open)}`, advertisePorts(context, ports)) : undefined,
      canListen ? suggestion(`Listen on port ${only}`, setInSections(faults, ['port'], only)) : undefined,
    ],
  };
}

function setNotAllowed(faults: readonly Fault[], { parent }: Fault, parents: Parents): Verdict {
  const ref = gatewayRefOf(parent);
  const [gateway] = parents.find(ref);
  const edits =
    gateway && setValue(listenerSetRule(gateway), onlyFrom(writtenNamespace(parent), writtenNamespace(gateway)));
  return {
    rule: notAttached,
    at: ref.field.get('name'),
    message: `Gateway ${code(ref.name)} does not allow ${named(parent)}, so nothing reaches ${whoIs(faults)}. Allow it in the Gateway’s \`allowedListeners\`.`,
    fixes: [suggestion('Allow ListenerSets', edits)],
  };
}

function verdictOn(faults: readonly Fault[], first: Fault, parents: Parents): Verdict {
  const { section, parent, context, kind, namespace } = first;
  if (!section) return noSection(faults, first);
  const { field } = section;
  const it = `Listener ${code(section.name)} of ${named(parent)}`;
  const cutOff = `so nothing reaches ${whoIs(faults)}`;
  switch (first.cause) {
    case 'set':
      return setNotAllowed(faults, first, parents);
    case 'port':
      return wrongPort(faults, first, field);
    case 'namespace': {
      const edits = setInSections(
        faults,
        ['allowedRoutes', 'namespaces'],
        onlyFrom(namespace, writtenNamespace(parent)),
      );
      return {
        rule: notAttached,
        at: field.get('name'),
        message: `${it} takes routes only from the namespace ${code(parent.namespace)}, ${cutOff}. Allow ${code(namespace ?? '')} in its \`allowedRoutes\`.`,
        fixes: [suggestion(`Allow routes from ${code(namespace ?? '')}`, edits)],
      };
    }
    case 'host':
      return {
        rule: notAttached,
        at: field.get('hostname'),
        message: `${it} takes only ${code(field.get('hostname').text ?? '')}, and not ${code(first.endpoint.host ?? '')}, ${cutOff}. Widen or remove its \`hostname\`.`,
      };
    case 'tls':
      return {
        rule: tlsMode,
        at: field.get('tls', 'mode'),
        message: context.spec.tls
          ? `${it} ends TLS and sends plain traffic on, but ${listenerNamed(context)} expects TLS, so no handshake succeeds. Use \`mode: Passthrough\`, or \`tls: false\` in the Kafka.`
          : `${it} passes TLS through, but ${listenerNamed(context)} has none, so no handshake succeeds. Set \`tls: true\` in the Kafka, or end TLS at the Gateway.`,
        fixes: [
          context.spec.tls
            ? suggestion('Pass TLS through', setInSections(faults, ['tls'], { mode: 'Passthrough' }))
            : suggestion('Turn on TLS', setValue(context.field.get('tls'), true)),
        ],
      };
    case 'bootstrap':
      return {
        rule: gatewayPort,
        at: first.ref.field,
        message: `The route of the bootstrap is on port ${section.port} of ${named(parent)}, which a broker advertises, so that broker’s clients may reach another. Give the bootstrap a port of its own.`,
      };
    default:
      return {
        rule: notAttached,
        at: field.get('protocol'),
        message: `${it} takes no ${kind}, ${cutOff}. Give it the protocol ${code(PROTOCOLS[kind])}, and list ${kind} if it has \`allowedRoutes.kinds\`.`,
      };
  }
}

/** A broker that one of its routes reaches has no fault. */
export function checkAttachments(context: ListenerContext, routes: readonly Attaching[], parents: Parents): Finding[] {
  const faults = [...groupBy(routes, ({ endpoint }) => endpoint.id).values()].flatMap((own) => {
    const found = own.map((route) => faultOf(route, parents));
    return found.includes(undefined) ? [] : (found[0] ?? []);
  });
  // All the ListenerSets that one Gateway does not allow have one cause.
  const causeOf = ({ cause, parent }: Fault): string =>
    `${cause} ${cause === 'set' ? gatewayRefOf(parent).name : parent.id}`;
  return [...groupBy(faults, causeOf).values()].flatMap((same) => {
    const [first] = same;
    if (!first) return [];
    const { rule, at, message, fixes } = verdictOn(same, first, parents);
    return rule.at(at, message, { fixes, about: `${aboutOf(context, same)}/${first.cause}` });
  });
}

export function checkListenerCount(parent: Resource): Finding[] {
  const { length } = sectionsOf(parent);
  if (length <= MAX_LISTENERS) return [];
  const message = `${named(parent)} has ${length} listeners, and the API server refuses more than ${MAX_LISTENERS}. Move the rest to a ListenerSet.`;
  return [tooManyListeners.at(parent.root.get('spec', 'listeners'), message)];
}
