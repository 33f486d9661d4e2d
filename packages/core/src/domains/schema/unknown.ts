/** Keys that no release knows at their place, and what was probably meant. */
import { nearest } from '../../base/nearest.ts';
import { code } from '../../base/words.ts';
import { listWords } from '../../model/releases/fields/describe.ts';
import { shapeBelow } from '../../model/releases/fields/index.ts';
import { holds, isRequired, lifetime, type ResolvedShape } from '../../model/releases/fields/shape.ts';
import { safeFix, suggestion } from '../../model/rule.ts';
import { combine, moveField, quoteValue, remove, renameKey } from '../../source/edit.ts';
import type { Field } from '../../source/field.ts';
import { type Fixes, REFUSED, type Scope, type ValidationContext } from './context.ts';
import { unknownField } from './rules/fields.ts';
import { fitsType } from './types.ts';

interface Guess {
  readonly advice: string;
  readonly fixes: Fixes;
}

const removal =
  (field: Field): Fixes =>
  () => [suggestion(`Remove ${code(field.name)}`, remove(field))];

function renamed(context: ValidationContext, field: Field, scope: Scope, key: string | undefined): Guess | undefined {
  if (key === undefined) return undefined;
  context.accountFor(scope.field.get(key));
  const fix = key.toLowerCase() === field.name.toLowerCase() ? safeFix : suggestion;
  return {
    advice: `Did you mean ${code(key)}?`,
    fixes: () => [fix(`Rename it to ${code(key)}`, renameKey(field, key))],
  };
}

/** `advertisedPort` and the like are for one broker. For the whole listener there is a template. */
function templated(context: ValidationContext, field: Field, { field: map, shape }: Scope): Guess | undefined {
  const template = shape.fields.get(`${field.name}Template`);
  if (!template) return undefined;
  const perBroker = 'It goes in an entry of `brokers`';
  if (!holds(template, context.target)) {
    const advice = `${perBroker}, one for each broker; ${code(template.name)} needs Strimzi ${lifetime(template).first?.id}.`;
    return { advice, fixes: removal(field) };
  }
  const edits = () => combine(renameKey(field, template.name), field.string === undefined ? quoteValue(field) : []);
  return {
    advice: `${perBroker}; for all brokers, use ${code(template.name)}.`,
    fixes: map.get(template.name).node ? removal(field) : () => [suggestion(`Use ${code(template.name)}`, edits())],
  };
}

interface Home {
  readonly field: Field;
  readonly shape: ResolvedShape;
}

/** The free places for a key, nearest first: one map down, then in each of two maps up or beside them. */
function homesOf(context: ValidationContext, field: Field, scope: Scope): Home[] {
  const { target } = context;
  const homeIn = (map: Field, mapShape: ResolvedShape | undefined): Home[] => {
    const spec = mapShape?.type === 'object' ? mapShape.fields.get(field.name) : undefined;
    const shape = mapShape && spec && !spec.deprecated ? shapeBelow(mapShape, field.name, target) : undefined;
    const fits = shape && (fitsType(field, shape) || (shape.type === 'string' && field.text !== undefined));
    return fits && !map.get(field.name).exists ? [{ field: map.get(field.name), shape }] : [];
  };
  const homesBelow = ({ field: map, shape }: Scope, written: boolean): Home[] =>
    [...shape.fields.values()].flatMap(({ name, deprecated }) =>
      name === 'status' || (!map.get(name).isMap && (written || deprecated))
        ? []
        : homeIn(map.get(name), shapeBelow(shape, name, target)),
    );
  const above = [scope.outer, scope.outer?.outer].flatMap((outer) =>
    outer ? [homeIn(outer.field, outer.shape), homesBelow(outer, true)] : [],
  );
  return (
    [homesBelow(scope, true), above[0], homesBelow(scope, false), ...above.slice(1)].find((homes) => homes?.length) ??
    []
  );
}

function describePlace(map: Field | undefined): string {
  if (!map?.parent) return 'at the top level';
  return typeof map.key === 'number' ? `in the item of ${code(map.parent.name)}` : `under ${code(map.name)}`;
}

function misplaced(context: ValidationContext, field: Field, scope: Scope): Guess | undefined {
  const homes = homesOf(context, field, scope);
  if (homes.length === 0 || homes.length > 3) return undefined;
  for (const home of homes) context.accountFor(home.field);
  return {
    advice: `It belongs ${homes.map((home) => describePlace(home.field.parent)).join(' or ')}.`,
    fixes: () =>
      homes.map((home) => {
        const value = (home.shape.type === 'string' ? field.text : field.json) ?? null;
        return suggestion(
          `Move it ${describePlace(home.field.parent).replace(/^(?:at|in)\b/, 'to')}`,
          moveField(field, home.field, value),
        );
      }),
  };
}

export function reportUnknownField(context: ValidationContext, field: Field, scope: Scope): void {
  const known = [...scope.shape.fields.values()].filter((spec) => holds(spec, context.target));
  const free = known.filter((spec) => !scope.field.get(spec.name).node);
  const names = free.map((spec) => spec.name);
  const lower = field.name.toLowerCase();
  const longer = lower.length > 2 ? free.filter((spec) => spec.name.toLowerCase().endsWith(lower)) : [];
  const { advice, fixes } = renamed(
    context,
    field,
    scope,
    names.find((name) => name.toLowerCase() === lower),
  ) ??
    templated(context, field, scope) ??
    renamed(context, field, scope, longer.find((spec) => isRequired(spec, context.target))?.name) ??
    misplaced(context, field, scope) ??
    renamed(
      context,
      field,
      scope,
      nearest(field.name, names) ?? (longer.length === 1 ? longer[0]?.name : undefined),
    ) ?? {
      advice:
        known.length <= 7
          ? `It takes ${listWords(
              known.map(({ name }) => name),
              'and',
            )}.`
          : 'Remove it, or check its indentation.',
      fixes: removal(field),
    };
  context.reportKey(
    unknownField,
    field,
    `${code(field.name)} is no field of ${scope.shape.noun}, ${REFUSED}. ${advice}`,
    fixes,
  );
}
