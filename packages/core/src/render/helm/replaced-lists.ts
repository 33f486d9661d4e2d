/** Lists in values files that are written as if Helm merged them with the defaults. */

import { code, listOf } from '../../base/words.ts';
import type { Finding } from '../../model/problem.ts';
import { suggestion } from '../../model/rule.ts';
import { appendItems, combine, setEntries } from '../../source/edit.ts';
import type { Field } from '../../source/field.ts';
import { listReplaced } from './rules.ts';
import type { Dict } from './template/value.ts';

const MAX_NAMED = 6;

const nameOf = (item: Field): string | undefined => item.get('name').text;

/**
 * Replacing a list is most often meant. The sign that it is not is an item that names a default item, and leaves out
 * more of its keys than it gives.
 */
function replaced(list: Field, old: Field, path: string): Finding[] {
  const defaults = new Map(old.items.map((item) => [nameOf(item), item]));
  if (defaults.has(undefined)) return [];
  const partial = list.items.flatMap((item) => {
    const before = defaults.get(nameOf(item));
    const lost = before?.fields.filter(({ name, exists }) => exists && !item.get(name).node) ?? [];
    const isSubset = item.fields.every(({ name }) => before?.get(name).node);
    return before && isSubset && lost.length > item.fields.length - 1 ? [{ item, lost }] : [];
  });
  if (partial.length === 0) return [];
  const kept = new Set(list.items.map(nameOf));
  const dropped = old.items.filter((item) => !kept.has(nameOf(item)));
  const losses = [
    ...partial.map(({ item, lost }) => `${listOf(lost.map(({ name }) => code(name)))} of ${code(nameOf(item) ?? '')}`),
    ...dropped.map((item) => `the item ${code(nameOf(item) ?? '')}`),
  ];
  const restored = partial.map(({ item, lost }) =>
    setEntries(item, Object.fromEntries(lost.map(({ name, json }) => [name, json ?? null]))),
  );
  const added =
    dropped.length > 0
      ? [
          appendItems(
            list,
            dropped.map(({ json }) => json ?? null),
          ),
        ]
      : [];
  const message = `This list replaces ${code(path)} of ${code(old.doc.file)} whole, so it loses ${losses.slice(0, MAX_NAMED).join('; ')}. Write out all that should stay.`;
  const fixes = [suggestion('Copy the rest of the default list', combine(...restored, ...added))];
  return [listReplaced.at(list, message, { span: list.keySpan, about: path, fixes })];
}

/** `values` are the merged ones, before any template has run. */
export function replacedLists(given: Dict, values: Dict, prefix = ''): Finding[] {
  return [...given.entries].flatMap(([key, { value }]) => {
    const merged = values.entries.get(key)?.value;
    if (value.kind === 'map' && merged?.kind === 'map') return replacedLists(value, merged, `${prefix}${key}.`);
    const [list, old] = [merged?.origin?.field, merged?.origin?.overrode?.field];
    return list?.isList && old?.isList ? replaced(list, old, prefix + key) : [];
  });
}
