import { groupBy, listOf, type Problem } from '@slipway/core/view';
import { type Input, shownPath } from '../../input/read.ts';
import { paint } from '../../terminal.ts';
import { indented } from './layout.ts';

const STYLES = { error: 'red', warning: 'yellow', info: 'cyan' } as const;

/** `file:line:column:` comes first, as compilers write it, so that editors and terminals link to it. */
function linesOf({ file, line, column, severity, message, code, fixes }: Problem, input: Input): string[] {
  const place = file === null ? '' : paint(`${shownPath(input, file)}:${line}:${column}: `);
  return [
    `${place}${paint(severity, STYLES[severity])}: ${paint(message)} ${paint(`[${code}]`, 'dim')}`,
    ...indented(fixes.map(({ title, safe }) => paint(`${safe ? 'Safe fix' : 'Suggestion'}: ${title}`, 'dim'))),
  ];
}

/** Notes that say the same are printed once, with their other places. */
export function problemLines(problems: readonly Problem[], input: Input): string[] {
  const groups = groupBy(problems, (problem) => (problem.severity === 'info' ? problem.message : problem));
  return [...groups.values()].flatMap(([first, ...others]) => {
    const places = others.flatMap(({ file, line }) => (file === null ? [] : `${shownPath(input, file)}:${line}`));
    const likewise = places.length > 0 ? indented([paint(`Likewise at ${listOf(places)}.`, 'dim')]) : [];
    return first ? [...linesOf(first, input), ...likewise] : [];
  });
}
