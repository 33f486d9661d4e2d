import { agree, code, listOf } from '../../base/words.ts';
import type { BrokerAddress, Listener } from '../../domains/kafka/listeners/types.ts';

/** An address as a review shows it. A part that the files do not give is a few words in angle brackets. */
export interface Address {
  host: string;
  port: string;
}

const AT_RUN_TIME = '<assigned at run time>';
const UNKNOWN = '<not computable>';

const partOf = (value: string | number | null, atRunTime: boolean, unfilled?: string): string =>
  String(value ?? unfilled ?? (atRunTime ? AT_RUN_TIME : UNKNOWN));

/** With `detailed`, a value that waits for a placeholder is told apart from another that does. */
export function brokerAddress(
  { host, port, hostSource, portSource, detail }: BrokerAddress,
  detailed = false,
): Address {
  return {
    host: partOf(host, hostSource === 'runtime', detailed ? detail.host.unfilled : undefined),
    port: partOf(port, portSource === 'runtime', detailed ? detail.port.unfilled : undefined),
  };
}

export function bootstrapAddress({ type, bootstrap, detail }: Listener, detailed = false): Address {
  const atRunTime = type === 'loadbalancer' || type === 'nodeport' || type === 'route';
  return {
    host: partOf(bootstrap.host, atRunTime, detailed ? detail.bootstrapHost.unfilled : undefined),
    port: partOf(bootstrap.port, type === 'nodeport', detailed ? detail.bootstrapPort.unfilled : undefined),
  };
}

export const textOf = ({ host, port }: Address): string =>
  host === port && host.startsWith('<') ? host : `${host}:${port}`;

/** No client can be using an address that could not be worked out. */
export const works = ({ host, port }: Address): boolean => host !== UNKNOWN && port !== UNKNOWN;

const distinct = (values: readonly string[]): string[] => [...new Set(values)];

/** A sentence names this many addresses. An export adds a table where there are more. */
export const MAX_NAMED = 4;

/** Only the first few are named, so only those are quoted. */
const listed = (values: readonly string[], most: number, quote: (value: string) => string): string =>
  listOf(
    values.map((value, at) => (at < most ? quote(value) : '')),
    'and',
    most,
  );

/** `port 9092`, or `ports 9006 and 9007`. */
export function portsOf(addresses: readonly Address[]): string {
  const ports = distinct(addresses.map(({ port }) => port));
  return `${agree(ports, 'port', 'ports')} ${listed(ports, 10, (port) => (/^\d+$/.test(port) ? port : code(port)))}`;
}

export const addressesOf = (addresses: readonly Address[]): string =>
  listed(distinct(addresses.map(textOf)), MAX_NAMED, code);

/** "on ports 9006 and 9007 of `host`" where one host serves all, and otherwise "at" each address. */
export function whereAre(addresses: readonly Address[]): string {
  const [host, ...others] = distinct(addresses.map((address) => address.host));
  const byPort = host !== undefined && others.length === 0 && addresses.length > 1 && !host.startsWith('<');
  return byPort ? `on ${portsOf(addresses)} of ${code(host)}` : `at ${addressesOf(addresses)}`;
}
