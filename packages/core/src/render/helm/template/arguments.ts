/** Calls a function as Go does: arguments are checked against its types, and never converted. */

import { code, plural } from '../../../base/words.ts';
import type { Origin } from '../../types.ts';
import { refuse } from './failure.ts';
import type { Call, Func, Param, Result } from './func.ts';
import { originOf } from './text.ts';
import { ANY_MAP, bool, dict, float, int, list, placeholderFor, str, typeOf, unknownIn, type Value } from './value.ts';

const WANTED: Readonly<Record<Param, string>> = {
  any: 'any value',
  string: 'a string',
  int: 'an `int`',
  float: 'a `float64`',
  bool: 'a boolean',
  map: 'a map',
};

export const describe = (value: Value): string =>
  value.kind === 'nil'
    ? 'nothing'
    : value.kind === 'map' && value.type === ANY_MAP
      ? 'a map'
      : value.kind === 'list'
        ? 'a list'
        : `a value of type ${code(typeOf(value))}`;

export function checkCount(name: string, { params, rest }: Func, count: number): void {
  if (count === params.length || (rest && count > params.length)) return;
  refuse(`${code(name)} takes ${rest ? 'at least ' : ''}${plural(params.length, 'argument')}, and gets ${count}`);
}

/** A number that is written in the template takes the type that is wanted. */
export function asParam(name: string, param: Param, value: Value, isConstant: boolean): Value {
  if (param === 'any' || value.kind === 'unknown') return value;
  if (value.kind === param) {
    if (
      value.kind === 'int'
        ? value.type === 'int'
        : value.kind !== 'map' || value.type === ANY_MAP || value.type === 'common.Values'
    )
      return value;
  }
  if (param === 'map' && value.kind === 'nil' && !value.boxed) return { ...dict(), isNil: true };
  if (isConstant && param === 'float' && value.kind === 'int') return float(Number(value.value), value.origin);
  if (isConstant && param === 'int' && value.kind === 'float' && Number.isInteger(value.value)) {
    return int(value.value, 'int', value.origin);
  }
  const isNumber = value.kind === 'int' || value.kind === 'float';
  const converter =
    param === 'int' && isNumber ? 'int' : param === 'string' && (isNumber || value.kind === 'bool') ? 'toString' : '';
  const remedy = converter && `. Pass it through ${code(converter)} first`;
  return refuse(`${code(name)} needs ${WANTED[param]}, and gets ${describe(value)}${remedy}`, value);
}

/** The origins that a result is computed from. */
export function inputsOf(args: readonly Value[]): (Origin | undefined)[] {
  const inputs: (Origin | undefined)[] = [];
  for (const arg of args) {
    if (arg.kind === 'list' && !arg.origin) for (const item of arg.items) inputs.push(originOf(item));
    else if (arg.kind === 'string' && arg.segments) for (const { origin } of arg.segments) inputs.push(origin);
    else inputs.push(arg.origin);
  }
  return inputs;
}

function toValue(result: Result, last: Value | undefined, call: Call): Value {
  if (typeof result === 'string') {
    return last?.kind === 'string' && last.value === result ? last : str(result, call.origin());
  }
  if (typeof result === 'boolean') return bool(result, call.origin());
  if (typeof result === 'bigint') return int(result, 'int64', call.origin());
  if (typeof result === 'number') return float(result, call.origin());
  if (Array.isArray(result)) {
    const origin = call.origin();
    return list(
      result.map((item) => str(item, origin)),
      '[]string',
      origin,
    );
  }
  const isScalar = result.kind === 'int' || result.kind === 'float' || (result.kind === 'string' && !result.segments);
  return isScalar && !result.origin ? { ...result, origin: call.origin() } : result;
}

/** What a call gives without being made, if an unknown argument keeps it from being made. */
function unknownResult(func: Func, args: Value[], call: Call): Value | undefined {
  for (const [at, arg] of args.entries()) {
    const name = unknownIn(arg);
    if (name === undefined) continue;
    const param = func.params[at] ?? func.rest;
    if (func.unknown === 'passes' && (param === 'any' || param === 'string')) {
      if (param === 'string' && arg.kind === 'unknown') args[at] = str(placeholderFor(name), arg.origin);
    } else if (func.unknown === 'text' && arg.kind === 'string') return str(placeholderFor(name), call.origin());
    else return { kind: 'unknown', name, origin: call.origin() };
  }
  return undefined;
}

function sizeOf(value: Value): number {
  if (value.kind === 'string') return value.value.length / 20 + (value.segments?.length ?? 0) / 4;
  return 0;
}

export function invoke(func: Func, args: Value[], call: Call): Value {
  let steps = 1;
  for (const arg of args) steps += sizeOf(arg);
  call.budget.spend(steps);
  const result = unknownResult(func, args, call) ?? toValue(func.run(args, call), args.at(-1), call);
  if (result.kind === 'string') call.budget.spendOnText(result.value.length);
  else if (result.kind === 'list' && !args.includes(result)) call.budget.spend(result.items.length / 4);
  return result;
}
