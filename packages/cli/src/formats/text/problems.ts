import { environmentsOf, groupBy, listOf, type Problem, type Report } from '@slipway/core/view';
import { type Input, shownPath } from '../../input/read.ts';
import { paint } from '../../terminal.ts';
import { indented } from './layout.ts';

const STYLES = { error: 'red', warning: 'yellow', info: 'cyan' } as const;

/** `file:line:column:` comes first, as compilers write it, so that editors and terminals link to it. */
const locationOf = ({ file, line, column }: Problem, input: Input): string =>
  file === null ? '' : `${shownPath(input, file)}:${line}:${column}: `;

/** Without colour, for standard error. */
export const problemLine = (problem: Problem, input: Input): string =>
  `${locationOf(problem, input)}${problem.severity}: ${problem.message} [${problem.code}]`;

function linesOf(problem: Problem, environments: readonly string[], input: Input): string[] {
  const { severity, message, code, fixes } = problem;
  return [
    `${paint(locationOf(problem, input))}${paint(severity, STYLES[severity])}: ${paint(message)} ${paint(`[${code}]`, 'dim')}`,
    ...indented(environments.length > 0 ? [paint(`In ${listOf(environments)}.`, 'dim')] : []),
    ...indented(fixes.map(({ title, safe }) => paint(`${safe ? 'Safe fix' : 'Suggestion'}: ${title}`, 'dim'))),
  ];
}

/** What several environments say of one line is printed once. So are notes that say the same, with their other places. */
export function problemLines({ problems, detail }: Report, input: Input): string[] {
  const labels = new Map(detail.environments.map(({ name, label }) => [name, label]));
  const groups = groupBy(problems, (problem) => {
    if (problem.severity === 'info') return problem.message;
    return problem.environment === null ? problem : problemLine(problem, input);
  });
  return [...groups.values()].flatMap((group) => {
    const [first] = group;
    if (!first) return [];
    const lineOf = ({ file, line }: Problem): string => (file === null ? '' : `${shownPath(input, file)}:${line}`);
    const places = [...new Set(group.map(lineOf))].filter((place) => place !== '' && place !== lineOf(first));
    const likewise = places.length > 0 ? indented([paint(`Likewise at ${listOf(places)}.`, 'dim')]) : [];
    const names = labels.size > 1 ? [...new Set(group.flatMap(environmentsOf))] : [];
    const environments = names.map((name) => labels.get(name) ?? name);
    return [...linesOf(first, environments, input), ...likewise];
  });
}
