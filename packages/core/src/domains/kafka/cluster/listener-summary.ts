/** A listener's table in words, as Markdown and as CSV. */
import { csvOf, markdownCode, markdownText } from '../../../base/escape.ts';
import { agree, brokersNamed, plural, rangesOf } from '../../../base/words.ts';
import type { Listener, ValueDetail } from '../listeners/types.ts';
import type { IdSource } from '../nodes/types.ts';
import type { Cluster } from './types.ts';

export const ID_SOURCES: Readonly<Record<IdSource, string>> = {
  status: 'observed',
  pinned: 'pinned',
  predicted: 'predicted',
  assumed: 'assumed',
};

/** What stands in the place of a value that is null. */
export function absentValue({ assignedBy, unfilled, awaits, requested }: ValueDetail): string {
  if (assignedBy) return `assigned at run time by ${assignedBy}${requested ? `, with ${requested.ip} requested` : ''}`;
  if (awaits) return `depends on ${awaits}`;
  return unfilled === undefined ? 'cannot be computed' : `not filled in: ${unfilled}`;
}

export const awaitsPlaceholder = ({ brokers }: Listener): boolean =>
  brokers.some(({ detail: { host, port } }) => host.awaits ?? host.unfilled ?? port.awaits ?? port.unfilled);

/** Each fault in the table, as a phrase. */
export function addressFaults({ brokers, detail }: Listener): string[] {
  const having = (test: (broker: Listener['brokers'][number]) => boolean, one: string, many: string): string[] => {
    const ids = brokers.filter(test).map((broker) => broker.id);
    return ids.length === 0 ? [] : [`${brokersNamed(ids)} ${agree(ids, one, many)}`];
  };
  const lost = (value: unknown, { assignedBy, unfilled, awaits }: ValueDetail): boolean =>
    value === null && !assignedBy && !awaits && unfilled === undefined;
  const unused = detail.unusedOverrides.length;
  return [
    ...having(
      ({ host, port, detail: own }) => lost(host, own.host) || lost(port, own.port),
      'has no address',
      'have no address',
    ),
    ...having((broker) => broker.detail.portOutOfRange, 'has a port out of range', 'have ports out of range'),
    ...having((broker) => broker.detail.hostInvalid, 'has an invalid host', 'have invalid hosts'),
    ...having((broker) => broker.detail.clashesWith.length > 0, 'clashes', 'clash'),
    ...(unused > 0 ? [`${plural(unused, 'override')} ${agree(unused, 'is', 'are')} unused`] : []),
  ];
}

/** Such as `ports 9100–9102`. */
export function portsInWords({ brokers }: Listener): string {
  const ports = [...new Set(brokers.flatMap((broker) => broker.port ?? []))].sort((a, b) => a - b);
  if (ports.length === 0)
    return brokers.some((broker) => broker.portSource === 'runtime') ? 'ports assigned at run time' : 'unknown ports';
  return ports.length === 1
    ? `port ${ports[0]}`
    : `ports ${ports.length > 3 ? `${ports[0]} to ${ports.at(-1)}` : rangesOf(ports)}`;
}

interface Cell {
  readonly text: string;
  readonly literal?: boolean;
}

const HEADERS = [
  'Broker',
  'ID source',
  'Pool',
  'Advertised host',
  'Advertised port',
  'Host source',
  'Port source',
  'Service',
];

function cellsOf(cluster: Cluster, { bootstrap, brokers, detail }: Listener): Cell[][] {
  const sources = new Map(cluster.nodes.map((node) => [node.id, ID_SOURCES[node.idSource]]));
  const words = (text: string | number): Cell => ({ text: String(text) });
  const name = (text: string): Cell => ({ text, literal: true });
  const value = (known: string | number | null, why: ValueDetail): Cell =>
    known === null ? words(absentValue(why)) : typeof known === 'number' ? words(known) : name(known);
  const source = (why: ValueDetail): Cell => words(why.assignedBy ? 'runtime' : 'default');
  const { bootstrapHost, bootstrapPort, bootstrapService } = detail;
  return [
    [
      words('bootstrap'),
      words(''),
      words(''),
      value(bootstrap.host, bootstrapHost),
      value(bootstrap.port, bootstrapPort),
      source(bootstrapHost),
      source(bootstrapPort),
      name(bootstrapService),
    ],
    ...brokers.map(({ id, host, port, hostSource, portSource, detail: own }) => [
      words(id),
      words(sources.get(id) ?? ''),
      name(own.pool),
      value(host, own.host),
      value(port, own.port),
      words(hostSource),
      words(portSource),
      name(own.service),
    ]),
  ];
}

export function listenerMarkdown(cluster: Cluster, listener: Listener): string {
  const line = (cells: readonly string[]): string => `| ${cells.join(' | ')} |\n`;
  const rows = cellsOf(cluster, listener).map((row) =>
    line(row.map(({ text, literal }) => (literal ? markdownCode(text) : markdownText(text)))),
  );
  const title = `Listener ${markdownCode(listener.name)} (${markdownCode(listener.type)}) of ${markdownCode(`${cluster.namespace}/${cluster.name}`)}, on Strimzi ${cluster.strimzi}${cluster.detail.blockedBy.length > 0 ? ', once the errors that block the cluster are mended' : ''}`;
  return `${title}\n\n${line(HEADERS)}${line(HEADERS.map(() => '---'))}${rows.join('')}`;
}

export function listenerCsv(cluster: Cluster, listener: Listener): string {
  const rows = [HEADERS, ...cellsOf(cluster, listener).map((row) => row.map((cell) => cell.text))];
  return csvOf(rows);
}
