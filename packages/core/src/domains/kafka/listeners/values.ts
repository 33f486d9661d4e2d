/** A host or a port, with where it came from. */

import { isPort } from '../../../base/names.ts';
import type { Field } from '../../../source/field.ts';
import { hasPlaceholder } from '../../../source/placeholders.ts';
import type { Why } from '../../../source/span.ts';
import { wholeNumber } from '../nodes/pools.ts';
import { readFormula, workedOut } from './formula.ts';
import { hostParts, type NodeNames } from './hosts.ts';
import type { Source, ValueDetail } from './types.ts';

export interface Value<T> {
  readonly value: T | null;
  readonly source: Source;
  readonly detail: ValueDetail;
  /** The field in which the user wrote it, or its template. */
  readonly field?: Field;
  /** Why a formula gives no port. */
  readonly fault?: { readonly fault: string; readonly limit?: true };
}

export type Rule<T> = (node: NodeNames) => Value<T>;

export const why = (reason: string, field: Field): Why => ({ reason, span: field.span });

/** Names the field of a default that the user wrote, which `default` alone would hide. */
const written = (source: Source, { name }: Field): Pick<ValueDetail, 'writtenIn'> =>
  source === 'default' && name !== 'port' ? { writtenIn: name } : {};

export function atRunTime(assignedBy: string, reason: string, field: Field): Value<never> {
  return { value: null, source: 'runtime', detail: { ...why(reason, field), assignedBy } };
}

export function notComputable(source: Source, reason: string, field: Field): Value<never> {
  const detail = why(reason, field);
  return { value: null, source, detail: field.unknown ? { ...detail, unfilled: field.text ?? '' } : detail };
}

/** A value that `field` decides without holding it, such as a default that depends on the type. */
export function undecided(source: Source, reason: string, field: Field, placeholder: boolean): Value<never> {
  const awaits = field.unknown && field.text ? field.text : 'a placeholder';
  return { value: null, source, detail: { ...why(reason, field), ...(placeholder && { awaits }) } };
}

export function knownHost(host: string, source: Source, detail: ValueDetail, field?: Field): Value<string> {
  if (hasPlaceholder(host)) return { value: null, source, detail: { ...detail, unfilled: host } };
  return field ? { value: host, source, detail, field } : { value: host, source, detail };
}

export function writtenHost(field: Field, source: Source, reason: string): Value<string> {
  if (field.text === undefined) return notComputable(source, `\`${field.name}\` is not a text.`, field);
  return knownHost(field.text, source, { ...why(reason, field), ...written(source, field) }, field);
}

export function writtenPort(field: Field, source: Source, reason: string): Value<number> {
  const port = wholeNumber(field);
  if (port !== undefined)
    return { value: port, source, detail: { ...why(reason, field), ...written(source, field) }, field };
  return notComputable(
    source,
    `\`${field.name}\` is ${field.unknown ? 'a placeholder' : 'not a whole number'}.`,
    field,
  );
}

export function hostTemplate(field: Field, source: Source): Rule<string> {
  const template = field.text;
  if (template === undefined) return () => writtenHost(field, source, '');
  const detail = why(`From \`${field.name}\`.`, field);
  const origin = written(source, field);
  return (node) => {
    const parts = hostParts(template, node);
    return knownHost(parts.join(''), source, { reason: detail.reason, span: detail.span, parts, ...origin }, field);
  };
}

export function portTemplate(field: Field): Rule<number> {
  const { text } = field;
  if (text === undefined || field.unknown) {
    const value = notComputable(
      'template',
      `The formula ${field.unknown ? 'holds a placeholder' : 'is not a text'}.`,
      field,
    );
    return () => value;
  }
  const formula = readFormula(text);
  const detail = why('From `advertisedPortTemplate`.', field);
  return ({ id }) => {
    const outcome = formula(id);
    if ('fault' in outcome)
      return { ...notComputable('template', `The formula ${outcome.fault}.`, field), field, fault: outcome };
    return {
      value: outcome.port,
      source: 'template',
      detail: { reason: detail.reason, span: detail.span, worked: workedOut(text, id, outcome.port) },
      field,
    };
  };
}

export const isOutOfRange = ({ value, field }: Value<number>): boolean =>
  value !== null && field !== undefined && !isPort(value);
