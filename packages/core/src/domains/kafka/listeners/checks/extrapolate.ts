import { brokersNamed, code, listOf } from '../../../../base/words.ts';
import type { DocumentFix } from '../../../../model/problem.ts';
import type { Release } from '../../../../model/releases/table.ts';
import { suggestion } from '../../../../model/rule.ts';
import { combine, setEntries } from '../../../../source/edit.ts';
import type { Field } from '../../../../source/field.ts';
import type { Json } from '../../../../source/tree.ts';
import { wholeNumber } from '../../nodes/pools.ts';
import { type Inferred, inferHostTemplate, inferPortFormula } from '../infer.ts';
import { hasTemplate, overrideOf, type Templated, writeEntries } from '../spec.ts';
import type { Row, Table } from '../table.ts';
import { idsOf } from './context.ts';

/** Brokers that lack a field which the others have. */
export interface Gap {
  readonly key: Templated;
  readonly lacking: readonly Row[];
}

function patternOf({ spec, rows }: Table, key: Templated): Inferred<string | number> | undefined {
  const samples = <T>(read: (field: Field) => T | undefined): { node: Row['node']; value: T }[] =>
    rows.flatMap(({ node }) => {
      const field = overrideOf(spec, node.id, key);
      const value = field && read(field);
      return value === undefined ? [] : { node, value };
    });
  return key === 'advertisedPort'
    ? inferPortFormula(samples(wholeNumber))
    : inferHostTemplate(samples((field) => field.text));
}

/** Gives brokers that lack a value the pattern of the others: as a template where the release has one. */
export function extrapolate(table: Table, gaps: readonly Gap[], release: Release): DocumentFix | undefined {
  const templates: Record<string, Json> = {};
  const entries = new Map<number, Record<string, Json>>();
  const additions = gaps.flatMap(({ key, lacking }) => {
    const pattern = patternOf(table, key);
    if (!pattern) return [];
    if (hasTemplate(release, key)) {
      templates[`${key}Template`] = pattern.template;
      return code(`${key}Template: ${pattern.template}`);
    }
    for (const { node } of lacking)
      entries.set(node.id, { ...entries.get(node.id), [key]: pattern.valueFor(node) ?? null });
    return `${code(key)} for ${brokersNamed(idsOf(lacking))}`;
  });
  return suggestion(
    `Add ${listOf(additions)}`,
    combine(
      writeEntries(table.spec, entries),
      additions.length > 0 ? setEntries(table.spec.configuration, templates) : [],
    ),
  );
}
