/**
 * A label or an annotation that kustomize adds at several places of a resource is one value in its memory. So whatever
 * later overwrites it at one place, such as a patch of `metadata.labels`, changes the selector and the template too.
 */
import { byCodeUnit } from '../../base/collections.ts';
import { type MapValue, overriding, type ScalarValue, type Value, withItems, withValues } from './values.ts';

function withScalars(value: Value, change: (one: ScalarValue) => Value): Value {
  if (value.kind === 'scalar') return change(value);
  const inner = (child: Value): Value => withScalars(child, change);
  return value.kind === 'map' ? withValues(value, inner) : withItems(value, inner);
}

/** In the order in which a merge patch writes them. */
function sharedIn(value: Value, found: ScalarValue[] = []): ScalarValue[] {
  if (value.kind === 'list') for (const item of value.items) sharedIn(item, found);
  else if (value.kind === 'map') {
    for (const [, child] of [...value.entries].sort(([a], [b]) => byCodeUnit(a, b))) sharedIn(child, found);
  } else if (value.cell) found.push(value);
  return found;
}

const holdsShared = (value: Value): boolean =>
  value.kind === 'scalar'
    ? value.cell !== undefined
    : (value.kind === 'list' ? value.items : [...value.entries.values()]).some(holdsShared);

/** `after`, with what was written into a shared value since `before` at all of its places. */
export function spreadWrites(before: MapValue, after: MapValue): MapValue {
  if (before === after || !holdsShared(before)) return after;
  const old = new Set(sharedIn(before));
  const written = new Map(sharedIn(after).flatMap((one) => (old.has(one) ? [] : [[one.cell, one] as const])));
  return withScalars(after, (one) => {
    const last = written.get(one.cell);
    return last && last.text !== one.text ? overriding(last, one) : one;
  }) as MapValue;
}

/** A copy, whose values stand by themselves. */
export const unshared = (value: Value): Value =>
  withScalars(value, (one) => (one.cell ? { ...one, cell: undefined } : one));
