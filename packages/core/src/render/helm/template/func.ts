import type { Origin } from '../../types.ts';
import type { Budget } from './failure.ts';
import type { Bool, Dict, Float, Int, Str, Value } from './value.ts';

interface ParamTypes {
  any: Value;
  string: Str;
  int: Int;
  float: Float;
  bool: Bool;
  map: Dict;
}

export type Param = keyof ParamTypes;

type Args<Params extends readonly Param[]> = { -readonly [At in keyof Params]: ParamTypes[Params[At]] };

/** What a function may use of the template that calls it. */
export interface Call {
  readonly budget: Budget;
  /** The origin of something that is computed from the arguments. */
  origin(): Origin;
  include(name: string, dot: Value): Value;
  tpl(text: Str, dot: Value): Value;
}

/** A bigint is an `int64`, and a number a `float64`. What has no origin is computed from the arguments. */
export type Result = Value | string | boolean | bigint | number | string[];

export interface Func {
  readonly params: readonly Param[];
  readonly rest?: Param;
  /**
   * What an unknown argument does. `passes`: it moves through as it is. `text`: the result is unknown text that is not
   * empty. By default nothing is known of the result.
   */
  readonly unknown?: 'passes' | 'text';
  readonly run: (args: readonly Value[], call: Call) => Result;
}

export type Funcs = Readonly<Record<string, Func>>;

// The evaluator checks each argument against `params` before the call, which is what makes these two casts hold.

export const fn = <const Params extends readonly Param[]>(
  params: Params,
  run: (args: Args<Params>, call: Call) => Result,
): Func => ({ params, run: run as unknown as Func['run'] });

export const variadic = <const Params extends readonly Param[], Rest extends Param>(
  params: Params,
  rest: Rest,
  run: (args: [...Args<Params>, ...ParamTypes[Rest][]], call: Call) => Result,
): Func => ({ params, rest, run: run as unknown as Func['run'] });

export const onText = (change: (text: string) => Result): Func => fn(['string'], ([text]) => change(text.value));

/** Marks what an unknown argument does to each of some functions. */
export const withUnknown = (unknown: 'passes' | 'text', funcs: Funcs): Funcs =>
  Object.fromEntries(Object.entries(funcs).map(([name, func]) => [name, { ...func, unknown }]));
