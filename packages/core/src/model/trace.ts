import { code } from '../base/words.ts';
import type { TraceStep, Why } from '../source/span.ts';

const ROLES = { overridden: 'Overridden', decides: 'Set', input: 'From' } as const;

/** Such as "Overridden: `3` in `base/pool.yaml:8`". */
export function describeStep({ role, span, line, text, label }: TraceStep): string {
  const value = text.trim().replace(/\s+/g, ' ');
  const parts = [
    value !== '' && code(value),
    label && `by ${label}`,
    span && `in ${code(line === null ? span.file : `${span.file}:${line}`)}`,
  ];
  return `${ROLES[role]}: ${parts.filter(Boolean).join(' ')}`;
}

/** The reason for a value, then on a line each the base and what overrode it. */
export const describeWhy = ({ reason, span }: Why): string =>
  [reason, ...(span?.trace ?? []).map(describeStep)].join('\n');
