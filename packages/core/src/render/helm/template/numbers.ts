/** Floats as Go writes them. JavaScript's own methods round halves up and stop at 100 digits; Go does neither. */

/** The value is `0.digits` times ten to the power `point`. */
interface Decimal {
  readonly digits: string;
  readonly point: number;
}

function shortest(size: number): Decimal {
  const [mantissa = '', power] = size.toExponential().split('e');
  return { digits: mantissa.replace('.', ''), point: Number(power) + 1 };
}

function exact(size: number): Decimal {
  if (size === 0) return { digits: '0', point: 1 };
  let [scaled, doublings] = [size, 0];
  while (!Number.isInteger(scaled)) [scaled, doublings] = [scaled * 2, doublings + 1];
  const digits = String(BigInt(scaled) * 5n ** BigInt(doublings));
  return { digits, point: digits.length - doublings };
}

/** Keeps `count` digits, and rounds a half to even. */
function rounded({ digits, point }: Decimal, count: number): Decimal {
  if (count >= digits.length) return { digits, point };
  if (count < 0) return { digits: '', point: 0 };
  const [kept, rest] = [digits.slice(0, count), digits.slice(count)];
  const isUp = /^50*$/.test(rest) ? /[13579]$/.test(kept) : rest >= '5';
  if (!isUp) return { digits: kept, point };
  const next = String(BigInt(kept || 0) + 1n);
  return { digits: next, point: point + next.length - count };
}

function fixed({ digits, point }: Decimal, places: number): string {
  const whole = point > 0 ? digits.slice(0, point).padEnd(point, '0') : '0';
  const part = point < 0 ? '0'.repeat(-point) + digits : digits.slice(point);
  return places > 0 ? `${whole}.${part.padEnd(places, '0').slice(0, places)}` : whole;
}

function scientific({ digits, point }: Decimal, places: number): string {
  const power = String(Math.abs(point - 1)).padStart(2, '0');
  return `${fixed({ digits, point: 1 }, places)}e${point < 1 ? '-' : '+'}${power}`;
}

function formatSize(size: number, verb: string, precision: number | undefined): string {
  if (verb === 'e') return scientific(rounded(exact(size), (precision ?? 6) + 1), precision ?? 6);
  if (verb === 'f') {
    const decimal = exact(size);
    return fixed(rounded(decimal, decimal.point + (precision ?? 6)), precision ?? 6);
  }
  const found = precision === undefined ? shortest(size) : rounded(exact(size), precision || 1);
  const decimal = { digits: found.digits.replace(/(?<=.)0+$/, ''), point: found.point };
  const { length } = decimal.digits;
  const isLong = decimal.point < -3 || decimal.point > (precision === undefined ? 6 : precision || 1);
  return isLong ? scientific(decimal, length - 1) : fixed(decimal, length - decimal.point);
}

/** The verbs are `e`, `f` and `g`. By default it is `%v`, which turns to an exponent at a million. */
export function formatFloat(value: number, verb = 'g', precision?: number): string {
  if (Number.isNaN(value)) return 'NaN';
  if (!Number.isFinite(value)) return value > 0 ? '+Inf' : '-Inf';
  return (value < 0 || Object.is(value, -0) ? '-' : '') + formatSize(Math.abs(value), verb, precision);
}

/** All digits, and no exponent. */
export function plainFloat(value: number): string {
  const decimal = shortest(Math.abs(value));
  return (value < 0 ? '-' : '') + fixed(decimal, decimal.digits.length - decimal.point);
}
