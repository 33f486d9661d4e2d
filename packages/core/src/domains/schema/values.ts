/** Scalars of the right type: their sets of values, forms and ranges. */

import { nearest } from '../../base/nearest.ts';
import { code } from '../../base/words.ts';
import { choicesOf, listWords } from '../../model/releases/fields/describe.ts';
import { QUANTITY_PATTERN } from '../../model/releases/fields/quantity.ts';
import {
  holds,
  type NumberShape,
  type Pattern,
  type ResolvedShape,
  type StringShape,
  type Target,
} from '../../model/releases/fields/shape.ts';
import { RESERVED_PORTS } from '../../model/releases/table.ts';
import { safeFix, suggestion } from '../../model/rule.ts';
import { combine, setValue } from '../../source/edit.ts';
import type { Field } from '../../source/field.ts';
import { nameOf, REFUSED, type ValidationContext } from './context.ts';
import { checkOctal } from './implicit-typing.ts';
import { invalidValue, outOfRange } from './rules/fields.ts';
import { checkDeprecatedChoice, reportAbsentChoice } from './version-ranges.ts';

const QUANTITY: Pattern = { regex: QUANTITY_PATTERN, expects: 'a quantity such as `500m`, `2Gi` or `2G`' };

const patternOf = (shape: ResolvedShape): Pattern | undefined =>
  shape.type === 'quantity' ? QUANTITY : shape.type === 'string' ? shape.pattern : undefined;

/** Whether a field would take this text as a string. */
export function acceptsText(shape: ResolvedShape, text: string, target: Target): boolean {
  if (shape.type === 'string' && shape.choices) return choicesOf(shape, target).some(({ value }) => value === text);
  return patternOf(shape)?.regex.test(text) ?? true;
}

function checkChoice(context: ValidationContext, field: Field, text: string, shape: StringShape): void {
  const choice = shape.choices?.find(({ value }) => value === text);
  if (choice) {
    if (holds(choice, context.target)) checkDeprecatedChoice(context, field, choice);
    else reportAbsentChoice(context, field, choice);
    return;
  }
  const values = choicesOf(shape, context.target).map(({ value }) => value);
  const letters = (word: string): string => word.toLowerCase().replace(/[\s_-]/g, '');
  const same = values.find((value) => letters(value) === letters(text));
  const meant = same ?? nearest(text, values);
  const advice = meant ? `Write ${code(meant)}.` : `Use ${listWords(values, 'or')}.`;
  context.report(invalidValue, field, `${nameOf(field)} cannot be ${code(text)}, ${REFUSED}. ${advice}`, () =>
    meant ? [(same ? safeFix : suggestion)(`Change it to ${code(meant)}`, setValue(field, meant))] : [],
  );
}

/** Other spellings of a name or an amount, the likeliest first. */
function respellings(field: Field, text: string): string[] {
  if (field.name === 'name')
    return [
      text
        .toLowerCase()
        .replace(/[^a-z0-9]/g, '')
        .slice(0, 11),
    ];
  const [, amount, unit, rate = ''] = /^([\d.]{1,30}) ?([kmgtpe])i?b?(\/s)?$/i.exec(text) ?? [];
  if (!amount || !unit) return [];
  if (field.name === 'cpu') return unit === 'm' ? [`${amount}m`] : [];
  return [`${amount}${unit.toUpperCase()}i${rate && 'B/s'}`, amount + unit.toLowerCase()];
}

function checkPattern(context: ValidationContext, field: Field, text: string, { regex, expects }: Pattern): void {
  if (regex.test(text)) return;
  const meant = respellings(field, text).find((other) => regex.test(other));
  context.report(
    invalidValue,
    field,
    `${nameOf(field)} cannot be ${code(text)}, ${REFUSED}. It must be ${expects}.`,
    () => (meant ? [suggestion(`Change it to ${code(meant)}`, setValue(field, meant))] : []),
  );
}

function reportLowPort(context: ValidationContext, port: Field, listener: Field, least: number): void {
  const low = port.int ?? 0;
  const message = `A listener cannot use port ${low}, ${REFUSED}. Listen on ${least} or above; behind a proxy, the brokers can still advertise the low port.`;
  context.report(outOfRange, port, message, () => {
    const taken = new Set([
      ...RESERVED_PORTS.keys(),
      ...(listener.parent?.items ?? []).map((item) => item.get('port').int),
    ]);
    let free = least;
    while (taken.has(free)) free++;
    const template = listener.get('configuration', 'advertisedPortTemplate');
    const proxied = listener.get('type').string === 'cluster-ip' && low > 0 && !template.exists;
    const both = combine(setValue(port, free), setValue(template, String(low)));
    return [
      proxied && context.target.release.portTemplate
        ? suggestion(`Listen on ${free} and advertise ${low}`, both)
        : undefined,
      suggestion(`Listen on ${free}`, setValue(port, free)),
    ];
  });
}

function checkRange(
  context: ValidationContext,
  field: Field,
  value: number,
  { min = -Infinity, max = Infinity }: NumberShape,
): void {
  const { parent } = field;
  if (value >= min && value <= max) checkOctal(context, field);
  else if (field.name === 'port' && parent?.parent?.name === 'listeners') reportLowPort(context, field, parent, min);
  else {
    const bound = value < min ? `at least ${min}` : `at most ${max}`;
    context.report(outOfRange, field, `${nameOf(field)} cannot be ${value}, ${REFUSED}. It must be ${bound}.`);
  }
}

export function checkScalar(context: ValidationContext, field: Field, shape: ResolvedShape): void {
  const value = field.node?.kind === 'scalar' ? field.node.value : null;
  if (typeof value === 'number') {
    checkRange(context, field, value, shape.type === 'integer' || shape.type === 'number' ? shape : { type: 'number' });
  } else if (typeof value === 'string') {
    const pattern = patternOf(shape);
    if (pattern) checkPattern(context, field, value, pattern);
    else if (shape.type === 'string' && shape.choices) checkChoice(context, field, value, shape);
  }
}
