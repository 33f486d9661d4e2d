import { type Budget, refuse } from '../template/failure.ts';
import { show } from '../template/format.ts';
import { type Call, type Func, type Funcs, fn, variadic } from '../template/func.ts';
import { fitsInt64, parseDecimal, parseInteger } from '../template/literals.ts';
import { plainFloat } from '../template/numbers.ts';
import { originOf } from '../template/text.ts';
import { float, type Int, int, list, type Value } from '../template/value.ts';

const LEAST = -(2n ** 63n);

/** What cannot be read as a number is 0. A string may have a prefix for its base, so `010` is 8. */
export function toInt(value: Value): bigint {
  if (value.kind === 'int') return value.value;
  if (value.kind === 'bool') return BigInt(value.value);
  if (value.kind === 'float') return Math.abs(value.value) < 2 ** 63 ? BigInt(Math.trunc(value.value)) : LEAST;
  const parsed = value.kind === 'string' ? parseInteger(value.value.replace(/\.0+$/, '')) : undefined;
  return parsed !== undefined && fitsInt64(parsed) ? parsed : 0n;
}

function toFloat(value: Value): number {
  if (value.kind === 'string') return parseDecimal(value.value) ?? 0;
  return 'value' in value ? Number(value.value) : 0;
}

/** A conversion that keeps the digits keeps the origin, so that an edit can still be made there. */
const originIfSame = (value: Value, result: bigint | number): Value['origin'] =>
  'value' in value && String(value.value) === String(result) ? originOf(value) : undefined;

const toIntType = (type: Int['type']): Func =>
  fn(['any'], ([value]) => int(toInt(value), type, originIfSame(value, toInt(value))));

function inBase(text: string, digits: RegExp, prefix: string): bigint | undefined {
  if (!digits.test(text) || text.length > 200) return undefined;
  return (text.startsWith('-') ? -1n : 1n) * BigInt(prefix + text.replace(/^[-+]/, ''));
}

/** Sprig's float arithmetic is decimal, so 0.1 and 0.2 make 0.3. This is `units` over ten to the power `places`. */
type Decimal = readonly [units: bigint, places: number];

const QUOTIENT_PLACES = 16;
const scaled = ([units, places]: Decimal, to: number): bigint => units * 10n ** BigInt(to - places);

function toDecimal(value: Value): Decimal {
  if (!Number.isFinite(toFloat(value))) refuse('arithmetic gets a number that is not finite');
  const [whole, part = ''] = plainFloat(toFloat(value)).split('.');
  return [BigInt(whole + part), part.length];
}

const sum = (a: Decimal, b: Decimal): Decimal => [scaled(a, a[1] + b[1]) + scaled(b, a[1] + b[1]), a[1] + b[1]];
const divisor = (value: bigint): bigint => value || refuse('this divides by zero');

function quotient([a, aPlaces]: Decimal, [b, bPlaces]: Decimal): Decimal {
  const doubled = (2n * scaled([a, 0], bPlaces + QUOTIENT_PLACES)) / divisor(scaled([b, 0], aPlaces));
  return [(doubled + (doubled < 0 ? -1n : 1n)) / 2n, QUOTIENT_PLACES];
}

function calculate(args: readonly Value[], step: (a: Decimal, b: Decimal) => Decimal, budget: Budget): number {
  const [units, places] = args.map(toDecimal).reduce((a, b) => {
    budget.spend(a[1] + b[1]);
    return step(a, b);
  });
  return Number(`${units}e-${places}`);
}

const decimals = (step: (a: Decimal, b: Decimal) => Decimal): Func =>
  variadic(['any'], 'any', (args, { budget }) => calculate(args, step, budget));

const integers = (step: (a: bigint, b: bigint) => bigint): Func =>
  variadic(['any'], 'any', (args) => args.map(toInt).reduce((a, b) => BigInt.asIntN(64, step(a, b))));

