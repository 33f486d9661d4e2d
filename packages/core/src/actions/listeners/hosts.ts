/** The hosts of a new listener, from the one that its clients start at. */

import { code } from '../../base/words.ts';
import { NODE_ID } from '../../domains/kafka/listeners/formula.ts';
import { fillHost } from '../../domains/kafka/listeners/hosts.ts';
import { isIpAddress, isServerName } from '../../domains/routes/hosts.ts';
import { hasPlaceholder } from '../../source/placeholders.ts';

/**
 * The brokers are siblings of the bootstrap where that is safe, so that one wildcard record covers all. A name that
 * may be a registered domain, such as `acme.co.uk`, has siblings that belong to others, so there they go below it.
 */
export function brokerHostsFor(host: string): string {
  const [first = '', ...rest] = host.split('.');
  const [second = '', top = ''] = rest;
  const mayBeRegistered = rest.length < 2 || (rest.length === 2 && (top.length === 2 || second.length <= 3));
  // Wildcard DNS services read an address out of a name such as `10.0.0.1.nip.io`.
  const takesSuffix = /^[a-z][a-z\d-]{0,50}$/.test(first);
  return mayBeRegistered || !takesSuffix ? `broker-${NODE_ID}.${host}` : [`${first}-${NODE_ID}`, ...rest].join('.');
}

/** Why clients cannot start at a host. With `bySni`, the proxy picks a broker by the name in the TLS handshake. */
export function bootstrapHostError(host: string, bySni: boolean): string | undefined {
  if (host === '' || hasPlaceholder(host) || isServerName(host)) return undefined;
  if (!isIpAddress(host)) {
    return `${code(host)} is no host. Give a DNS name or an IP address with no port, such as \`kafka.example.com\`.`;
  }
  return bySni
    ? `${code(host)} is an IP address, and this kind of listener tells brokers apart by DNS name. Give a name, or choose TCP routes, a load balancer or node ports.`
    : undefined;
}

export function brokerHostsError(template: string): string | undefined {
  const [first, second] = [0, 1].map((id) => fillHost(template, { id, pod: `pod-${id}` }));
  if (first === second) return `${code(template)} gives every broker the same host. Put \`${NODE_ID}\` in it.`;
  return hasPlaceholder(template) || isServerName(first ?? '')
    ? undefined
    : `${code(template)} gives no DNS name. Write it as in \`kafka-${NODE_ID}.example.com\`.`;
}
