/** The recipes `tls-routes` and `tcp-routes`. */

import { isDnsSubdomain } from '../../base/names.ts';
import { code } from '../../base/words.ts';
import { lacksGrant, referenceGrant } from '../../domains/routes/grants.ts';
import { GATEWAY_GROUP, PROTOCOLS, type RouteKind, sectionName, sectionsFor } from '../../domains/routes/read.ts';
import type { Generated, Refusal } from '../../model/output.ts';
import type { Analysis } from '../../report/analysis.ts';
import { type CommentedDocument, renderComment, renderDocuments } from '../../source/render.ts';
import { adviceFor } from './advice.ts';
import { buildGateway } from './gateway.ts';
import { gatewayOnly } from './gateway-only.ts';
import { fileNameOf, makePlan, nodeNotes, type Plan, placeholderLines, titleOf } from './plan.ts';
import type { RecipeArgs } from './types.ts';

const FIRST_V1 = { TLSRoute: '1.5', TCPRoute: '1.6' } as const;

/** A Gateway listener for each port, under the name that routes in the workspace already use for it. */
function nameSections({ entrypoints, existing, options }: Plan, kind: RouteKind): Map<number, string> {
  const ports = new Map(entrypoints.map(({ id, port }) => [id, port]));
  const inUse = new Map<number | undefined, string>();
  const taken = new Set(entrypoints.map(({ port }) => sectionName(port)));
  for (const { endpoint, backend } of existing.links) {
    const port = ports.get(endpoint.id);
    const ref = backend.route.parents.find(({ name }) => name === options.gatewayName.value);
    if (!ref?.section || !isDnsSubdomain(ref.section) || inUse.has(port) || taken.has(ref.section)) continue;
    if (sectionsFor(ref, existing.parents).some(({ protocol }) => protocol !== PROTOCOLS[kind])) continue;
    inUse.set(port, ref.section);
    taken.add(ref.section);
  }
  return new Map(entrypoints.map(({ port }) => [port, inUse.get(port) ?? sectionName(port)]));
}

/** A route that is already there keeps its name, so that applying updates it and does not add a twin. */
function routeNames({ existing, entrypoints }: Plan): Map<number | null, string> {
  const names = new Map(entrypoints.map(({ id, service }) => [id, service]));
  const taken = new Set(names.values());
  for (const { endpoint, backend } of existing.links) {
    const { backends, hostnames, resource } = backend.route;
    if (backends.length > 1 || hostnames.length > 1 || !isDnsSubdomain(resource.name) || taken.has(resource.name))
      continue;
    names.set(endpoint.id, resource.name);
    taken.add(resource.name);
  }
  return names;
}

/** Left out where the workspace has one that lets every route through. */
function grantFor({ cluster, routeNamespace, existing, entrypoints }: Plan, kind: RouteKind): CommentedDocument[] {
  const sibling = existing.links[0]?.backend;
  if (sibling && !entrypoints.some(({ service }) => lacksGrant({ ...sibling, name: service }, existing.grants)))
    return [];
  const comment = "Lets the routes lead to Services in the Kafka's namespace.";
  return [{ comment, value: referenceGrant(kind, routeNamespace, cluster.namespace) }];
}

function gatewayAndRoutes(analysis: Analysis, plan: Plan, kind: RouteKind): Generated {
  const { cluster, listener, options, entrypoints, routeNamespace } = plan;
  const [name, namespace, version] = [
    options.gatewayName.value,
    options.gatewayNamespace.value,
    options.apiVersion.value,
  ];
  const gateway = buildGateway({ name, namespace, kind, sections: nameSections(plan, kind) }, plan);
  const names = routeNames(plan);
  const across = routeNamespace !== cluster.namespace && { namespace: cluster.namespace };
  const routes = entrypoints.map(({ id, service, host, port }) => ({
    comment: id === null ? 'Bootstrap' : `Broker ${id}`,
    value: {
      apiVersion: `${GATEWAY_GROUP}/${version}`,
      kind,
      metadata: { name: names.get(id), namespace: routeNamespace },
      spec: {
        parentRefs: [gateway.parentRefs.get(port)],
        ...(kind === 'TLSRoute' && { hostnames: [host] }),
        rules: [{ backendRefs: [{ name: service, ...across, port: listener.detail.port }] }],
      },
    },
  }));
  const placeholders = placeholderLines(
    plan,
    kind === 'TLSRoute' ? ['gatewayClass', 'bootstrapHost'] : ['gatewayClass'],
  );
  const header = renderComment([`A Gateway and ${kind}s for ${titleOf(plan)}.`, ...placeholders, ''].join('\n'));
  const served =
    version === 'v1'
      ? `${kind} is \`v1\` from Gateway API ${FIRST_V1[kind]}. Before that, choose \`v1alpha2\`.`
      : `${kind} ${code(version)} needs the experimental channel of Gateway API. The standard channel serves only \`v1\`, from ${FIRST_V1[kind]}.`;
  const where = namespace === routeNamespace ? '' : `, and the Gateway in ${code(namespace)}`;
  return {
    ok: true,
    text: header + renderDocuments([...gateway.documents, ...routes, ...(across ? grantFor(plan, kind) : [])]),
    fileName: fileNameOf(plan, `${plan.recipe}.yaml`),
    destination: `Apply it with \`kubectl apply -f\`. The routes go in the namespace ${code(routeNamespace)}${where}.`,
    notes: [...adviceFor(analysis, plan).map(({ message }) => message), ...gateway.notes, ...nodeNotes(plan), served],
  };
}

/** A Gateway with TLS passthrough, and a TLSRoute for the bootstrap and each broker. */
export function tlsRoutes(analysis: Analysis, args: RecipeArgs): Generated | Refusal {
  const plan = makePlan(analysis, 'tls-routes', args);
  if ('ok' in plan) return plan;
  return plan.listener.type === 'tlsroute' ? gatewayOnly(analysis, plan) : gatewayAndRoutes(analysis, plan, 'TLSRoute');
}

/** A Gateway listener and a TCPRoute for the bootstrap and each advertised port. */
export function tcpRoutes(analysis: Analysis, args: RecipeArgs): Generated | Refusal {
  const plan = makePlan(analysis, 'tcp-routes', args);
  return 'ok' in plan ? plan : gatewayAndRoutes(analysis, plan, 'TCPRoute');
}
