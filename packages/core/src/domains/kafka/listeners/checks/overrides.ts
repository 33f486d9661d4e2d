/** Whether `brokers[]` and the cluster's brokers match. */

import { agree, brokersNamed, code, listOf, rangesOf } from '../../../../base/words.ts';
import type { Finding } from '../../../../model/problem.ts';
import { suggestion } from '../../../../model/rule.ts';
import { combine, removeAll, setValue } from '../../../../source/edit.ts';
import { brokerWithoutHost, missingOverride, unusedOverride } from '../rules.ts';
import { hasTemplate, type Templated } from '../spec.ts';
import type { Row, Table } from '../table.ts';
import { type Context, idsOf, named, REFUSED } from './context.ts';
import { extrapolate, type Gap } from './extrapolate.ts';

const withoutEntry = ({ spec, rows }: Table): Row[] => rows.filter((row) => !spec.entries.has(row.node.id));

/** The entries were most likely written for the brokers that have none, in the same order. */
const isMisnumbered = (table: Table): boolean =>
  table.unused.length > 0 && table.unused.length === withoutEntry(table).length;

function checkUnused(table: Table, { nodes, partial }: Context): Finding[] {
  const { spec, rows } = table;
  const unused = table.unused.toSorted((a, b) => a - b);
  const entries = unused.flatMap((id) => spec.entries.get(id) ?? []);
  if (entries.length === 0 || partial) return [];
  const absent = new Set(unused);
  const controllers = nodes.filter((node) => absent.has(node.id)).map((node) => node.id);
  const which =
    controllers.length > 0
      ? ` (${rangesOf(controllers)} ${agree(controllers, 'is a controller', 'are controllers')})`
      : '';
  const targets = isMisnumbered(table) ? idsOf(withoutEntry(table)) : [];
  const renumber = targets.flatMap(
    (id, at) => spec.entries.get(unused[at] ?? -1)?.map((entry) => setValue(entry.get('broker'), id)) ?? [],
  );
  const predicted = rows.some((row) => row.node.idSource === 'predicted')
    ? ' Those IDs are predicted; a running cluster may have others.'
    : '';
  const brokers = rows.length > 0 ? `the cluster has ${brokersNamed(idsOf(rows))}` : 'the cluster has no brokers';
  const message = `\`brokers[]\` of ${named(spec)} names ${rangesOf(unused)}${which}, but ${brokers}, so the operator ignores ${agree(entries, 'that entry', 'those entries')}.${predicted} Renumber, or use templates.`;
  const fixes = [
    suggestion(`Renumber to ${rangesOf(targets)}`, combine(...renumber)),
    suggestion(
      `Remove the unused ${agree(entries, 'entry', 'entries')}`,
      needsHosts(table) && withoutEntry(table).length === rows.length ? undefined : removeAll(entries, { prune: 2 }),
    ),
  ];
  return [unusedOverride.at(entries[0]?.get('broker') ?? null, message, { fixes, about: spec.field.identity })];
}

const needsHosts = ({ spec }: Table): boolean =>
  (spec.type === 'ingress' || spec.type === 'tlsroute') && !spec.configuration.get('hostTemplate').exists;

function checkHosts(table: Table, { release }: Context): Finding[] {
  const { spec, rows } = table;
  const lacking = needsHosts(table)
    ? rows.filter(({ node }) => !spec.entries.get(node.id)?.[0]?.get('host').exists)
    : [];
  if (lacking.length === 0) return [];
  // With no host at all it is wrong for any IDs.
  const some = [...spec.entries.values()].some(([entry]) => entry?.get('host').exists);
  const assumed = some && lacking.every((row) => row.node.idSource === 'assumed');
  const predicted = some && lacking.some((row) => row.node.idSource === 'predicted');
  const doubt = assumed
    ? ' These IDs are only assumed.'
    : predicted
      ? ' These IDs are predicted; a running cluster may have others.'
      : '';
  const remedy = release.hostTemplates
    ? 'Add a `hostTemplate`, which covers every broker.'
    : 'Give each broker a `host` in `brokers[]`.';
  const message = `There is no \`host\` for ${brokersNamed(idsOf(lacking))} in ${named(spec)}, ${REFUSED}.${doubt} ${remedy}`;
  const fixes = [extrapolate(table, [{ key: 'host', lacking }], release)];
  const options = { severity: assumed ? ('info' as const) : ('error' as const), fixes, about: spec.field.identity };
  return [brokerWithoutHost.at(spec.configuration.get('brokers'), message, options)];
}

/** Uneven hosts are a warning, and uneven ports alone a note. A scale-up causes both, so they share one problem. */
function checkGaps(table: Table, { release }: Context): Finding[] {
  const { spec, rows } = table;
  const gapIn = (part: 'host' | 'port', key: Templated): Gap[] => {
    const lacking = rows.filter((row) => row[part].source === 'default' || row[part].source === 'runtime');
    return lacking.length > 0 && rows.some((row) => row[part].source === 'override') ? [{ key, lacking }] : [];
  };
  // Ports that only repeat the default leave nothing for the other brokers to miss.
  const portsDiffer = rows.some(
    ({ node, port }) => port.source === 'override' && port.value !== table.defaults.port(node).value,
  );
  const gaps = [...gapIn('host', 'advertisedHost'), ...(portsDiffer ? gapIn('port', 'advertisedPort') : [])];
  const [first] = gaps;
  if (!first) return [];
  const same = gaps.filter(({ lacking }) => idsOf(lacking).join() === idsOf(first.lacking).join());
  const keys = listOf(
    same.map(({ key }) => code(key)),
    'or',
  );
  const templated = same.every(({ key }) => hasTemplate(release, key));
  const remedy = templated ? 'Add a template, which covers every broker.' : 'Add the missing entries.';
  const message = `In ${named(spec)}, ${brokersNamed(idsOf(first.lacking))} ${agree(first.lacking, 'has', 'have')} no ${keys} while the others do, so clients are given the default there. ${remedy}`;
  return [
    missingOverride.at(spec.configuration.get('brokers'), message, {
      severity: first.key === 'advertisedHost' ? 'warning' : 'info',
      fixes: [extrapolate(table, same, release)],
      about: spec.field.identity,
    }),
  ];
}

export function checkOverrides(table: Table, context: Context): Finding[] {
  if (table.spec.hiddenEntries) return [];
  return [...checkUnused(table, context), ...checkHosts(table, context), ...checkGaps(table, context)];
}
