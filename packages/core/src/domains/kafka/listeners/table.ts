import { addTo } from '../../../base/collections.ts';
import { clipName } from '../../../base/names.ts';
import { buildSubject } from '../../../model/subject.ts';
import type { Field } from '../../../source/field.ts';
import type { Resource } from '../../../workspace/resources.ts';
import type { ClusterNode } from '../nodes/types.ts';
import { type Defaults, defaultsOf } from './defaults.ts';
import { hostKey, isHost } from './hosts.ts';
import { type ListenerSpec, overrideOf, TEMPLATED } from './spec.ts';
import type { BrokerAddress, Listener, ValueDetail } from './types.ts';
import { hostTemplate, isOutOfRange, portTemplate, undecided, type Value, writtenHost, writtenPort } from './values.ts';

export interface Row {
  readonly node: ClusterNode;
  readonly host: Value<string>;
  readonly port: Value<number>;
  readonly hostInvalid: boolean;
}

/** One listener's addresses, with the fields that they came from. */
export interface Table {
  readonly spec: ListenerSpec;
  readonly defaults: Defaults;
  readonly rows: readonly Row[];
  /** Rows by address, where host and port are both known. */
  readonly byAddress: ReadonlyMap<string, readonly Row[]>;
  /** IDs in `brokers[]` that are no broker's. */
  readonly unused: readonly number[];
}

const addressKey = ({ host, port }: Pick<Row, 'host' | 'port'>): string | undefined =>
  host.value === null || port.value === null ? undefined : `${hostKey(host.value)}:${port.value}`;

export function buildTable(
  kafka: Resource,
  spec: ListenerSpec,
  brokers: readonly ClusterNode[],
  dnsDomain: string,
): Table {
  const defaults = defaultsOf(kafka, spec, dnsDomain);
  const hosts = spec.configuration.get('advertisedHostTemplate');
  const ports = spec.configuration.get('advertisedPortTemplate');
  const hostOf = hosts.exists ? hostTemplate(hosts, 'template') : defaults.host;
  const portOf = ports.exists ? portTemplate(ports) : defaults.port;
  const hidden = spec.hiddenEntries
    ? undecided('override', 'A placeholder hides which brokers `brokers[]` is for.', spec.configuration, true)
    : undefined;
  const byAddress = new Map<string, Row[]>();
  const rows = brokers.map((node): Row => {
    const ownHost = overrideOf(spec, node.id, 'advertisedHost');
    const ownPort = overrideOf(spec, node.id, 'advertisedPort');
    const host = ownHost
      ? writtenHost(ownHost, 'override', 'From this broker’s `advertisedHost`, which wins over any template.')
      : (hidden ?? hostOf(node));
    const port = ownPort
      ? writtenPort(ownPort, 'override', 'From this broker’s `advertisedPort`, which wins over any template.')
      : (hidden ?? portOf(node));
    const row = { node, host, port, hostInvalid: host.field !== undefined && !isHost(host.value ?? '') };
    const key = addressKey(row);
    if (key !== undefined) addTo(byAddress, key, row);
    return row;
  });
  const ids = new Set(spec.entries.size > 0 ? brokers.map((node) => node.id) : []);
  return { spec, defaults, rows, byAddress, unused: [...spec.entries.keys()].filter((id) => !ids.has(id)) };
}

const CLASHES_NAMED = 5;
const NONE: readonly number[] = [];

const withRequestedIp = ({ type }: ListenerSpec, detail: ValueDetail, field: Field | undefined): ValueDetail =>
  type === 'loadbalancer' && field?.text
    ? { ...detail, requested: { ip: clipName(field.text), span: field.span } }
    : detail;

function toAddress(table: Table, row: Row): BrokerAddress {
  const { node, host, port, hostInvalid } = row;
  const sharers = table.byAddress.size < table.rows.length ? (table.byAddress.get(addressKey(row) ?? '') ?? []) : [];
  const others = sharers.slice(0, CLASHES_NAMED + 1).filter((other) => other !== row);
  return {
    id: node.id,
    host: host.value,
    port: port.value,
    hostSource: host.source,
    portSource: port.source,
    detail: {
      pool: node.pool,
      service: table.defaults.service(node),
      host: withRequestedIp(table.spec, host.detail, overrideOf(table.spec, node.id, 'loadBalancerIP')),
      port: port.detail,
      clashesWith: others.length > 0 ? others.slice(0, CLASHES_NAMED).map((other) => other.node.id) : NONE,
      portOutOfRange: isOutOfRange(port),
      hostInvalid,
    },
  };
}

export function toListener(kafka: Resource, table: Table): Listener {
  const { spec, defaults } = table;
  const { bootstrapHost, bootstrapPort, bootstrapService } = defaults;
  const bootstrapIp = spec.configuration.get('bootstrap', 'loadBalancerIP');
  const hasService = spec.configuration.get('createBootstrapService').bool !== false;
  const names = spec.configuration.get('bootstrap', 'alternativeNames').items;
  return {
    name: spec.name,
    type: spec.field.get('type').text ?? '',
    bootstrap: { host: bootstrapHost.value, port: bootstrapPort.value },
    brokers: table.rows.map((row) => toAddress(table, row)),
    detail: {
      subject: buildSubject('listener', kafka.namespace, kafka.name, spec.name),
      span: spec.field.get('name').span,
      extent: spec.field.fullSpan,
      port: spec.port ?? null,
      tls: spec.tls ?? false,
      authentication: spec.field.get('authentication', 'type').text ?? null,
      bootstrapService,
      bootstrapHost: withRequestedIp(spec, bootstrapHost.detail, hasService ? bootstrapIp : undefined),
      bootstrapPort: bootstrapPort.detail,
      alternativeNames: names.flatMap((name) => name.text ?? []),
      templated: TEMPLATED.some((key) => spec.configuration.get(`${key}Template`).exists),
      overrides: spec.entries.size,
      unusedOverrides: table.unused.flatMap(
        (id) => spec.entries.get(id)?.map((entry) => ({ id, span: entry.get('broker').span })) ?? [],
      ),
    },
  };
}
