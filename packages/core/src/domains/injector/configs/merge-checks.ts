/** Ways in which a child does not do what its author meant. */

import { code, listOf } from '../../../base/words.ts';
import type { Finding } from '../../../model/problem.ts';
import { suggestion } from '../../../model/rule.ts';
import { combine, remove, setEntries, setValue } from '../../../source/edit.ts';
import type { Config, Item } from './config.ts';
import { memberOf } from './decode.ts';
import { baseNameOf, HOST_FLAGS, NOUNS } from './identity.ts';
import type { Merged } from './merge.ts';
import { childHostFlag, lostItem, partialReplacement } from './rules.ts';
import type { ListKey, Origin } from './types.ts';

export function checkHostFlags(config: Config, { root, resolved }: Merged): Finding[] {
  return HOST_FLAGS.flatMap((key) => {
    const field = memberOf(config.root, key);
    if (field.bool === undefined || field.bool === resolved[key]) return [];
    const top = code(baseNameOf(root.file));
    const message = `${code(`${key}: ${field.bool}`)} has no effect, since only the root of the chain, ${top}, decides it. Set it there, or write this config without \`inherits\`.`;
    const move = combine(remove(field), setValue(memberOf(root.root, key), field.bool));
    const fixes = [
      suggestion(`Move it to ${top}, for every config that inherits that`, move),
      suggestion(`Remove ${code(key)}`, remove(field)),
    ];
    return childHostFlag.at(field, message, { fixes });
  });
}

const MOUNT_ADVICE = 'Give each mount a volume of its own, or write them all in the root of the chain.';

export function repeatedInChild(key: ListKey, earlier: Item): Finding {
  const wayOut = key === 'volumeMounts' ? MOUNT_ADVICE : 'Keep one of them.';
  const message = `This ${NOUNS[key]} is lost: a config that inherits keeps only its last ${NOUNS[key]} named ${code(earlier.name)}. ${wayOut}`;
  const fix = key === 'volumeMounts' ? undefined : suggestion('Remove this one', remove(earlier.field));
  return lostItem.at(earlier.field, message, { fixes: [fix] });
}

/** Characters of an inherited item that a fix copies. Each child has its own copy. */
const LONGEST_COPY = 5_000;

/** `replaced` holds the inherited items that `item` takes the place of, and `origin` is that of the first. */
export function checkReplacement(
  key: ListKey,
  item: Item,
  replaced: readonly object[],
  origin: Origin | undefined,
): Finding | undefined {
  const name = memberOf(item.field, 'name');
  if (key === 'volumeMounts' && replaced.length > 1) {
    const message = `This mount replaces all ${replaced.length} inherited mounts of ${code(item.name)}, so their paths are lost. ${MOUNT_ADVICE}`;
    return lostItem.at(name, message);
  }
  if (key !== 'containers' && key !== 'initContainers') return undefined;
  // A field that is written as null is dropped on purpose.
  const forgotten = Object.entries(replaced[0] ?? {}).filter(([own]) => !memberOf(item.field, own).node);
  if (forgotten.length === 0) return undefined;
  const message = `The ${NOUNS[key]} ${code(item.name)} replaces the inherited one whole, so it loses ${listOf(forgotten.map(([own]) => code(own)))}. Copy what it still needs.`;
  const small = origin && origin.span.end - origin.span.start <= LONGEST_COPY;
  const fix = small
    ? suggestion('Copy the lost fields', setEntries(item.field, Object.fromEntries(forgotten)))
    : undefined;
  return partialReplacement.at(name, message, { fixes: [fix] });
}
