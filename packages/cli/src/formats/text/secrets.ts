import type { LabelFate, UserSecret } from '@slipway/core/view';
import { type Report, secretsHeadline } from '@slipway/core/view';
import { paint } from '../../terminal.ts';
import { type Cell, entry, section, table, warningOf } from './layout.ts';

const fate = ({ state }: LabelFate): Cell => (state === 'kept' ? state : [state, 'yellow']);

function secretEntry({ namespace, user, name, pattern, detail }: UserSecret): string[] {
  const made = detail.outcome.state === 'made' && name !== null;
  const excluding = pattern === null ? 'no exclusion pattern' : `exclusion pattern ${pattern}`;
  const rows = detail.labels.map((row) => [row.key, row.value, row.origin, fate(row.designed), fate(row.released)]);
  const secret = detail.blockedBy
    ? `Secret ${name} is blocked. ${detail.blockedBy.reason}`
    : `Secret ${name}, ${excluding}`;
  return entry(`${namespace}/${user}`, made ? secret : detail.outcome.reason, [
    ...(rows.length > 0 ? table(['LABEL', 'VALUE', 'ORIGIN', 'AS DESIGNED', 'AS RELEASED'], rows) : []),
    ...detail.differences.map((difference) => paint(difference)),
  ]);
}

export const secretsSection = (report: Report): string[] =>
  report.secrets.length === 0
    ? []
    : section('Secret labels', [...warningOf(secretsHeadline(report)), ...report.secrets.map(secretEntry)]);
