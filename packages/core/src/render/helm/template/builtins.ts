/** The functions that Go's templates have of their own. */

import { byCodeUnit } from '../../../base/collections.ts';
import { describe } from './arguments.ts';
import { type Budget, refuse, undecided } from './failure.ts';
import { hex, sprint, sprintf } from './format.ts';
import { type Func, type Funcs, fn, variadic, withUnknown } from './func.ts';
import { byteLength, toBytes } from './utf8.ts';
import { boxed, int, lookUp, str, typeOf, unknownIn, type Value } from './value.ts';

export function isTrue(value: Value): boolean {
  if (value.kind === 'unknown') undecided(value.name);
  if (value.kind === 'list') return value.items.length > 0;
  if (value.kind === 'map') return value.entries.size > 0;
  if (value.kind === 'float') return value.value !== 0;
  return value.kind === 'struct' || (value.kind !== 'nil' && Boolean(value.value));
}

function incomparable(a: Value, b: Value): never {
  const isMixed = [a, b].every(({ kind }) => kind === 'int' || kind === 'float');
  const remedy = isMixed ? '. Numbers from values files are floats: pass them through `int` first' : '';
  return refuse(`${describe(a)} cannot be compared with ${describe(b)}${remedy}`, a.kind === 'nil' ? a : b);
}

function equals(a: Value, b: Value): boolean {
  if ('value' in a && 'value' in b) return a.kind === b.kind ? a.value === b.value : incomparable(a, b);
  const isNil = (value: Value): boolean => value.kind === 'nil' || ('isNil' in value && value.isNil === true);
  if (a.kind === 'nil' || b.kind === 'nil' || (a.kind === b.kind && (isNil(a) || isNil(b))))
    return isNil(a) === isNil(b);
  return incomparable(a, b);
}

function isLess(a: Value, b: Value): boolean {
  if (a.kind === 'string' && b.kind === 'string') return byCodeUnit(a.value, b.value) < 0;
  if ((a.kind === 'int' && b.kind === 'int') || (a.kind === 'float' && b.kind === 'float')) return a.value < b.value;
  return incomparable(a, b);
}

function itemAt(from: Value, key: Value): Value {
  const name = from.kind === 'unknown' ? from.name : (unknownIn(key) ?? unknownIn(from));
  if (name !== undefined) return { kind: 'unknown', name };
  if (from.kind === 'map') {
    return key.kind === 'string'
      ? lookUp(from, key.value)
      : refuse(`\`index\` needs a string for a map, and gets ${describe(key)}`, key);
  }
  if (from.kind !== 'list' && from.kind !== 'string') refuse(`\`index\` cannot look into ${describe(from)}`, from);
  if (key.kind !== 'int') refuse(`\`index\` needs an integer for a list, and gets ${describe(key)}`, key);
  const items = from.kind === 'list' ? from.items : toBytes(from.value);
  const item =
    items[Number(key.value)] ?? refuse(`\`index\` asks for item ${key.value} of ${items.length}, counted from 0`);
  return typeof item === 'number' ? int(item, 'uint8') : boxed(item);
}

const HTML: Readonly<Record<string, string>> = {
  '"': '&#34;',
  "'": '&#39;',
  '&': '&amp;',
  '<': '&lt;',
  '>': '&gt;',
  '\0': '\uFFFD',
};

export const percentEncoded = (text: string, unsafe: RegExp): string =>
  text.replace(unsafe, (char) => Array.from(toBytes(char), (byte) => `%${hex(byte, 2).toUpperCase()}`).join(''));

const escaper = (change: (text: string) => string): Func =>
  variadic([], 'any', (args, { budget }: { budget: Budget }) =>
    change(
      sprint(
        args.map((arg) => (arg.kind === 'nil' ? str('<no value>') : arg)),
        budget,
      ).value,
    ),
  );

/** The evaluator runs `and` and `or` itself, since they stop at the first argument that decides. */
const shortCircuit = variadic(['any'], 'any', ([first]) => first);

export const BUILTINS: Funcs = {
  and: shortCircuit,
  or: shortCircuit,
  eq: variadic(['any', 'any'], 'any', ([first, ...others]) => others.some((other) => equals(first, other))),
  ne: fn(['any', 'any'], ([a, b]) => !equals(a, b)),
  lt: fn(['any', 'any'], ([a, b]) => isLess(a, b)),
  le: fn(['any', 'any'], ([a, b]) => isLess(a, b) || equals(a, b)),
  gt: fn(['any', 'any'], ([a, b]) => !(isLess(a, b) || equals(a, b))),
  ge: fn(['any', 'any'], ([a, b]) => !isLess(a, b)),
  len: fn(['any'], ([value]) => {
    if (value.kind === 'string') return int(byteLength(value.value));
    if (value.kind === 'list') return int(value.items.length);
    return value.kind === 'map' ? int(value.entries.size) : refuse(`\`len\` cannot measure ${describe(value)}`, value);
  }),
  call: variadic(['any'], 'any', ([value]) => refuse(`\`call\` needs a function, and gets a \`${typeOf(value)}\``)),
  html: escaper((text) => text.replace(/["'&<>\0]/g, (char) => HTML[char] ?? char)),
  js: escaper((text) =>
    text.replace(/[\\'"<>&=]|[^\p{L}\p{M}\p{N}\p{P}\p{S} \x7f]/gu, (char) =>
      `\\'"`.includes(char) ? `\\${char}` : `\\u${hex(char.codePointAt(0) ?? 0, 4).toUpperCase()}`,
    ),
  ),
  urlquery: escaper((text) => percentEncoded(text, /[^\w.~ -]/gu).replaceAll(' ', '+')),
  ...withUnknown('passes', {
    not: fn(['any'], ([value]) => (value.kind === 'unknown' ? value : !isTrue(value))),
    index: variadic(['any'], 'any', ([from, ...keys]) =>
      from.kind === 'nil' ? refuse('`index` cannot look into nothing', from) : keys.reduce(itemAt, from),
    ),
    print: variadic([], 'any', (args, { budget }) => sprint(args, budget)),
    println: variadic([], 'any', (args, { budget }) => sprint(args, budget, true)),
    printf: variadic(['string'], 'any', ([format, ...args], { budget }) => sprintf(format, args, budget)),
  }),
};
