/** Ways to arrange a report's sidecars and pods. They need no parser, so the studio runs them itself. */
import { byCodeUnit, groupBy } from '../../base/collections.ts';
import { byVersion, LIST_KEYS, SETTING_KEYS } from './configs/identity.ts';
import type { Origin, Sidecar } from './configs/types.ts';
import type { PodInjection } from './pods/types.ts';

/** The configs of one name, `latest` first and then the newest. Those with no name form the last family. */
export interface SidecarFamily {
  readonly name: string | null;
  readonly versions: readonly Sidecar[];
}

export function sidecarFamilies(sidecars: readonly Sidecar[]): SidecarFamily[] {
  return [...groupBy(sidecars, ({ name }) => name?.toLowerCase())]
    .sort(([a], [b]) => Number(a === undefined) - Number(b === undefined) || byCodeUnit(a ?? '', b ?? ''))
    .map(([, members]) => ({
      name: members[0]?.name ?? null,
      versions: members.sort((a, b) => byVersion(a.version ?? '', b.version ?? '')),
    }));
}

export type Provenance = 'inherited' | 'replaced' | 'added';

export function provenanceOf({ file }: Sidecar, { span, replaces }: Origin): Provenance {
  if (span.file !== file) return 'inherited';
  return replaces ? 'replaced' : 'added';
}

/** How many of a config's items and settings came about in each way. */
export function countProvenance(sidecar: Sidecar): Record<Provenance, number> {
  const counts = { inherited: 0, replaced: 0, added: 0 };
  const all = [...LIST_KEYS, ...SETTING_KEYS].flatMap((key) => sidecar.detail.origins?.[key] ?? []);
  for (const origin of all) counts[provenanceOf(sidecar, origin)]++;
  return counts;
}

export interface TreeRow {
  readonly sidecar: Sidecar;
  /** The row of its parent, or -1. */
  readonly parent: number;
  readonly depth: number;
  /** The row of its last child, or -1. */
  readonly lastChild: number;
}

/** Every config that is related to `member` by inheritance, each below its parent. A cycle is cut at one member. */
export function inheritanceTree(sidecars: readonly Sidecar[], member: Sidecar): TreeRow[] {
  const byId = new Map(sidecars.map((sidecar) => [sidecar.detail.id, sidecar]));
  const children = groupBy(sidecars, ({ detail }) => detail.inherits?.parent);
  const parentOf = ({ detail }: Sidecar): Sidecar | undefined => byId.get(detail.inherits?.parent ?? '');
  const climbed = new Set<Sidecar>();
  let root = member;
  for (let next = parentOf(root); next && !climbed.has(root); next = parentOf(root)) {
    climbed.add(root);
    root = next;
  }

  const rows: { -readonly [Key in keyof TreeRow]: TreeRow[Key] }[] = [];
  const waiting = [{ sidecar: root, parent: -1 }];
  for (let next = waiting.pop(); next; next = waiting.pop()) {
    const above = rows[next.parent];
    if (above) above.lastChild = rows.length;
    const parent = rows.push({ ...next, depth: above ? above.depth + 1 : 0, lastChild: -1 }) - 1;
    for (const sidecar of (children.get(next.sidecar.detail.id) ?? []).toReversed()) {
      if (sidecar.detail.id !== root.detail.id) waiting.push({ sidecar, parent });
    }
  }
  return rows;
}

/** The pods that ask for each config, by its ID. */
export const podsByConfig = (pods: readonly PodInjection[]): Map<string | null, PodInjection[]> =>
  groupBy(pods, ({ detail }) => detail.config);

/** The pod asks for a sidecar and starts without it. */
export const isMissed = ({ outcome, detail }: PodInjection): boolean =>
  outcome === 'not-found' || (outcome === 'ignored-namespace' && detail.request !== null);