function steps(start: bigint, stop: bigint, step: bigint, budget: Budget): bigint[] {
  const distance = step < 0 ? start - stop : stop - start;
  if (step === 0n || distance <= 0) return [];
  const length = Number((distance - 1n) / (step < 0 ? -step : step)) + 1;
  budget.spend(length);
  return Array.from({ length }, (_, at) => start + BigInt(at) * step);
}

function until(start: bigint, stop: bigint, step: bigint, call: Call): Value {
  const origin = call.origin();
  return list(
    steps(start, stop, step, call.budget).map((value) => int(value, 'int', origin)),
    '[]int',
    origin,
  );
}

const max = integers((a, b) => (b - a > 0 ? b : a));

export const MATHS: Funcs = {
  int: toIntType('int'),
  int64: toIntType('int64'),
  float64: fn(['any'], ([value]) => float(toFloat(value), originIfSame(value, toFloat(value)))),
  atoi: fn(['string'], ([text]) => {
    const value = inBase(text.value, /^[-+]?\d+$/, '') ?? 0n;
    return int(fitsInt64(value) ? value : value < 0 ? LEAST : -LEAST - 1n, 'int', originIfSame(text, value));
  }),
  toDecimal: fn(['any'], ([value], { budget }) => {
    const parsed = inBase(show(value, budget).value, /^[-+]?[0-7]+$/, '0o') ?? 0n;
    return fitsInt64(parsed) ? parsed : 0n;
  }),
  add: variadic([], 'any', (args) => args.reduce((total, arg) => total + toInt(arg), 0n)),
  add1: fn(['any'], ([value]) => toInt(value) + 1n),
  sub: fn(['any', 'any'], ([a, b]) => toInt(a) - toInt(b)),
  mul: integers((a, b) => a * b),
  div: fn(['any', 'any'], ([a, b]) => toInt(a) / divisor(toInt(b))),
  mod: fn(['any', 'any'], ([a, b]) => toInt(a) % divisor(toInt(b))),
  max,
  biggest: max,
  min: integers((a, b) => (b - a < 0 ? b : a)),
  addf: variadic([], 'any', (args, { budget }) => calculate([float(0), ...args], sum, budget)),
  add1f: fn(['any'], ([value], { budget }) => calculate([value, float(1)], sum, budget)),
  subf: decimals((a, [units, places]) => sum(a, [-units, places])),
  mulf: decimals((a, b) => [a[0] * b[0], a[1] + b[1]]),
  divf: decimals(quotient),
  maxf: variadic(['any'], 'any', (args) => args.map(toFloat).reduce((a, b) => Math.max(a, b))),
  minf: variadic(['any'], 'any', (args) => args.map(toFloat).reduce((a, b) => Math.min(a, b))),
  ceil: fn(['any'], ([value]) => Math.ceil(toFloat(value))),
  floor: fn(['any'], ([value]) => Math.floor(toFloat(value))),
  round: variadic(['any', 'int'], 'float', ([value, places, threshold]) => {
    const scale = Number(`1e${places.value}`);
    const shifted = toFloat(value) * scale;
    return (shifted % 1 >= (threshold?.value ?? 0.5) ? Math.ceil(shifted) : Math.floor(shifted)) / scale;
  }),
  until: fn(['int'], ([{ value }], call) => until(0n, value, value < 0 ? -1n : 1n, call)),
  untilStep: fn(['int', 'int', 'int'], ([start, stop, step], call) => until(start.value, stop.value, step.value, call)),
  seq: variadic([], 'int', (args, { budget }) => {
    const [first, second] = args.map(({ value }) => value);
    const end = args.at(-1)?.value;
    if (first === undefined || end === undefined || args.length > 3) return '';
    const start = args.length === 1 ? 1n : first;
    const direction = end < start ? -1n : 1n;
    return steps(start, end + direction, args.length === 3 ? (second ?? 0n) : direction, budget).join(' ');
  }),
};
