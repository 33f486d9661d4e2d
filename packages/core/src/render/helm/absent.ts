/** Dependencies that a chart declares and the workspace lacks. */

import { hashText } from '../../base/hash.ts';
import { code, listOf } from '../../base/words.ts';
import type { Finding } from '../../model/problem.ts';
import type { Field } from '../../source/field.ts';
import { renderFailed } from '../rules.ts';
import { valueAt } from './chart/coalesce.ts';
import type { Instance } from './chart/dependencies.ts';
import { type Chart, spanOfField, textOf } from './chart/load.ts';
import { dependencyAbsent } from './rules.ts';
import { type Dict, sortedEntries, type Value } from './template/value.ts';

export interface Absent {
  readonly chart: Chart;
  readonly dependency: Field;
  /** Where its values are, from those of the instance that was asked. */
  readonly path: readonly string[];
}

export const isAbsent = ({ subcharts }: Chart, dependency: Field): boolean =>
  !subcharts.some(({ name }) => name === textOf(dependency.get('name')));

/** Those that are switched on. Helm looks only for the top chart's, so a subchart's with no repository is no loss. */
export const absentIn = ({ chart, dependencies, children }: Instance): Absent[] => [
  ...dependencies
    .filter((dependency) => isAbsent(chart, dependency))
    .map((dependency) => ({
      chart,
      dependency,
      path: [textOf(dependency.get('alias')) || textOf(dependency.get('name'))],
    })),
  ...children
    .flatMap((child) => absentIn(child).map((one) => ({ ...one, path: [child.name, ...one.path] })))
    .filter(({ dependency }) => textOf(dependency.get('repository')) !== ''),
];

function plain(value: Value | undefined): unknown {
  if (value?.kind === 'map') return sortedEntries(value).map(([key, entry]) => [key, plain(entry.value)]);
  if (value?.kind === 'list') return value.items.map(plain);
  return value && 'value' in value ? String(value.value) : null;
}

function digestOf({ dependency, path }: Absent, values: Dict): string {
  const given = [path, [...path.slice(0, -1), 'global']].map((steps) => plain(valueAt(values, steps)));
  return hashText(JSON.stringify([['version', 'repository'].map((key) => textOf(dependency.get(key))), given]));
}

/** `helpers` are the templates that were included and that no chart at hand defines. */
export function absenceFindings(absent: readonly Absent[], helpers: readonly string[], values: Dict): Finding[] {
  const nameOf = ({ dependency }: Absent): string => textOf(dependency.get('name'));
  return absent.flatMap((one) => {
    const { chart, dependency } = one;
    const [name, repository] = [nameOf(one), textOf(dependency.get('repository'))];
    const [span, about] = [spanOfField(chart.folder, dependency.get('name')), `${chart.name}/${name}`];
    if (repository === '' || repository.startsWith('file:')) {
      const message = `The dependency ${code(name)} is not in \`charts/\`, and names no repository to fetch it from, so Helm refuses the chart.`;
      return chart.isPartial || repository ? [] : renderFailed.at(span, message, { about });
    }
    const own = helpers.filter(
      (helper) => helper.startsWith(name) || !absent.some((other) => helper.startsWith(nameOf(other))),
    );
    const unknown = own.length > 0 ? ` What ${listOf(own.map(code))} would print is unknown.` : '';
    const message = `The dependency ${code(name)} from ${code(repository)} is not among the files, so the chart is rendered without it.${unknown} Run \`helm dependency build\` to include it.`;
    return {
      ...dependencyAbsent.at(span, message, { about }),
      absent: { name: one.path.join('.'), digest: digestOf(one, values) },
    };
  });
}
