/** The model in words, for messages and hover help. */
import { code, listOf } from '../../../base/words.ts';
import { NEWEST, RELEASES } from '../table.ts';
import {
  type Choice,
  holds,
  lifetime,
  type ResolvedShape,
  resolveShape,
  type StringShape,
  type Target,
  type VersionRange,
} from './shape.ts';

export const listWords = (words: readonly string[], joiner: 'and' | 'or'): string =>
  listOf(words.map(code), joiner, 12);

export const choicesOf = (shape: StringShape, target: Target): Choice[] =>
  shape.choices?.filter((choice) => holds(choice, target)) ?? [];

/** Such as `integer` or `list of strings`. */
export function typeName(shape: ResolvedShape, target: Target): string {
  switch (shape.type) {
    case 'list': {
      const item = resolveShape(shape.item, target);
      return item.type === 'string' || item.type === 'integer' ? `list of ${item.type}s` : 'list';
    }
    case 'object':
      return 'map';
    case 'kubernetes':
      return `Kubernetes ${shape.name}`;
    default:
      return shape.type;
  }
}

/** Which releases have something, as a sentence; empty if all do. */
export function availability(range: VersionRange): string {
  const { first, last } = lifetime(range);
  const since = first && first !== RELEASES[0] ? `New in Strimzi ${first.id}.` : '';
  const dropped = range.api === 'beta' && !range.until ? 'API version `v1` drops it, so ' : '';
  const until = last && last !== NEWEST ? `${dropped}Strimzi ${last.id} is the last release to have it.` : '';
  return `${since} ${until}`.trim();
}
