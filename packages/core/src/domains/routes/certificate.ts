import { certifies } from './hosts.ts';
import type { Place } from './listener-context.ts';

/**
 * Whether the certificate that Strimzi issues to every broker holds a host. It takes the alternative names of all
 * listeners, the bootstrap hosts that Strimzi exposes, and the broker's own advertised hosts.
 */
export function isInEveryCertificate({ cluster }: Place, host: string): boolean {
  const holds = (name: string | null): boolean => name !== null && certifies(name, host);
  return cluster.listeners.some(
    ({ detail, bootstrap, brokers }) =>
      detail.alternativeNames.some(holds) ||
      holds(bootstrap.host) ||
      (detail.tls && brokers.length > 0 && brokers.every((broker) => holds(broker.host))),
  );
}
