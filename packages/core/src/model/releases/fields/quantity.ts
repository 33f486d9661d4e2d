/** What the CRDs accept as the string form of a Kubernetes quantity. */
export const QUANTITY_PATTERN =
  /^(\+|-)?(([0-9]+(\.[0-9]*)?)|(\.[0-9]+))(([KMGTPE]i)|[numkMGTPE]|([eE](\+|-)?(([0-9]+(\.[0-9]*)?)|(\.[0-9]+))))?$/;

const POWERS_OF_TEN: Readonly<Record<string, number>> = { n: -9, u: -6, m: -3, k: 3, M: 6, G: 9, T: 12, P: 15, E: 18 };

/** The amount that a quantity stands for. Equal amounts give equal numbers, as `1100m` and `1.1` do. */
export function parseQuantity(text: string): number | undefined {
  const [, digits, unit = ''] = /^([+-]?[\d.]{1,40})(.{0,8})$/.exec(text.trim()) ?? [];
  if (digits === undefined || !QUANTITY_PATTERN.test(digits + unit)) return undefined;
  if (unit.endsWith('i')) return Number(digits) * 1024 ** ('KMGTPE'.indexOf(unit.charAt(0)) + 1);
  const power = POWERS_OF_TEN[unit];
  const amount = Number(power === undefined ? digits + unit : `${digits}e${power}`);
  return Number.isNaN(amount) ? undefined : amount;
}
