/** Whether clients can use the addresses in one listener's table. */

import { groupBy } from '../../../../base/collections.ts';
import { isPort } from '../../../../base/names.ts';
import { brokersNamed, code, plural } from '../../../../base/words.ts';
import { limitReached } from '../../../../model/limit-rules.ts';
import type { DocumentFix, Finding } from '../../../../model/problem.ts';
import { safeFix, suggestion } from '../../../../model/rule.ts';
import { combine, remove, setValue } from '../../../../source/edit.ts';
import type { Field } from '../../../../source/field.ts';
import { NODE_ID, readFormula, unglued } from '../formula.ts';
import { fillHost, isHost, mendVariables, POD_NAME } from '../hosts.ts';
import { addressClash, badFormula, gluedId, invalidHost, portOutOfRange } from '../rules.ts';
import { isInCluster } from '../spec.ts';
import type { Row, Table } from '../table.ts';
import { isOutOfRange } from '../values.ts';
import { type Context, idsOf, named } from './context.ts';

/** The formula in place of the written one, if it gives every broker that needs it a usable port. */
function formulaFix(
  field: Field,
  text: string | undefined,
  ids: readonly number[],
  make = suggestion,
): DocumentFix | undefined {
  if (text === undefined || text === field.text) return undefined;
  const formula = readFormula(text);
  const works = [...ids, 0]
    .map(formula)
    .every((outcome, at) => 'port' in outcome && (at === ids.length || isPort(outcome.port)));
  return works ? make(`Change to ${code(text)}`, setValue(field, text)) : undefined;
}

function checkFormula({ spec, rows }: Table): Finding[] {
  const field = spec.configuration.get('advertisedPortTemplate');
  const { text } = field;
  if (text === undefined || field.unknown) return [];
  const users = rows.filter((row) => row.port.source === 'template');
  const ids = idsOf(users);
  const outcome = users[0]?.port.fault ?? (users.length === 0 ? readFormula(text)(0) : undefined);
  if (outcome && 'fault' in outcome) {
    const fault = `The port formula ${code(text)} ${outcome.fault}`;
    if (outcome.limit)
      return users.length > 0 ? [limitReached.at(field, `${fault}, so its ports are not worked out. Shorten it.`)] : [];
    const effect =
      users.length > 0
        ? 'so the operator stops'
        : 'so the operator will stop as soon as a broker has no `advertisedPort`';
    const fixes = [formulaFix(field, mendVariables(text), ids)];
    return [
      badFormula.at(field, `${fault}, ${effect}. Write one such as \`9000 + ${NODE_ID}\`.`, {
        severity: users.length > 0 ? 'error' : 'info',
        fixes,
      }),
    ];
  }
  const sum = unglued(text);
  const outside = users.filter((row) => isOutOfRange(row.port));
  const [first] = outside;
  if (first) {
    const more = outside.length > 1 ? `, and likewise ${brokersNamed(idsOf(outside.slice(1)))}` : '';
    const fix = formulaFix(field, sum, ids);
    const message = `${code(text)} gives broker ${first.node.id} port ${first.port.value}, outside 1–65535${more}, so no client can connect. ${fix ? `Use ${code(sum ?? '')}` : 'Change the formula'}.`;
    return [portOutOfRange.at(field, message, { fixes: [fix] })];
  }
  if (sum === undefined || ids.some((id) => id > 9)) return [];
  const message = `${code(text)} glues the ID on as text, so it would give node 10 port ${text.replace(NODE_ID, '10').trim()}. Use ${code(sum)}, which gives the same ports today.`;
  return [
    gluedId.at(field, message, {
      fixes: [formulaFix(field, sum, ids, rows.every((row) => row.node.idSource !== 'assumed') ? safeFix : suggestion)],
    }),
  ];
}

function checkPorts({ rows }: Table): Finding[] {
  return rows
    .filter((row) => row.port.source !== 'template' && isOutOfRange(row.port))
    .map(({ node, port }) =>
      portOutOfRange.at(
        port.field ?? null,
        `Broker ${node.id} is given port ${port.value}, outside 1–65535, so no client can connect. Change it.`,
      ),
    );
}

/** The CRD has a lowest port and no highest, and the operator's own check of listeners lets it pass too. */
function checkOwnPort({ spec }: Table): Finding[] {
  if (spec.port === undefined || spec.port < 1 || isPort(spec.port)) return [];
  const message = `Port ${spec.port} is above 65535. The Kafka is accepted, but no broker can listen there. Use a lower port.`;
  return [portOutOfRange.at(spec.field.get('port'), message, { severity: 'warning' })];
}

