import {
  absentValue,
  type BrokerAddress,
  brokersNamed,
  type Cluster,
  type ClusterNode,
  groupBy,
  ID_SOURCES,
  kraftBlockers,
  kraftVerdict,
  type Listener,
  listenersHeadline,
  MODE_NAMES,
  type Problem,
  plural,
  type Report,
  rangesOf,
  type ValueDetail,
} from '@slipway/core/view';
import { paint } from '../../terminal.ts';
import { type Cell, entry, section, table, warningOf } from './layout.ts';

const PREREQUISITES = { met: ['yes', 'green'], unmet: ['no ', 'red'], unchecked: ['?  ', 'dim'] } as const;

const BLOCKERS_SHOWN = 3;

const shown = (value: string | number | null, detail: ValueDetail): string =>
  value === null
    ? `(${absentValue(detail)})`
    : `${value}${detail.requested ? ` (requests ${detail.requested.ip})` : ''}`;

function faultsOf({ detail }: BrokerAddress): Cell {
  const faults = [
    detail.clashesWith.length > 0 && `clashes with ${brokersNamed(detail.clashesWith)}`,
    detail.portOutOfRange && 'port out of range',
    detail.hostInvalid && 'invalid host',
  ];
  return [faults.filter(Boolean).join(', '), 'red'];
}

const brokerRow = (broker: BrokerAddress): Cell[] => [
  String(broker.id),
  broker.detail.pool,
  shown(broker.host, broker.detail.host),
  shown(broker.port, broker.detail.port),
  broker.hostSource,
  broker.detail.port.worked ?? broker.portSource,
  broker.detail.service,
  faultsOf(broker),
];

function idsOf(nodes: readonly ClusterNode[]): string {
  const brokers = nodes.filter(({ roles }) => roles.includes('broker'));
  const groups = [...groupBy(brokers, (node) => node.idSource)];
  return groups.map(([source, own]) => `, IDs ${rangesOf(own.map(({ id }) => id))} ${ID_SOURCES[source]}`).join('');
}

function listenerEntry(cluster: Cluster, { name, type, bootstrap, brokers, detail }: Listener): string[] {
  const address = `${shown(bootstrap.host, detail.bootstrapHost)}:${shown(bootstrap.port, detail.bootstrapPort)}`;
  const unused = detail.unusedOverrides.map(({ id }) => id);
  const header = ['BROKER', 'POOL', 'HOST', 'PORT', 'HOST FROM', 'PORT FROM', 'SERVICE', ''];
  const blocked = cluster.detail.blockedBy.length > 0 ? ', blocked' : '';
  const answer = `${type}, ${plural(brokers.length, 'broker')}${idsOf(cluster.nodes)}${blocked}`;
  return entry(`${cluster.namespace}/${cluster.name} ${name}`, answer, [
    paint(`Bootstrap ${address}, Service ${detail.bootstrapService}`),
    ...(brokers.length > 0 ? table(header, brokers.map(brokerRow)) : []),
    ...(unused.length > 0 ? [paint(`Unused overrides: ${rangesOf(unused)}`, 'yellow')] : []),
  ]);
}

export const listenersSection = (report: Report): string[] =>
  section(
    'Listeners',
    report.clusters.flatMap((cluster) => [
      ...warningOf(listenersHeadline(report, cluster)),
      ...cluster.listeners.map((listener) => listenerEntry(cluster, listener)),
    ]),
  );

function kraftEntry(cluster: Cluster, problems: readonly Problem[]): string[] {
  const { namespace, name, kraft, detail } = cluster;
  const blockers = kraftBlockers(detail, problems);
  const inputs = `${kraft.gate ? '+' : '-'}UseKRaft, annotation ${kraft.annotation ?? 'missing'}`;
  return entry(`${namespace}/${name}`, kraftVerdict(cluster, { kraft, detail: detail.kraft }, blockers.length), [
    paint(`As released: ${detail.kraft.released.reason}`),
    ...blockers
      .filter(({ reason }) => reason !== detail.kraft.released.reason)
      .slice(0, BLOCKERS_SHOWN)
      .map(({ reason }) => paint(`Blocked: ${reason}`, 'red')),
    paint(`As designed: ${MODE_NAMES[kraft.designed]} (${inputs})`),
    ...detail.kraft.prerequisites.map(({ state, label }) => {
      const [word, style] = PREREQUISITES[state];
      return `${paint(word, style)} ${paint(label)}`;
    }),
  ]);
}

export const kraftSection = (clusters: readonly Cluster[], problems: readonly Problem[]): string[] =>
  section(
    'KRaft',
    clusters.map((cluster) => kraftEntry(cluster, problems)),
  );
