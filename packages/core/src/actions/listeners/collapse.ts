import { brokersNamed, code } from '../../base/words.ts';
import {
  type Inferred,
  inferHostTemplate,
  inferPortFormula,
  type Sample,
} from '../../domains/kafka/listeners/infer.ts';
import {
  hasTemplate,
  isHosted,
  overrideOf,
  TEMPLATED,
  type Templated,
  writeEntries,
} from '../../domains/kafka/listeners/spec.ts';
import type { Row, Table } from '../../domains/kafka/listeners/table.ts';
import { type Refusal, type Rewrite, refuse } from '../../model/output.ts';
import { firstReleaseWith } from '../../model/releases/table.ts';
import type { Analysis } from '../../report/analysis.ts';
import { combine, type Edits, removeAll, setEntries } from '../../source/edit.ts';
import { findTable, keepingAddresses, type ListenerRef } from './shared.ts';

interface Collapse {
  readonly key: Templated;
  readonly template: string;
  /** The brokers that the template does not fit, with the values that they keep. */
  readonly odd: ReadonlyMap<number, string | number>;
}

function oddOnes<T extends string | number>(
  key: Templated,
  samples: readonly Sample<T>[],
  found: Inferred<T> | undefined,
): Collapse | undefined {
  const odd = samples.filter(({ node, value }) => found?.valueFor(node) !== value);
  return found && { key, template: found.template, odd: new Map(odd.map(({ node, value }) => [node.id, value])) };
}

/** A template for one field, or why there is none. */
function collapse({ rows, defaults, spec }: Table, key: Templated): Collapse | string {
  const samplesOf = <T>(read: (row: Row) => T | null | undefined): Sample<T>[] =>
    rows.flatMap((row) => {
      const value = read(row);
      return value === null || value === undefined ? [] : { node: row.node, value };
    });
  const hosts = samplesOf((row) => {
    const { value, detail } = key === 'host' ? defaults.host(row.node) : row.host;
    return value ?? detail.unfilled;
  });
  const ports = samplesOf((row) => row.port.value);
  const known = new Set((key === 'advertisedPort' ? ports : hosts).map(({ node }) => node.id));
  const unknown = rows.map(({ node }) => node.id).filter((id) => !known.has(id));
  if (unknown.length > 0)
    return `A template for ${code(key)} would change ${brokersNamed(unknown)}, whose value the files do not give.`;
  const found =
    key === 'advertisedPort'
      ? oddOnes(key, ports, inferPortFormula(ports))
      : oddOnes(key, hosts, inferHostTemplate(hosts));
  const frees = rows.some(({ node }) => overrideOf(spec, node.id, key) && !found?.odd.has(node.id));
  if (found && frees) return found;
  const bare = rows.map(({ node }) => node.id).filter((id) => !overrideOf(spec, id, key));
  return 2 * bare.length >= rows.length
    ? `There is no ${code(key)} for ${brokersNamed(bare)}, so a template would change addresses. If you want that, use the fix in the problem list.`
    : `The values of ${code(key)} follow no pattern that most brokers share.`;
}

/** Removes the fields that the templates now give, and the entries that are left with nothing but an ID. */
function dropCovered({ spec, rows }: Table, collapses: readonly Collapse[]): Edits {
  const trimmed: Edits[] = [];
  const emptied = rows.flatMap(({ node }) =>
    (spec.entries.get(node.id) ?? []).filter((entry) => {
      const covered = collapses.filter(({ odd }) => !odd.has(node.id)).map(({ key }) => entry.get(key));
      const gone = covered.filter((field) => field.node);
      const empty = gone.length > 0 && gone.length === entry.fields.length - 1;
      if (!empty) trimmed.push(removeAll(gone));
      return empty;
    }),
  );
  return combine(...trimmed, removeAll(emptied, { prune: 1 }));
}

/** Writes out the values that an odd broker had by default, or from an earlier template. */
function keepOdd({ spec }: Table, collapses: readonly Collapse[]): Edits {
  const values = new Map<number, Record<string, string | number>>();
  for (const { key, odd } of collapses) {
    for (const [id, value] of odd) if (!overrideOf(spec, id, key)) values.set(id, { ...values.get(id), [key]: value });
  }
  return writeEntries(spec, values);
}

function perBrokerNotes({ spec, rows }: Table): string[] {
  const keys = ['nodePort', 'loadBalancerIP'].filter((key) => rows.some(({ node }) => overrideOf(spec, node.id, key)));
  return keys.map((key) => `${code(key)} has no template, so each new broker still needs one in \`brokers[]\`.`);
}

/** Replaces `brokers[]` by templates. Every address stays as it is. */
export function collapseBrokers(analysis: Analysis, ref: ListenerRef): Rewrite | Refusal {
  const found = findTable(analysis, ref);
  if (!found.ok) return found;
  const { table } = found;
  const { release } = found.model.facts;
  const used = TEMPLATED.filter(
    (key) =>
      (key !== 'host' || isHosted(table.spec)) && table.rows.some(({ node }) => overrideOf(table.spec, node.id, key)),
  );
  if (used.length === 0)
    return refuse(
      'No broker has a host or an advertised port of its own in `brokers[]`, so there is nothing to collapse.',
    );
  const outcomes = used.map((key) =>
    hasTemplate(release, key)
      ? collapse(table, key)
      : `${code(`${key}Template`)} needs Strimzi ${firstReleaseWith((later) => hasTemplate(later, key)).id}, so on ${release.id} ${code(key)} stays in \`brokers[]\`.`,
  );
  const collapses = outcomes.filter((outcome) => typeof outcome !== 'string');
  const refusals = outcomes.filter((outcome) => typeof outcome === 'string');
  if (collapses.length === 0) return refuse(refusals.join(' '));

  const templates = Object.fromEntries(collapses.map(({ key, template }) => [`${key}Template`, template]));
  const kept = collapses
    .filter(({ odd }) => odd.size > 0)
    .map(
      ({ key, odd }) =>
        `The template does not fit ${brokersNamed([...odd.keys()])}, so ${code(key)} stays in \`brokers[]\` there.`,
    );
  return keepingAddresses(
    analysis,
    ref,
    table,
    [
      (now) => keepOdd(now, collapses),
      (now) => setEntries(now.spec.configuration, templates),
      (now) => dropCovered(now, collapses),
    ],
    {
      title: `Collapse the brokers of ${code(table.spec.name)} into templates`,
      notes: [
        'Every address stays as it is, and new brokers follow the templates.',
        ...perBrokerNotes(table),
        ...kept,
        ...refusals,
      ],
    },
  );
}
