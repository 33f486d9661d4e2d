/** Dependencies that a chart declares and the workspace lacks. */

import { code, listOf } from '../../base/words.ts';
import type { Finding } from '../../model/problem.ts';
import type { Field } from '../../source/field.ts';
import { renderFailed } from '../rules.ts';
import type { Instance } from './chart/dependencies.ts';
import { type Chart, spanOfField, textOf } from './chart/load.ts';
import { dependencyAbsent } from './rules.ts';

export interface Absent {
  readonly chart: Chart;
  readonly dependency: Field;
}

export const isAbsent = ({ subcharts }: Chart, dependency: Field): boolean =>
  !subcharts.some(({ name }) => name === textOf(dependency.get('name')));

/** Those that are switched on. Helm looks only for the top chart's, so a subchart's with no repository is no loss. */
export const absentIn = ({ chart, dependencies, children }: Instance): Absent[] => [
  ...dependencies.filter((dependency) => isAbsent(chart, dependency)).map((dependency) => ({ chart, dependency })),
  ...children.flatMap(absentIn).filter(({ dependency }) => textOf(dependency.get('repository')) !== ''),
];

/** `helpers` are the templates that were included and that no chart at hand defines. */
export function absenceFindings(absent: readonly Absent[], helpers: readonly string[]): Finding[] {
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
    return dependencyAbsent.at(span, message, { about });
  });
}
