/** A template advertises an address for every broker, but node ports and load balancers are pinned one by one. */

import { isPort } from '../../../../base/names.ts';
import { agree, brokersNamed, capitalised, code, rangesOf } from '../../../../base/words.ts';
import type { DocumentFix, Finding } from '../../../../model/problem.ts';
import { suggestion } from '../../../../model/rule.ts';
import { wholeNumber } from '../../nodes/pools.ts';
import { unbackedAddress } from '../rules.ts';
import { overrideOf, writeEntries } from '../spec.ts';
import type { Row, Table } from '../table.ts';
import type { Value } from '../values.ts';
import { idsOf, named } from './context.ts';

const isAdvertised = ({ source, value }: Value<unknown>): boolean =>
  value !== null && (source === 'override' || source === 'template');

export const isDefaultNodePort = (port: number): boolean => port >= 30_000 && port <= 32_767;

/** Keeps the distance that the other brokers have between the advertised port and the node port, which is mostly none. */
function pinNodePorts({ spec, rows }: Table, lacking: readonly Row[]): DocumentFix | undefined {
  const pinned = rows.flatMap(({ node, port }) => {
    const field = overrideOf(spec, node.id, 'nodePort');
    return field ? { nodePort: wholeNumber(field) ?? Number.NaN, advertised: port.value ?? Number.NaN } : [];
  });
  const [offset = 0, ...others] = new Set(pinned.map(({ nodePort, advertised }) => nodePort - advertised));
  const ports = lacking.map(({ port }) => (port.value ?? 0) + offset);
  const bootstrap = wholeNumber(spec.configuration.get('bootstrap', 'nodePort'));
  const all = [bootstrap, ...pinned.map(({ nodePort }) => nodePort), ...ports];
  const fits = pinned.every(({ nodePort }) => isDefaultNodePort(nodePort)) ? isDefaultNodePort : isPort;
  if (others.length > 0 || !ports.every(fits) || new Set(all).size < all.length) return undefined;
  const entries = new Map(lacking.map(({ node }, at) => [node.id, { nodePort: ports[at] ?? 0 }]));
  return suggestion(`Pin the node ${agree(ports, 'port', 'ports')} ${rangesOf(ports)}`, writeEntries(spec, entries));
}

function checkNodePorts(table: Table): Finding[] {
  const { spec, rows } = table;
  const isPinned = ({ node }: Row): boolean => overrideOf(spec, node.id, 'nodePort') !== undefined;
  const lacking = rows.filter((row) => isAdvertised(row.port) && !isPinned(row));
  const [first] = lacking;
  if (!first) return [];
  const ports = new Set(lacking.map(({ port }) => port.value ?? 0));
  const message = `${capitalised(brokersNamed(idsOf(lacking)))} of ${named(spec)} ${agree(lacking, 'advertises', 'advertise')} ${agree([...ports], 'port', 'ports')} ${rangesOf(ports)} with no \`nodePort\`, so Kubernetes opens a random port and clients are sent to another. Give ${agree(lacking, 'it', 'each')} a \`nodePort\` in \`brokers[]\`.`;
  return [
    unbackedAddress.at(first.port.field ?? spec.field, message, {
      // With no pin at all, a proxy may well lead to the Services by name.
      severity: rows.some(isPinned) ? 'warning' : 'info',
      fixes: [pinNodePorts(table, lacking)],
      about: spec.field.identity,
    }),
  ];
}

/** The field that ties a broker's host to its load balancer: a fixed address, or an annotation such as external-dns's. */
function tieOf({ spec }: Table, { node, host }: Row): string | undefined {
  if (overrideOf(spec, node.id, 'loadBalancerIP')) return 'loadBalancerIP';
  const annotations = overrideOf(spec, node.id, 'annotations')?.fields ?? [];
  return annotations.find(({ text }) => host.value && text?.includes(host.value))?.name;
}

function checkLoadBalancers(table: Table): Finding[] {
  const { spec, rows } = table;
  if (spec.entries.size === 0 || spec.configuration.get('perBrokerAnnotationsTemplate').exists) return [];
  const advertising = rows.filter((row) => isAdvertised(row.host));
  const tie = advertising.map((row) => tieOf(table, row)).find(Boolean);
  const lacking = advertising.filter((row) => !tieOf(table, row));
  const [first] = lacking;
  if (!tie || !first) return [];
  const message = `${capitalised(brokersNamed(idsOf(lacking)))} of ${named(spec)} ${agree(lacking, 'has', 'have')} no ${code(tie)} while others do, so nothing in these files makes ${code(first.host.value ?? '')} lead to its load balancer. Add it in \`brokers[]\`.`;
  return [unbackedAddress.at(first.host.field ?? spec.field, message, { about: spec.field.identity })];
}

export function checkBacking(table: Table): Finding[] {
  const { type, hiddenEntries } = table.spec;
  if (hiddenEntries) return [];
  return type === 'nodeport' ? checkNodePorts(table) : type === 'loadbalancer' ? checkLoadBalancers(table) : [];
}
