import { describe } from '../template/arguments.ts';
import { isTrue } from '../template/builtins.ts';
import { paid, refuse, undecided } from '../template/failure.ts';
import { type Funcs, fn, variadic, withUnknown } from '../template/func.ts';
import { type List, list, NIL, typeOf, type Value } from '../template/value.ts';
import { deepEqual } from './logic.ts';
import { toInt } from './maths.ts';

function itemsOf(value: Value): readonly Value[] {
  if (value.kind === 'unknown') undecided(value.name);
  return value.kind === 'list' ? value.items : refuse(`this needs a list, and gets ${describe(value)}`, value);
}

const NIL_LIST: List = { ...list([]), isNil: true };

const build = variadic([], 'any', (args) => list(args));
const append = fn(['any', 'any'], ([items, item]) => list([...itemsOf(items), item]));

export const LISTS: Funcs = {
  ...withUnknown('passes', {
    list: build,
    tuple: build,
    append,
    push: append,
    prepend: fn(['any', 'any'], ([items, item]) => list([item, ...itemsOf(items)])),
  }),
  first: fn(['any'], ([items]) => itemsOf(items)[0] ?? NIL),
  last: fn(['any'], ([items]) => itemsOf(items).at(-1) ?? NIL),
  rest: fn(['any'], ([items]) => (itemsOf(items).length > 0 ? list(itemsOf(items).slice(1)) : NIL_LIST)),
  initial: fn(['any'], ([items]) => (itemsOf(items).length > 0 ? list(itemsOf(items).slice(0, -1)) : NIL_LIST)),
  reverse: fn(['any'], ([items]) => list(itemsOf(items).toReversed())),
  compact: fn(['any'], ([items], { budget }) => list(paid(itemsOf(items), budget).filter(isTrue))),
  concat: variadic([], 'any', (args, { budget }) => {
    const items = args.flatMap((arg) => paid(itemsOf(arg), budget));
    return items.length > 0 ? list(items) : NIL_LIST;
  }),
  uniq: fn(['any'], ([items], { budget }) => {
    const kept: Value[] = [];
    for (const item of itemsOf(items)) if (!kept.some((one) => deepEqual(one, item, budget))) kept.push(item);
    return list(kept);
  }),
  without: variadic(['any'], 'any', ([items, ...unwanted], { budget }) =>
    list(itemsOf(items).filter((item) => !unwanted.some((one) => deepEqual(one, item, budget)))),
  ),
  has: fn(
    ['any', 'any'],
    ([wanted, items], { budget }) =>
      items.kind !== 'nil' && itemsOf(items).some((item) => deepEqual(item, wanted, budget)),
  ),
  slice: variadic(['any'], 'any', ([whole, from, to]) => {
    const items = itemsOf(whole);
    if (items.length === 0) return NIL;
    const [start, end] = [from ? Number(toInt(from)) : 0, to ? Number(toInt(to)) : items.length];
    if (start < 0 || end < start || end > items.length)
      refuse(`\`slice\` cannot cut ${start} to ${end} out of ${items.length} items`);
    return list(items.slice(start, end), typeOf(whole));
  }),
  chunk: fn(['int', 'any'], ([{ value }, whole], { budget }) => {
    const [size, items] = [Number(value), paid(itemsOf(whole), budget)];
    if (size < 1) refuse('`chunk` needs a size of 1 or more');
    const chunks = Array.from({ length: Math.ceil(items.length / size) }, (_, at) =>
      list(items.slice(at * size, (at + 1) * size)),
    );
    return list(chunks, '[][]interface {}');
  }),
};
