import { describeEnvironment, type EnvironmentSummary, plural } from '@slipway/core/view';
import { type Cell, table } from './layout.ts';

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
