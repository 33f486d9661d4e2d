/** The order in which kustomize prints resources, and applies field specs. */
import { byCodeUnit } from '../../base/collections.ts';
import type { Field } from '../../source/field.ts';
import { refuse } from './build.ts';
import { FIRST_KINDS, LAST_KINDS } from './kinds.ts';
import type { Gvk, Resource } from './resource.ts';
import { get, textOf } from './settings.ts';

type Compare = (a: Gvk, b: Gvk) => number;

const sortName = ({ group, version, kind }: Gvk): string => `${group || '~G'}_${version || '~V'}_${kind || '~K'}`;

function kindOrder(first: readonly string[], last: readonly string[]): Compare {
  const ranks = new Map([
    ...first.map((kind, at) => [kind, at - first.length] as const),
    ...last.map((kind, at) => [kind, at + 1] as const),
  ]);
  return (a, b) => (ranks.get(a.kind) ?? 0) - (ranks.get(b.kind) ?? 0) || byCodeUnit(sortName(a), sortName(b));
}

export const byKind = kindOrder(FIRST_KINDS, LAST_KINDS);

export function sorted(resources: readonly Resource[], options: Field | undefined): readonly Resource[] {
  let compare = byKind;
  if (options?.exists) {
    const [order, legacy] = [textOf(options, 'order'), get(options, 'legacySortOptions')];
    if (order === 'fifo' && !legacy.exists) return resources;
    if (order !== 'legacy') {
      refuse(options, '`order` must be `legacy`, or `fifo` with no `legacySortOptions`, so kustomize stops.');
    }
    const kinds = (key: string): string[] => get(legacy, key).items.map((item) => textOf(item));
    if (legacy.exists) compare = kindOrder(kinds('orderFirst'), kinds('orderLast'));
  }
  return resources.toSorted(({ id: a }, { id: b }) => {
    // Kubernetes' own Namespace goes before a custom kind of that name.
    const turned = a.kind === 'Namespace' && b.kind === 'Namespace' && (a.group === '' || b.group === '');
    return (
      (turned ? compare(b, a) : compare(a, b)) ||
      byCodeUnit(`${a.namespace || '~X'}|${a.name}`, `${b.namespace || '~X'}|${b.name}`)
    );
  });
}