function hostFix({ spec }: Table, field: Field, { node }: Row, { release }: Context): DocumentFix | undefined {
  const written = field.text ?? '';
  const isTemplate = field.name.endsWith('Template');
  const [, withoutEntry = written, port] =
    /^(?:[a-z_]+:\/\/)?([^:]*)(?::([^:]+))?$/i.exec(mendVariables(written).trim()) ?? [];
  const host = (isTemplate ? withoutEntry : fillHost(withoutEntry, node)).replaceAll('_', '-');
  if (!isHost(isTemplate ? fillHost(host, node) : host)) return undefined;
  if (port === undefined) return suggestion(`Change to ${code(host)}`, setValue(field, host));
  const target = isTemplate ? spec.configuration.get('advertisedPortTemplate') : field.parent?.get('advertisedPort');
  const outcome = readFormula(port)(node.id);
  if (!target || !('port' in outcome) || !isPort(outcome.port) || (isTemplate && !release.portTemplate))
    return undefined;
  return suggestion(
    `Move the port to ${code(target.name)}`,
    combine(setValue(field, host), setValue(target, isTemplate ? port : outcome.port)),
  );
}

function whyInvalid(host: string, field: Field): string {
  if (/[{}$]/.test(host)) {
    return field.name.endsWith('Template')
      ? `Only \`${NODE_ID}\` and \`${POD_NAME}\` are filled in.`
      : 'Only templates are filled in, so write the name out.';
  }
  if (host.includes(':')) return 'A host has no scheme and no port.';
  return 'Use letters, digits and `-`, in parts of at most 63 with dots between.';
}

function checkHosts(table: Table, context: Context): Finding[] {
  const { spec, rows } = table;
  const lenient = isInCluster(spec) && spec.tls === false;
  const effect = lenient
    ? 'so clients cannot look it up'
    : 'so it cannot go into the broker’s certificate, and clients cannot look it up';
  const byField = groupBy(
    rows.filter((row) => row.hostInvalid),
    (row) => row.host.field,
  );
  return [...byField].flatMap(([field, [row]]) => {
    if (!field || !row) return [];
    const host = row.host.value ?? '';
    const message = `Broker ${row.node.id} gets the host ${code(host)}, which is neither a DNS name nor an IP address, ${effect}. ${whyInvalid(host, field)}`;
    return invalidHost.at(field, message, {
      severity: lenient ? 'warning' : 'error',
      fixes: [hostFix(table, field, row, context)],
    });
  });
}

function clashFix(
  { spec, rows }: Table,
  clashes: readonly (readonly Row[])[],
  { release }: Context,
): DocumentFix | undefined {
  const clashing = clashes.flat();
  const overrides = clashing.flatMap(({ host, port }) => {
    const covered = (part: string): boolean =>
      spec.configuration.get(`advertised${part}Template`).text?.includes('{node') === true;
    if (port.source === 'override' && covered('Port')) return port.field ?? [];
    return host.source === 'override' && covered('Host') ? (host.field ?? []) : [];
  });
  if (overrides.length > 0)
    return suggestion('Drop the clashing overrides', combine(...overrides.map((field) => remove(field))));
  const base = rows[0]?.port.value;
  const uniform = rows.every(({ port }) => port.source !== 'override' && port.value === base);
  if (!uniform || !release.portTemplate) return undefined;
  const text = `${(base ?? 0) + 1} + ${NODE_ID}`;
  return formulaFix(spec.configuration.get('advertisedPortTemplate'), text, idsOf(rows));
}

function checkClashes(table: Table, context: Context): Finding[] {
  const clashes = [...table.byAddress.values()].filter((rows) => rows.length > 1);
  const [rows] = clashes;
  const row = rows?.findLast(({ host, port }) => host.source === 'override' || port.source === 'override') ?? rows?.[0];
  if (!rows || !row) return [];
  const more =
    clashes.length > 1 ? ` The same goes for ${plural(clashes.length - 1, 'more address', 'more addresses')}.` : '';
  const message = `In ${named(table.spec)}, ${brokersNamed(idsOf(rows))} share the address ${code(`${row.host.value}:${row.port.value}`)}, so clients cannot tell them apart.${more} Give each its own host or port.`;
  const where =
    (row.port.source === 'override' ? row.port.field : (row.host.field ?? row.port.field)) ?? table.spec.field;
  return [
    addressClash.at(where, message, { fixes: [clashFix(table, clashes, context)], about: table.spec.field.identity }),
  ];
}

export function checkAddresses(table: Table, context: Context): Finding[] {
  return [
    ...checkFormula(table),
    ...checkPorts(table),
    ...checkOwnPort(table),
    ...checkHosts(table, context),
    ...checkClashes(table, context),
  ];
}
