/** How far a listener's templates carry as node IDs rise. */

import { isPort } from '../../base/names.ts';
import { code } from '../../base/words.ts';
import type { ClusterModel } from '../../domains/kafka/cluster/resolve.ts';
import { readFormula } from '../../domains/kafka/listeners/formula.ts';
import { hostKey } from '../../domains/kafka/listeners/hosts.ts';
import type { Table } from '../../domains/kafka/listeners/table.ts';

export interface Headroom {
  listener: string;
  formula: string;
  /** The first ID that gets a port outside 1–65535. */
  overflow: { id: number; port: number } | null;
  /** The first ID that gets an address which is already someone's. */
  clash: { id: number; port: number; with: string } | null;
}

/** A formula that moves by at least one port for each ID has left the range by then. */
const IDS_SEARCHED = 65_536;
const FORMULAS_SEARCHED = 20;

/** Who has each port of one host today. */
function ownersOn(
  host: string,
  tables: readonly Table[],
  own: Table,
): Map<number, { id: number | null; name: string }> {
  const owners = new Map<number, { id: number | null; name: string }>();
  for (const table of tables) {
    const of = table === own ? '' : ` of ${code(table.spec.name)}`;
    for (const row of table.rows) {
      if (row.port.value === null || hostKey(row.host.value ?? '') !== host || owners.has(row.port.value)) continue;
      owners.set(row.port.value, { id: table === own ? row.node.id : null, name: `broker ${row.node.id}${of}` });
    }
  }
  return owners;
}

function headroomOf(table: Table, formula: string, { tables, cluster }: ClusterModel): Headroom {
  const portOf = readFormula(formula);
  const template = table.spec.configuration.get('advertisedHostTemplate').text;
  // With a host for each broker, equal ports do no harm.
  const owners =
    template !== undefined && !template.includes('{') ? ownersOn(hostKey(template), tables, table) : undefined;
  const skipped = new Set([
    ...cluster.nodes.filter((node) => !node.roles.includes('broker')).map((node) => node.id),
    ...table.rows.filter((row) => row.port.source === 'override').map((row) => row.node.id),
  ]);
  const found: Headroom = { listener: table.spec.name, formula, overflow: null, clash: null };
  const first = table.rows[0]?.node.id ?? 0;
  const last = first + (formula.includes('{') ? IDS_SEARCHED : skipped.size + 2);
  for (let id = first; id <= last && !found.overflow; id++) {
    const outcome = portOf(id);
    if (!('port' in outcome)) break;
    if (skipped.has(id)) continue;
    const { port } = outcome;
    const owner = owners?.get(port);
    if (!isPort(port)) found.overflow = { id, port };
    else if (owner && owner.id !== id) found.clash ??= { id, port, with: owner.name };
    else if (!found.clash) owners?.set(port, { id, name: `broker ${id}` });
  }
  return found;
}

/** For each listener with a working port formula, from its lowest broker ID upward. */
export function headroom(model: ClusterModel): Headroom[] {
  const formulas = model.tables.flatMap((table) => {
    const formula = table.spec.configuration.get('advertisedPortTemplate').text;
    return formula !== undefined && 'port' in readFormula(formula)(0) ? { table, formula } : [];
  });
  return formulas.slice(0, FORMULAS_SEARCHED).map(({ table, formula }) => headroomOf(table, formula, model));
}
