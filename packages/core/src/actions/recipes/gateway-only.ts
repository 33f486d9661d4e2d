/** For a `tlsroute` listener Strimzi makes the routes, so the Gateway must be the one that `parentRefs` names. */

import { groupBy } from '../../base/collections.ts';
import { isDnsLabel, isDnsSubdomain } from '../../base/names.ts';
import { agree, code, rangesOf } from '../../base/words.ts';
import { ownParentRefs } from '../../domains/routes/listener-context.ts';
import { MAX_LISTENERS, type ParentRef, sectionName } from '../../domains/routes/read.ts';
import { type Generated, type Refusal, refuse } from '../../model/output.ts';
import { suggestion } from '../../model/rule.ts';
import type { Analysis } from '../../report/analysis.ts';
import { appendItems, combine, removeAll, setEntries } from '../../source/edit.ts';
import { renderComment, renderDocuments } from '../../source/render.ts';
import { buildGateway, type GatewayShape, PLACEHOLDER_CERTIFICATE } from './gateway.ts';
import { fileNameOf, type Plan, placeholderLines, titleOf } from './plan.ts';
import { toFixes } from './preconditions.ts';

/** Undefined where the references leave the routes off one of the ports. */
function sectionsThrough(refs: readonly ParentRef[], ports: readonly number[]): Map<number, string> | undefined {
  const free = new Set(refs);
  const sections = new Map<number, string>();
  for (const port of ports) {
    const ref = [...free].find((one) => one.port === port) ?? [...free].find((one) => one.port === undefined);
    if (!ref) return undefined;
    if (ref.section) free.delete(ref);
    sections.set(port, ref.section ?? sectionName(port));
  }
  return sections;
}

const isUsable = ({ unknown, name, namespace, section }: ParentRef): boolean =>
  !unknown && isDnsSubdomain(name) && isDnsLabel(namespace ?? 'a') && isDnsSubdomain(section ?? 'a');

function refuseParents(analysis: Analysis, plan: Plan, refs: readonly ParentRef[]): Refusal | undefined {
  const { gatewayName, gatewayNamespace } = plan.options;
  const wanted = { name: gatewayName.value, namespace: gatewayNamespace.value };
  const [first] = refs;
  const title = `Attach the routes to Gateway ${code(wanted.name)}`;
  if (!first) {
    const edits = appendItems(plan.field.get('configuration', 'parentRefs'), [wanted]);
    const reason = `The \`parentRefs\` of listener ${code(plan.listener.name)} name no Gateway, so there is none to generate.`;
    return refuse(reason, toFixes(analysis, [suggestion(title, edits)]));
  }
  const unusable = refs.find((ref) => !isUsable(ref));
  if (unusable) {
    return refuse(
      `The entry ${code(unusable.name)} of \`parentRefs\` holds a placeholder or a name that no Gateway can have. Fill it in or correct it.`,
    );
  }
  const asked = gatewayName.from === 'option' || gatewayNamespace.from === 'option';
  if (
    !asked ||
    refs.some(
      ({ name, namespace }) => name === wanted.name && (namespace ?? plan.cluster.namespace) === wanted.namespace,
    )
  ) {
    return undefined;
  }
  return refuse(
    `Strimzi attaches the routes to Gateway ${code(first.name)}, as \`parentRefs\` says, so ${code(`${wanted.namespace}/${wanted.name}`)} would get none. Change \`parentRefs\`, or leave the gateway name and namespace unset.`,
    toFixes(analysis, [suggestion(title, setEntries(first.field, wanted))]),
  );
}

function refusePorts(analysis: Analysis, refs: readonly ParentRef[], ports: readonly number[]): Refusal {
  const narrowed = refs.slice(0, 1).map(({ field }) => removeAll([field.get('sectionName'), field.get('port')]));
  const edits = refs.length === 1 ? combine(...narrowed) : undefined;
  return refuse(
    `Clients connect on ${agree(ports, 'port', 'ports')} ${rangesOf(ports)}, but \`sectionName\` or \`port\` in \`parentRefs\` keeps the routes from a Gateway listener for each. Attach them to the whole Gateway, or advertise the one port.`,
    toFixes(analysis, [suggestion('Attach the routes to the whole Gateway', edits)]),
  );
}

export function gatewayOnly(analysis: Analysis, plan: Plan): Generated | Refusal {
  const refs = ownParentRefs(plan).filter(({ kind }) => kind === 'Gateway');
  const refusal = refuseParents(analysis, plan, refs);
  if (refusal) return refusal;
  const ports = [...new Set(plan.entrypoints.map(({ port }) => port))];
  if (ports.length > MAX_LISTENERS) {
    return refuse(
      `Clients connect on ${ports.length} ports, and a Gateway holds ${MAX_LISTENERS} listeners. TLSRoutes go by host, so advertise one port for all brokers.`,
    );
  }

  const shapes: GatewayShape[] = [];
  const namespaceOf = (ref: ParentRef): string => ref.namespace ?? plan.cluster.namespace;
  for (const same of groupBy(refs, (ref) => `${namespaceOf(ref)}/${ref.name}`).values()) {
    const sections = sectionsThrough(same, ports);
    const [ref] = same;
    if (!sections || !ref) return refusePorts(analysis, same, ports);
    shapes.push({ name: ref.name, namespace: namespaceOf(ref), kind: 'TLSRoute', sections });
  }

  const gateways = shapes.map((shape) => buildGateway(shape, plan));
  const { tls } = plan.listener.detail;
  const lines = [
    `The Gateway for ${titleOf(plan)}. Strimzi makes the TLSRoutes.`,
    ...placeholderLines(plan, ['gatewayClass']),
    ...(tls ? [] : [`Placeholder: replace ${PLACEHOLDER_CERTIFICATE} with the Secret of the Gateway's certificate.`]),
    '',
  ];
  return {
    ok: true,
    text: renderComment(lines.join('\n')) + renderDocuments(gateways.flatMap(({ documents }) => documents)),
    fileName: fileNameOf(plan, 'gateway.yaml'),
    destination:
      'Apply it with `kubectl apply -f` before the Kafka, since Strimzi waits for a Gateway to take up its routes.',
    notes: [
      ...(tls ? [] : ['The listener has no TLS, so the Gateway ends TLS and forwards plain traffic to the brokers.']),
      ...gateways.flatMap(({ notes }) => notes),
      'Strimzi makes `v1` TLSRoutes, which need Gateway API 1.5 or later.',
    ],
  };
}
