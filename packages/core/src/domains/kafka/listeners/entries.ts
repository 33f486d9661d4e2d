import { appendItems, combine, type Edits, setEntries } from '../../../source/edit.ts';
import type { Json } from '../../../source/tree.ts';
import type { ListenerSpec } from './spec.ts';

export type EntryValues = ReadonlyMap<number, Readonly<Record<string, Json>>>;

/** Sets fields in each broker's first entry of `brokers[]`, and appends entries for brokers that have none. */
export function writeEntries(spec: ListenerSpec, values: EntryValues): Edits {
  const changed: Edits[] = [];
  const added: Json[] = [];
  for (const [broker, fields] of values) {
    const entry = spec.entries.get(broker)?.[0];
    if (entry) changed.push(setEntries(entry, fields));
    else added.push({ broker, ...fields });
  }
  return combine(...changed, added.length > 0 ? appendItems(spec.configuration.get('brokers'), added) : []);
}
