import { canonical, isRecord } from '../../base/json.ts';
import { pairItems } from './pair.ts';

/** One difference between two pod specs, or two resolved sidecars. */
export interface SpecDifference {
  /** Such as `containers[logger].image`. */
  path: string;
  before: string | null;
  after: string | null;
  /** A named item is gone, such as a container, a volume or a variable. */
  lost: boolean;
}

const nameOf = (item: unknown): string | undefined => {
  const name = isRecord(item) ? (item.name ?? item.ip ?? item.containerPort) : undefined;
  return typeof name === 'string' || typeof name === 'number' ? String(name) : undefined;
};

const isNamedList = (value: unknown): value is unknown[] =>
  Array.isArray(value) && value.every((item) => nameOf(item) !== undefined);

const isAbsent = (value: unknown): boolean =>
  value === undefined || value === null || value === '' || (Array.isArray(value) && value.length === 0);

const textOf = (value: unknown): string | null => {
  if (isAbsent(value)) return null;
  return typeof value === 'string' ? value : canonical(value);
};

/** A list item in brief. Its name is in the path already. */
function briefOf(item: unknown): string {
  const { name: _name, ...rest } = isRecord(item) ? item : { name: null };
  return textOf(rest.image ?? rest.value ?? rest.mountPath) ?? canonical(rest);
}

/** The order of a list of objects, such as tolerations, means nothing. That of `args` does. */
const contentOf = (value: unknown): string =>
  Array.isArray(value) && value.every(isRecord) ? value.map(canonical).sort().join() : canonical(value);

function compareLists(before: unknown[], after: unknown[], path: string, found: SpecDifference[]): void {
  const { both, removed, added } = pairItems(
    before,
    after,
    (item) => nameOf(item) ?? '',
    (item) => item,
  );
  const pathOf = (item: unknown): string => `${path}[${nameOf(item)}]`;
  for (const item of removed) found.push({ path: pathOf(item), before: briefOf(item), after: null, lost: true });
  for (const item of added) found.push({ path: pathOf(item), before: null, after: briefOf(item), lost: false });
  for (const [was, now] of both) walk(was, now, pathOf(now), found);
  if (path !== 'initContainers') return;
  // Init containers run one after another.
  const kept = new Set(both.flat());
  const orderOf = (items: unknown[]): string =>
    items
      .filter((item) => kept.has(item))
      .map(nameOf)
      .join(', ');
  const [was, now] = [orderOf(before), orderOf(after)];
  if (was !== now) found.push({ path: 'initContainers (order)', before: was, after: now, lost: false });
}

function walk(before: unknown, after: unknown, path: string, found: SpecDifference[]): void {
  if (before === after || (isAbsent(before) && isAbsent(after))) return;
  if (isRecord(before) && isRecord(after)) {
    const own = (record: Record<string, unknown>, key: string): unknown =>
      Object.hasOwn(record, key) ? record[key] : undefined;
    for (const key of new Set([...Object.keys(before), ...Object.keys(after)]))
      walk(own(before, key), own(after, key), path === '' ? key : `${path}.${key}`, found);
    return;
  }
  const [was, now] = [before ?? [], after ?? []];
  if (isNamedList(was) && isNamedList(now)) compareLists(was, now, path, found);
  else if (contentOf(before) !== contentOf(after)) {
    // `80` and `"80"` read the same without their quotes.
    const show = textOf(before) === textOf(after) ? canonical : textOf;
    found.push({ path, before: show(before), after: show(after), lost: false });
  }
}

/** Lists of named items are matched by name, wherever they are. */
export function compareSpecs(before: object, after: object): SpecDifference[] {
  const found: SpecDifference[] = [];
  walk(before, after, '', found);
  return found;
}
