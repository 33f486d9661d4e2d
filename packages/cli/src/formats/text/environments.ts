import { cellText, NO_ROWS, type SideBySide } from '@slipway/core/review';
import { describeEnvironment, type EnvironmentSummary, groupBy, plural } from '@slipway/core/view';
import { paint } from '../../terminal.ts';
import { type Cell, section, table } from './layout.ts';

function problemsOf({ counts, hasPreview }: EnvironmentSummary): Cell {
  const told = [counts.error && plural(counts.error, 'error'), counts.warning && plural(counts.warning, 'warning')];
  const text = told.filter(Boolean).join(', ');
  return text ? [text, counts.error > 0 ? 'red' : 'yellow'] : [hasPreview ? 'none' : 'nothing to preview', 'dim'];
}

export const environmentsTable = (all: readonly EnvironmentSummary[]): string[] =>
  table(
    ['NAME', 'NAMESPACE', 'STRIMZI', 'PROBLEMS', 'DEPLOYS'],
    all.map((one) => [
      one.name,
      one.environment.namespace ?? '-',
      Object.keys(one.checked).length === 0 ? '-' : `${one.release.id}${one.release.assumed ? ' (assumed)' : ''}`,
      problemsOf(one),
      describeEnvironment(one.environment),
    ]),
  );

export function sideBySideText({ environments, rows, caveats }: SideBySide): string[] {
  const header = ['RESOURCE', 'FIELD', ...environments.map(({ label }) => label)];
  const sections = [...groupBy(rows, ({ heading }) => heading)].flatMap(([heading, own]) => {
    const body = own.map(({ subject, field, cells }) => [
      subject,
      field,
      ...cells.map((cell): Cell => (cell.state === 'set' ? cellText(cell) : [cellText(cell), 'dim'])),
    ]);
    return section(heading, [table(header, body)]);
  });
  return [...(rows.length > 0 ? sections : [NO_ROWS]), ...caveats.map((caveat) => paint(caveat, 'yellow'))];
}
