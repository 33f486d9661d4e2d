import type { VersionRange } from '../../model/releases/fields/shape.ts';
import { combine, type Edits, remove, renameKey, setValue, wrapInList } from '../../source/edit.ts';
import type { Field } from '../../source/field.ts';

/** The field that took the place of a dropped one, and the edits that carry its value over. */
export interface Successor extends VersionRange {
  readonly key: string;
  readonly edits: Edits;
}

/** Where both are written the newer one counts, as in Strimzi's own conversion. */
function carry(field: Field, key: string, convert: Edits): Edits {
  const successor = field.parent?.get(key);
  if (!successor?.node) return combine(renameKey(field, key), convert);
  const empty = !successor.exists || (successor.isList && successor.items.length === 0);
  return empty ? combine(remove(successor), renameKey(field, key), convert) : remove(field);
}

export function successorOf(field: Field): Successor | undefined {
  if (field.name === 'operation') return { key: 'operations', edits: carry(field, 'operations', wrapInList(field)) };
  if (field.name !== 'reconciliationIntervalSeconds') return undefined;
  const key = 'reconciliationIntervalMs';
  const milliseconds = field.int === undefined ? undefined : setValue(field, field.int * 1000);
  return { key, since: '0.42', edits: carry(field, key, milliseconds) };
}
