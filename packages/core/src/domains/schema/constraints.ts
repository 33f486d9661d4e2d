/** Rules between the fields of one map. */

import { capitalised, code } from '../../base/words.ts';
import { listWords } from '../../model/releases/fields/describe.ts';
import { shapeBelow } from '../../model/releases/fields/index.ts';
import { type Constraint, type FieldSpec, holds } from '../../model/releases/fields/shape.ts';
import { suggestion } from '../../model/rule.ts';
import { remove, removeAll, setValue } from '../../source/edit.ts';
import type { Field } from '../../source/field.ts';
import { type Fixes, REFUSED, type Scope, type ValidationContext } from './context.ts';
import { fieldsDisagree, unusedField } from './rules/fields.ts';
import { acceptsText } from './values.ts';

/** The map's own `type`, if it is one that the release takes. */
function validType(context: ValidationContext, { field, shape }: Scope): string | undefined {
  const type = field.get('type').string;
  const typeShape = type === undefined ? undefined : shapeBelow(shape, 'type', context.target);
  return type !== undefined && typeShape && acceptsText(typeShape, type, context.target) ? type : undefined;
}

type Breach = readonly [where: Field, what: string, advice: string, fixes?: Fixes];

function oneOf(context: ValidationContext, { field: map, shape }: Scope, keys: readonly string[]): Breach | undefined {
  const fields = keys.map((key) => map.get(key));
  const noun = capitalised(shape.noun);
  if (fields.every((field) => field.exists)) {
    const fixes: Fixes = () => fields.map((field) => suggestion(`Remove ${code(field.name)}`, remove(field)));
    return [map, `${noun} has both ${listWords(keys, 'and')}`, 'Keep one.', fixes];
  }
  const value = map.get('value');
  // Even a fragment is judged on a key that it holds.
  const neither = fields.every((field) => (value.node ? !field.exists : context.isMissing(field)));
  if (!neither) return undefined;
  const what = `${noun} has neither ${keys.map(code).join(' nor ')}`;
  if (!value.node) return [map, what, 'Add one.'];
  const fixes: Fixes = () => [suggestion('Write `""`', setValue(value, ''))];
  return [value, what, 'kubectl drops a key with no value: write `""` for empty text.', fixes];
}

function breachOf(context: ValidationContext, scope: Scope, constraint: Constraint): Breach | undefined {
  const { field: map } = scope;
  if (constraint.rule === 'one-of') return oneOf(context, scope, constraint.keys);
  const type = validType(context, scope);
  const fields = constraint.keys.map((key) => map.get(key));
  const written = fields.filter((field) => field.exists);
  const [first = map, second = map] = fields;
  const applies = type === constraint.type;
  switch (constraint.rule) {
    case 'only-for': {
      if (!written[0] || type === undefined || applies) return undefined;
      const names = listWords(
        written.map(({ name }) => name),
        'and',
      );
      const fixes: Fixes = () => [suggestion(`Remove ${names}`, removeAll(written))];
      return [written[0], `Type ${code(type)} cannot have ${names}`, `Only ${code(constraint.type)} can.`, fixes];
    }
    case 'together': {
      const missing = fields.find((field) => context.isMissing(field));
      if (!applies || !written[0] || !missing) return undefined;
      return [written[0], `${code(written[0].name)} is set without ${code(missing.name)}`, 'Set both, or neither.'];
    }
    case 'less-than':
      if (!applies || first.int === undefined || second.int === undefined || first.int < second.int) return undefined;
      return [
        first,
        `${code(first.name)} (${first.int}) is not below ${code(second.name)} (${second.int})`,
        'Lower it.',
      ];
    case 'needs':
      if (!(applies || (constraint.byDefault && context.isMissing(map.get('type')))) || !context.isMissing(first))
        return undefined;
      return [map, `Type ${code(constraint.type)} needs ${code(first.name)}, which is missing`, 'Add it.'];
    case 'not-type':
      return applies ? [first, `Type ${code(constraint.type)} cannot be used here`, 'Use another type.'] : undefined;
  }
}

export function checkConstraints(context: ValidationContext, scope: Scope): void {
  for (const constraint of scope.shape.constraints) {
    const breach = holds(constraint, context.target) && breachOf(context, scope, constraint);
    if (!breach) continue;
    const [where, what, advice, fixes] = breach;
    context.report(fieldsDisagree, where, `${what}, ${REFUSED}. ${advice}`, fixes);
  }
}

/** A field beside a `type` that does not read it. A listener's `configuration` is for the listener rules to judge. */
export function checkUnused(
  context: ValidationContext,
  field: Field,
  { name, types = [] }: FieldSpec,
  scope: Scope,
): void {
  const type = validType(context, scope);
  if (type === undefined || types.includes(type)) return;
  if (scope.shape.constraints.some((constraint) => constraint.rule === 'only-for' && constraint.keys.includes(name)))
    return;
  const message = `${code(name)} is for type ${listWords(types, 'or')}, so with ${code(type)} the operator ignores it. Change the type, or remove it.`;
  context.reportKey(unusedField, field, message, () => [suggestion(`Remove ${code(name)}`, remove(field))]);
}
