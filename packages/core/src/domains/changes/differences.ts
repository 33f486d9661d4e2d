/** The fields in which two normalized resources differ, and each in words. */
import { byCodeUnit } from '../../base/collections.ts';
import { canonical, isRecord, valueAt } from '../../base/json.ts';
import { code, codeApart, listOf } from '../../base/words.ts';
import { parseQuantity } from '../../model/releases/fields/quantity.ts';
import { isHolder, isItemStep } from './normalize.ts';

export interface Difference {
  readonly path: readonly string[];
  /** The path with `[]` for each item of a list, such as `spec.kafka.listeners[].port`. */
  readonly field: string;
  /** Undefined where the field is not set. */
  readonly before: unknown;
  readonly after: unknown;
}

export const pathText = (path: readonly string[]): string =>
  path.map((step, at) => (at === 0 || isItemStep(step) ? step : `.${step}`)).join('');

export const fieldOf = (path: readonly string[]): string =>
  pathText(path.map((step) => (isItemStep(step) ? '[]' : step)));

const QUANTITY = /(?:\.(?:requests|limits)\..+|\.size|[sS]izeLimit)$/;

export function isSame({ field, before, after }: Difference): boolean {
  if (canonical(before) === canonical(after)) return true;
  const amount = QUANTITY.test(field) && !field.includes('.config.') ? parseQuantity(String(before)) : undefined;
  return amount !== undefined && amount === parseQuantity(String(after));
}

/** Another `type` makes these another thing altogether, so their other fields are not compared one by one. */
const TYPED = /\.(?:storage|storage\.volumes\[\]|authentication|authorization|logging|metricsConfig)$/;

/** One of these that comes or goes as a whole is one difference, if a sentence can quote it. */
const BLOCK = /\.(?:jvmOptions|-XX|resources|quotas|\w+Probe)$/;
const MAX_BLOCK = 120;

function walk(before: unknown, after: unknown, path: readonly string[], found: Difference[]): void {
  if (before === after) return;
  const field = fieldOf(path);
  const isOpen = (side: unknown): boolean =>
    isRecord(side) || (side === undefined && (isHolder(path.at(-1) ?? '') || field.endsWith('.brokers[]')));
  const isReplaced = TYPED.test(field) && valueAt(before, 'type') !== valueAt(after, 'type');
  const isBrief =
    (before === undefined || after === undefined) && BLOCK.test(field) && textOf(before ?? after).length <= MAX_BLOCK;
  if (isOpen(before) && isOpen(after) && !isReplaced && !isBrief) {
    for (const key of new Set([...Object.keys(before ?? {}), ...Object.keys(after ?? {})]))
      walk(valueAt(before, key), valueAt(after, key), [...path, key], found);
  } else if (!isSame({ path, field, before, after })) found.push({ path, field, before, after });
}

export function differencesOf(before: unknown, after: unknown): Difference[] {
  const found: Difference[] = [];
  walk(before, after, [], found);
  return found;
}

/** A value on one line, much as YAML's flow style has it. */
export function textOf(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map(textOf).join(', ')}]`;
  if (!isRecord(value)) return String(value);
  // A long value is cut, so what says most comes first.
  const rank = (key: string): number => (key === 'type' ? 0 : typeof value[key] === 'object' ? 2 : 1);
  const keys = Object.keys(value).sort((a, b) => rank(a) - rank(b) || byCodeUnit(a, b));
  if (keys.length > 0 && keys.every(isItemStep)) return textOf(keys.map((key) => value[key]));
  return `{${keys.map((key) => `${key}: ${textOf(value[key])}`).join(', ')}}`;
}

const missingFrom = (items: unknown, others: unknown): unknown[] => {
  const known = new Set([others ?? []].flat().map(canonical));
  return [items ?? []].flat().filter((item) => !known.has(canonical(item)));
};

/** The items that a list gains, and those that it loses. */
export const gainedIn = ({ before, after }: Difference): unknown[] => missingFrom(after, before);
export const lostIn = ({ before, after }: Difference): unknown[] => missingFrom(before, after);

/** An item with no name that is too long to quote would be cut before the field that differs. */
function editsOfOneItem(difference: Difference): Difference[] {
  const [[lost, ...moreLost], [gained, ...moreGained]] = [lostIn(difference), gainedIn(difference)];
  const isOne = isRecord(lost) && isRecord(gained) && moreLost.length + moreGained.length === 0;
  return isOne && Math.max(textOf(lost).length, textOf(gained).length) > MAX_BLOCK ? differencesOf(lost, gained) : [];
}

/** Such as "`spec.partitions` changes from `12` to `3`". */
export function describeDifference(difference: Difference): string {
  const { path, before, after } = difference;
  const name = code(pathText(path));
  if (before === undefined) return `${name} is set to ${code(textOf(after))}`;
  if (after === undefined) return `${name} is removed (was ${code(textOf(before))})`;
  if (Array.isArray(before) && Array.isArray(after)) {
    const edits = editsOfOneItem(difference);
    if (edits.length > 0) return `${name} has an item in which ${listOf(edits.map(describeDifference))}`;
    const steps = Object.entries({ gains: gainedIn(difference), loses: lostIn(difference) })
      .filter(([, items]) => items.length > 0)
      .map(([verb, items]) => `${verb} ${listOf(items.map((item) => code(textOf(item))))}`);
    if (steps.length > 0) return `${name} ${steps.join(', and ')}`;
  }
  // `80` and `"80"` read the same without their quotes.
  const show = textOf(before) === textOf(after) ? canonical : textOf;
  return `${name} changes ${codeApart(show(before), show(after))}`;
}
