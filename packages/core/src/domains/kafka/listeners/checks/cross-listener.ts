/** What a cluster's listeners must not share, and what they can do for each other. */

import { code } from '../../../../base/words.ts';
import type { Finding } from '../../../../model/problem.ts';
import { RESERVED_PORTS } from '../../../../model/releases/table.ts';
import { suggestion } from '../../../../model/rule.ts';
import { setValue } from '../../../../source/edit.ts';
import type { Field } from '../../../../source/field.ts';
import { wholeNumber } from '../../nodes/pools.ts';
import { bootstrapName, duplicateName, listenersOverlap, nodePortTaken, portTaken } from '../rules.ts';
import { isInCluster, type ListenerSpec, overrideOf } from '../spec.ts';
import type { Table } from '../table.ts';
import { named, REFUSED } from './context.ts';

/** Hands out ports that are not in `used`, upward from the one asked for. */
export function freePorts(used: Iterable<number>): (from: number) => number {
  const taken = new Set(used);
  let next = 0;
  return (from) => {
    next = Math.max(next, from);
    while (taken.has(next)) next++;
    return next++;
  };
}

export const freeListenerPorts = (specs: readonly ListenerSpec[]): ((from: number) => number) =>
  freePorts([...RESERVED_PORTS.keys(), ...specs.flatMap((spec) => spec.port ?? [])]);

export function checkNamesAndPorts(specs: readonly ListenerSpec[]): Finding[] {
  const findings: Finding[] = [];
  const names = new Set<string>();
  const owners = new Map(RESERVED_PORTS);
  const free = freeListenerPorts(specs);
  for (const spec of specs) {
    const { name, port, field } = spec;
    if (name !== '' && names.has(name)) {
      findings.push(
        duplicateName.at(field.get('name'), `Two listeners are named ${code(name)}, ${REFUSED}. Rename one.`),
      );
    }
    names.add(name);
    if (port === undefined) continue;
    const owner = owners.get(port);
    if (owner === undefined) owners.set(port, named(spec));
    else {
      const next = free(Math.max(port, 9092));
      const fixes = [suggestion(`Use port ${next}`, setValue(field.get('port'), next))];
      findings.push(
        portTaken.at(field.get('port'), `Port ${port} is taken by ${owner}, ${REFUSED}. Give ${named(spec)} another.`, {
          fixes,
        }),
      );
    }
  }
  return findings;
}

function checkNodePorts(tables: readonly Table[]): Finding[] {
  const uses = tables.flatMap(({ spec, rows }) => {
    if (spec.type !== 'nodeport' && spec.type !== 'loadbalancer') return [];
    const own: [Field | undefined, string][] = rows.map(({ node }) => [
      overrideOf(spec, node.id, 'nodePort'),
      `broker ${node.id}`,
    ]);
    if (spec.configuration.get('createBootstrapService').bool !== false)
      own.unshift([spec.configuration.get('bootstrap', 'nodePort'), 'the bootstrap']);
    return own.flatMap(([field, who]) => {
      const port = field && wholeNumber(field);
      return field && port ? { field, port, who: `${who} of ${named(spec)}` } : [];
    });
  });
  const free = freePorts(uses.map((use) => use.port));
  const owners = new Map<number, string>();
  return uses.flatMap(({ field, port, who }) => {
    const owner = owners.get(port);
    if (owner === undefined) {
      owners.set(port, who);
      return [];
    }
    const next = free(port);
    const message = `Node port ${port} is taken by ${owner}, so Kubernetes refuses the Service for ${who}. Use another.`;
    return nodePortTaken.at(field, message, { fixes: [suggestion(`Use node port ${next}`, setValue(field, next))] });
  });
}

const advertisesOwn = ({ rows }: Table): boolean =>
  rows.some(({ host }) => host.source === 'override' || host.source === 'template');

function checkOverlaps(tables: readonly Table[]): Finding[] {
  const owners = new Map<string, Table>();
  return tables.filter(advertisesOwn).flatMap((table) => {
    const [address, rows] = [...table.byAddress].find(([key]) => owners.has(key)) ?? [];
    const other = owners.get(address ?? '');
    for (const key of table.byAddress.keys()) if (!owners.has(key)) owners.set(key, table);
    const row = rows?.[0];
    if (!other || !row) return [];
    const message = `Broker ${row.node.id} of ${named(table.spec)} advertises ${code(address ?? '')}, and so does ${named(other.spec)}. One address leads to one listener, so move their ports apart.`;
    return listenersOverlap.at(row.port.field ?? row.host.field ?? table.spec.field, message, {
      about: table.spec.field.identity,
    });
  });
}

function checkBootstrapNames(tables: readonly Table[]): Finding[] {
  const names = tables.map(({ spec }) => spec.configuration.get('bootstrap', 'alternativeNames'));
  if (names.some((field) => field.unknown || field.items.length > 0)) return [];
  return tables.flatMap((table, at) => {
    const { spec, rows } = table;
    if (
      !isInCluster(spec) ||
      !spec.tls ||
      !advertisesOwn(table) ||
      spec.configuration.get('brokerCertChainAndKey').exists
    )
      return [];
    const own = rows.find((row) => row.host.field && !row.hostInvalid)?.host;
    const domain = /^[^.]+\.([^.]+\.[a-z].*)$/i.exec(own?.value ?? '')?.[1];
    const name = `bootstrap.${domain}`;
    const field = names[at];
    const fixes = [
      domain && field ? suggestion(`Add ${code(name)} to \`alternativeNames\``, setValue(field, [name])) : undefined,
    ];
    const message = `The certificates of ${named(spec)} hold its advertised hosts, but no name of yours for the bootstrap, so a client that starts from one fails host name verification. Add it to \`bootstrap.alternativeNames\`.`;
    return bootstrapName.at(own?.field ?? spec.configuration, message, { fixes, about: spec.field.identity });
  });
}

export function checkAcrossListeners(tables: readonly Table[]): Finding[] {
  return [...checkNodePorts(tables), ...checkOverlaps(tables), ...checkBootstrapNames(tables)];
}
