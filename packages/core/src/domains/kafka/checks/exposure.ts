/** The hosts and node ports that a listener asks Kubernetes for, and the further names in its certificates. */

import { isDnsSubdomain } from '../../../base/names.ts';
import { code } from '../../../base/words.ts';
import type { DocumentFix, Finding } from '../../../model/problem.ts';
import { suggestion } from '../../../model/rule.ts';
import { setValue } from '../../../source/edit.ts';
import type { Field } from '../../../source/field.ts';
import { isDefaultNodePort } from '../listeners/checks/backing.ts';
import { isHost } from '../listeners/hosts.ts';
import { isHosted, overrideOf } from '../listeners/spec.ts';
import type { Table } from '../listeners/table.ts';
import { wholeNumber } from '../nodes/pools.ts';
import { invalidAlternativeName, invalidExposedHost, nodePortOutsideRange } from './rules/exposure.ts';

const isExposable = (host: string): boolean =>
  isDnsSubdomain(host.replace(/^\*\./, '')) && !/^\d{1,3}(?:\.\d{1,3}){3}$/.test(host);

/** Takes off a scheme, a port, a path and a last dot. Variables keep their capitals. */
function hostFix(field: Field, isValid: (host: string) => boolean): DocumentFix | undefined {
  const bare = /^(?:[a-z_]+:\/\/)?([^:/]*)/i.exec(field.text?.trim() ?? '')?.[1] ?? '';
  const parts = bare
    .replace(/\.$/, '')
    .replaceAll('_', '-')
    .split(/(\{nodeId\}|\{nodePodName\})/);
  const host = parts.map((part, at) => (at % 2 === 0 ? part.toLowerCase() : part)).join('');
  const filled = field.name === 'hostTemplate' ? host.replace(/\{nodeId\}|\{nodePodName\}/g, '0') : host;
  return isValid(filled) ? suggestion(`Change to ${code(host)}`, setValue(field, host)) : undefined;
}

function checkHosts({ spec, defaults, rows }: Table): Finding[] {
  if (!isHosted(spec)) return [];
  // OpenShift has rules of its own, so a Route's host is only held to those of a certificate.
  const isValid = spec.type === 'route' ? isHost : isExposable;
  const reported = new Set(rows.flatMap(({ host, hostInvalid }) => (hostInvalid && host.field?.node) || []));
  const object = { ingress: 'Ingress', tlsroute: 'TLSRoute' }[String(spec.type)] ?? 'Route';
  return [defaults.bootstrapHost, ...rows.map(({ node }) => defaults.host(node))].flatMap(({ value, field }) => {
    if (!value || !field?.node || reported.has(field.node) || isValid(value)) return [];
    reported.add(field.node);
    const message = `${code(value)} is not a lower-case DNS name, so the API server refuses its ${object}. Write the name alone, with no capitals, scheme or port, and no IP address.`;
    return invalidExposedHost.at(field, message, { fixes: [hostFix(field, isValid)] });
  });
}

function checkAlternativeNames({ spec }: Table): Finding[] {
  return spec.configuration.get('bootstrap', 'alternativeNames').items.flatMap((field) => {
    if (field.string === undefined || field.unknown || isHost(field.string)) return [];
    const message = `${code(field.string)} is neither a DNS name nor an IP address, so the operator makes no broker certificate. Write the name alone, with letters, digits and \`-\`.`;
    return invalidAlternativeName.at(field, message, { fixes: [hostFix(field, isHost)] });
  });
}

function checkNodePortRange({ spec, rows }: Table): Finding[] {
  if (spec.type !== 'nodeport' && spec.type !== 'loadbalancer') return [];
  const fields = [
    spec.configuration.get('bootstrap', 'nodePort'),
    ...rows.map(({ node }) => overrideOf(spec, node.id, 'nodePort')),
  ];
  // Zero asks Kubernetes to pick one.
  const [first, ...more] = fields.filter((field) => {
    const port = field && wholeNumber(field);
    return port && !isDefaultNodePort(port);
  });
  if (!first) return [];
  const message = `Node port ${first.text}${more.length > 0 ? `, like ${more.length} more of this listener,` : ''} lies outside 30000–32767, so Kubernetes refuses its Service unless your cluster has another range. Use a port within it.`;
  return [nodePortOutsideRange.at(first, message, { about: spec.field.identity })];
}

export const checkExposure = (table: Table): Finding[] => [
  ...checkHosts(table),
  ...checkAlternativeNames(table),
  ...checkNodePortRange(table),
];
