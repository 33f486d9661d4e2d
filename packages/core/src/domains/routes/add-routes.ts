/** Writes routes for more brokers, after the pattern of one that is there. */

import { isPort } from '../../base/names.ts';
import { addDocuments, appendItems, combine, type Edits } from '../../source/edit.ts';
import type { Json } from '../../source/tree.ts';
import { hostKey } from '../kafka/listeners/hosts.ts';
import { isInClusterHost, isServerName } from './hosts.ts';
import type { Link } from './links.ts';
import type { Endpoint } from './listener-context.ts';
import { isWholeDocument, MAX_LISTENERS, type Parents, sectionName, sectionsFor, sectionsOf } from './read.ts';

const mapOf = (json: Json | undefined): Record<string, Json> =>
  typeof json === 'object' && json !== null && !Array.isArray(json) ? json : {};

interface Attachment {
  /** The `parentRefs` of a route on each port. */
  readonly refsFor: (port: number) => Json | undefined;
  readonly edits: Edits;
}

/** Routes on the sibling's port attach as it does. Other ports need listeners, so their Gateway must be at hand. */
function attach(
  ports: readonly number[],
  { backend: { route }, endpoint }: Link,
  parents: Parents,
): Attachment | undefined {
  const shares = route.kind === 'TLSRoute' && ports.every((port) => port === endpoint.port);
  if (shares) return { refsFor: () => route.resource.root.get('spec', 'parentRefs').json, edits: [] };
  const [ref] = route.parents;
  const [model] = ref ? sectionsFor(ref, parents) : [];
  if (!ref || !model || route.parents.length > 1 || parents.find(ref).length > 1) return undefined;
  const sections = sectionsOf(model.parent);
  const names = new Map(
    sections.filter(({ protocol }) => protocol === model.protocol).map(({ port, name }) => [port, name]),
  );
  const lacking = [...new Set(ports)].filter((port) => !names.has(port));
  const clashes = sections.some(({ name, port }) =>
    lacking.some((wanted) => wanted === port || sectionName(wanted) === name),
  );
  if (clashes || sections.length + lacking.length > MAX_LISTENERS || !model.field.parent) return undefined;
  const { hostname: _own, ...shared } = mapOf(model.field.json);
  const { port: _picked, ...parent } = mapOf(ref.field.json);
  return {
    refsFor: (port) => [{ ...parent, sectionName: names.get(port) ?? sectionName(port) }],
    edits: appendItems(
      model.field.parent,
      lacking.map((port) => ({ ...shared, name: sectionName(port), port })),
    ),
  };
}

export function addRoutes(brokers: readonly Endpoint[], sibling: Link, parents: Parents): Edits {
  const { backend, context } = sibling;
  const { resource, kind } = backend.route;
  const ports = brokers.flatMap(({ port }) => (port !== null && isPort(port) ? port : []));
  const allPorts = new Set(context.listener.brokers.map(({ port }) => port));
  const distinct =
    kind === 'TLSRoute'
      ? brokers.every(({ host }) => host !== null && isServerName(host) && !isInClusterHost(host))
      : allPorts.size === context.listener.brokers.length;
  if (!distinct || ports.length < brokers.length || brokers.length > MAX_LISTENERS || !isWholeDocument(resource))
    return undefined;
  const attachment = attach(ports, sibling, parents);
  if (!attachment) return undefined;

  const { namespace, labels } = mapOf(resource.root.get('metadata').json);
  const routes = brokers.map(({ service, host, port }) => ({
    apiVersion: resource.apiVersion,
    kind,
    metadata: { name: service, namespace, labels },
    spec: {
      parentRefs: attachment.refsFor(port ?? 0),
      ...(kind === 'TLSRoute' && { hostnames: [hostKey(host ?? '')] }),
      rules: [{ backendRefs: [{ ...mapOf(backend.field.json), name: service, port: context.listener.detail.port }] }],
    },
  }));
  return combine(attachment.edits, addDocuments(resource.root, routes));
}
