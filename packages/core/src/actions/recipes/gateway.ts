/** A Gateway and its ListenerSets. */

import { code } from '../../base/words.ts';
import {
  GATEWAY_GROUP,
  MAX_LISTENERS,
  onlyFrom,
  PROTOCOLS,
  type RouteKind,
  sectionsOf,
  versionOf,
} from '../../domains/routes/read.ts';
import type { CommentedDocument } from '../../source/render.ts';
import type { Plan } from './plan.ts';

export const PLACEHOLDER_CERTIFICATE = 'my-gateway-certificate';

export interface GatewayShape {
  readonly name: string;
  readonly namespace: string;
  readonly kind: RouteKind;
  /** The name of the Gateway listener for each port. */
  readonly sections: ReadonlyMap<number, string>;
}

export interface BuiltGateway {
  readonly documents: CommentedDocument[];
  /** What a route for each port attaches to. */
  readonly parentRefs: ReadonlyMap<number, object>;
  readonly notes: string[];
}

function listenerOn(port: number, name: string, { kind, namespace }: GatewayShape, plan: Plan): object {
  const tls = plan.listener.detail.tls
    ? { mode: 'Passthrough' }
    : { mode: 'Terminate', certificateRefs: [{ name: PLACEHOLDER_CERTIFICATE }] };
  return {
    name,
    protocol: PROTOCOLS[kind],
    port,
    ...(kind === 'TLSRoute' && { tls }),
    allowedRoutes: { kinds: [{ kind }], namespaces: onlyFrom(plan.routeNamespace, namespace) },
  };
}

/** Says so where applying the Gateway would drop listeners of its namesake in the workspace. */
function overwriteNotes({ name, namespace, sections }: GatewayShape, { existing }: Plan): string[] {
  const kept = new Set(sections.values());
  return existing.parents
    .find({ kind: 'Gateway', name, namespace })
    .filter((gateway) => sectionsOf(gateway).some((section) => !kept.has(section.name)))
    .map(
      ({ doc }) =>
        `${code(doc.file)} has a Gateway ${code(name)} with other listeners. Copy these into it, since applying this one would drop them.`,
    );
}

export function buildGateway(shape: GatewayShape, plan: Plan): BuiltGateway {
  const { name, namespace } = shape;
  const sections = [...shape.sections];
  const count = Math.ceil(sections.length / MAX_LISTENERS);
  const parentRefs = new Map<number, object>();
  const wasBeta = plan.existing.parents
    .find({ kind: 'Gateway', name, namespace })
    .some((one) => versionOf(one) === 'v1beta1');
  const documents = Array.from({ length: count }, (_, at): CommentedDocument => {
    const held = sections.slice(at * MAX_LISTENERS, (at + 1) * MAX_LISTENERS);
    const [kind, own] = at === 0 ? ['Gateway', name] : ['ListenerSet', `${name}-${at}`];
    for (const [port, section] of held) {
      parentRefs.set(port, { group: GATEWAY_GROUP, kind, name: own, namespace, sectionName: section });
    }
    const listeners = held.map(([port, section]) => listenerOn(port, section, shape, plan));
    const version = at === 0 && wasBeta ? 'v1beta1' : 'v1';
    const head = { apiVersion: `${GATEWAY_GROUP}/${version}`, kind, metadata: { name: own, namespace } };
    if (at > 0) return { value: { ...head, spec: { parentRef: { name }, listeners } } };
    const allowed = count > 1 && { allowedListeners: { namespaces: { from: 'Same' } } };
    return {
      comment: 'If this Gateway exists, copy the listeners into it.\nApplying replaces those that it has.',
      value: { ...head, spec: { gatewayClassName: plan.options.gatewayClass.value, ...allowed, listeners } },
    };
  });
  const overflow = `A Gateway holds ${MAX_LISTENERS} listeners and this needs ${sections.length}, so the rest are in ListenerSets. Those need Gateway API 1.5 or later, and a controller that supports them.`;
  return { documents, parentRefs, notes: [...(count > 1 ? [overflow] : []), ...overwriteNotes(shape, plan)] };
}
