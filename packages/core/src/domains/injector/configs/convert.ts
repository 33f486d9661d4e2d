import type { Scalar } from '../../../source/tree.ts';

/** The fewest digits that give the same 32-bit float, laid out as Go's `%g` does it. */
function floatText(value: number): string {
  const single = Math.fround(value);
  if (!Number.isFinite(single)) return single > 0 ? '+Inf' : '-Inf';
  if (single === 0) return Object.is(single, -0) ? '-0' : '0';
  let decimals = 0;
  while (Math.fround(Number(single.toExponential(decimals))) !== single) decimals++;
  const shortest = single.toExponential(decimals);
  const exponent = Number(shortest.slice(shortest.indexOf('e') + 1));
  return exponent < -4 || exponent >= 6 ? shortest.replace(/(?<=e[-+])\d$/, '0$&') : String(Number(shortest));
}

/** Worked out from the text, since a 64-bit integer does not fit a number. */
function integerText(written: string): string {
  const digits = written.replace(/^[-+]|_/g, '');
  const size = BigInt(/^0\d/.test(digits) ? `0o${digits}` : digits);
  return String(written.startsWith('-') ? -size : size);
}

/** The string that the injector makes of a scalar in a string field. */
export function convertToText({ value, text, float }: Scalar): string {
  if (typeof value !== 'number') return String(value);
  return float ? floatText(value) : integerText(text);
}
