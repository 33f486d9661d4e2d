/** Defaults, emptiness, equality and questions about types. */

import { isTrue } from '../template/builtins.ts';
import { type Budget, Failure, needKnown, refuse } from '../template/failure.ts';
import { type Funcs, fn, variadic, withUnknown } from '../template/func.ts';
import { dict, kindOf, NIL, typeOf, type Value } from '../template/value.ts';

export function deepEqual(a: Value, b: Value, budget: Budget, depth = 0): boolean {
  budget.descend(depth);
  needKnown(a);
  needKnown(b);
  if (typeOf(a) !== typeOf(b)) return false;
  if ('value' in a && 'value' in b) return a.value === b.value;
  const same = (one: Value, other: Value | undefined): boolean => !!other && deepEqual(one, other, budget, depth + 1);
  if (a.kind === 'list' && b.kind === 'list') {
    return (
      !a.isNil === !b.isNil && a.items.length === b.items.length && a.items.every((item, at) => same(item, b.items[at]))
    );
  }
  if (a.kind === 'map' && b.kind === 'map') {
    if (a.entries.size !== b.entries.size) return false;
    for (const [key, { value }] of a.entries) if (!same(value, b.entries.get(key)?.value)) return false;
  }
  return (
    a.kind !== 'struct' ||
    (b.kind === 'struct' && [...a.fields].every(([key, value]) => same(value, b.fields.get(key))))
  );
}

/** Scalars cannot change, so they are shared. */
export function deepCopy<Kind extends Value>(value: Kind, budget?: Budget, depth?: number): Kind;
export function deepCopy(value: Value, budget?: Budget, depth = 0): Value {
  budget?.descend(depth);
  if (value.kind === 'list') return { ...value, items: value.items.map((item) => deepCopy(item, budget, depth + 1)) };
  if (value.kind !== 'map') return value;
  const entries = new Map(value.entries);
  budget?.spend(entries.size / 4);
  for (const [key, entry] of value.entries) {
    const { kind } = entry.value;
    if (kind !== 'map' && kind !== 'list') continue;
    entries.set(key, { value: deepCopy(entry.value, budget, depth + 1), keyOrigin: entry.keyOrigin });
  }
  return value.methods ? { ...value, entries } : dict(entries, value.type, value.origin);
}

const isSet = (value: Value): boolean => value.kind === 'unknown' || isTrue(value);

export const LOGIC: Funcs = {
  ...withUnknown('passes', {
    default: variadic(['any'], 'any', ([fallback, given]) => (given && isSet(given) ? given : fallback)),
    coalesce: variadic([], 'any', (args) => args.find(isSet) ?? NIL),
    empty: fn(['any'], ([value]) => (value.kind === 'unknown' ? value : !isTrue(value))),
    ternary: fn(['any', 'any', 'bool'], ([yes, no, { value }]) => (value ? yes : no)),
    deepCopy: fn(['any'], ([value], { budget }) =>
      value.kind === 'nil' ? refuse('`deepCopy` gets nothing to copy', value) : deepCopy(value, budget),
    ),
    typeOf: fn(['any'], ([value]) => (value.kind === 'unknown' ? value : typeOf(value))),
    kindOf: fn(['any'], ([value]) => (value.kind === 'unknown' ? value : kindOf(value))),
    kindIs: fn(['string', 'any'], ([kind, value]) => (value.kind === 'unknown' ? value : kindOf(value) === kind.value)),
    typeIs: fn(['string', 'any'], ([type, value]) => (value.kind === 'unknown' ? value : typeOf(value) === type.value)),
    required: fn(['string', 'any'], ([message, value]) => {
      if (value.kind !== 'nil' && (value.kind !== 'string' || value.value)) return value;
      throw new Failure(message.value, 'required', value);
    }),
    fail: fn(['string'], ([{ value }]) => {
      throw new Failure(value, 'rejected');
    }),
  }),
  all: variadic([], 'any', (args) => args.every(isTrue)),
  any: variadic([], 'any', (args) => args.some(isTrue)),
  typeIsLike: fn(['string', 'any'], ([{ value: type }, value]) => [type, `*${type}`].includes(typeOf(value))),
  deepEqual: fn(['any', 'any'], ([a, b], { budget }) => deepEqual(a, b, budget)),
};
