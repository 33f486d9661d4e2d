import { addTo, groupBy } from '../base/collections.ts';
import { LIMITS } from '../base/limits.ts';
import { memoize } from '../base/memo.ts';
import { folderOf } from '../base/paths.ts';
import type { Resource } from './resources.ts';

/** A file, then each folder above it, up to the top. */
export function scopesOf({ doc }: Resource): string[] {
  const scopes = [doc.file];
  for (let scope = doc.file; scope !== ''; scopes.push(scope)) scope = folderOf(scope);
  return scopes;
}

const countsByScope = memoize((kafkas: readonly Resource[]): ReadonlyMap<string, number> => {
  const counts = new Map<string, number>();
  for (const scope of kafkas.flatMap(scopesOf)) counts.set(scope, (counts.get(scope) ?? 0) + 1);
  return counts;
});

const NONE: readonly Resource[] = [];

/**
 * Which pools and users belong to which Kafka. A repository often holds one cluster name several times, as examples
 * or environments, so among namesakes a member goes to those nearest to it: in its file, else its folder, and so on.
 */
export class Membership {
  private readonly byId: Map<string, Resource[]>;
  private readonly byName: Map<string, Resource[]>;
  /** For each group of namesakes, the last Kafka under each file or folder. */
  private readonly scopes = new Map<readonly Resource[], Map<string, Resource>>();
  private readonly pools = new Map<string, Resource[]>();
  /** Kafkas that get no pools, since namesakes share too many. */
  readonly crowded = new Set<Resource>();

  constructor(kafkas: readonly Resource[], pools: readonly Resource[]) {
    // A fragment has no name of its own, so it takes only what no whole Kafka does.
    const whole = groupBy(
      kafkas.filter((kafka) => !kafka.fragment),
      (kafka) => kafka.id,
    );
    const fragments = groupBy(
      kafkas.filter((kafka) => kafka.fragment),
      (kafka) => kafka.id,
    );
    this.byId = fragments.size > 0 ? new Map([...fragments, ...whole]) : whole;
    this.byName = groupBy(kafkas, (kafka) => kafka.name);
    for (const pool of pools) {
      const id = pool.clusterId ?? '';
      const namesakes = this.byId.get(id);
      if (namesakes)
        addTo(this.pools, namesakes.length === 1 ? id : `${id}\n${this.nearest(namesakes, pool)?.[0]}`, pool);
    }
    let room: number = LIMITS.poolUses;
    for (const kafka of kafkas.length * pools.length > room ? kafkas : []) {
      const count = this.poolGroupsOf(kafka).reduce((sum, group) => sum + group.length, 0);
      if (count > room) this.crowded.add(kafka);
      else room -= count;
    }
  }

  private nearest(namesakes: readonly Resource[], member: Resource): [string, Resource] | undefined {
    let under = this.scopes.get(namesakes);
    if (!under) {
      under = new Map(namesakes.flatMap((kafka) => scopesOf(kafka).map((scope) => [scope, kafka] as const)));
      this.scopes.set(namesakes, under);
    }
    for (const scope of scopesOf(member)) {
      const kafka = under.get(scope);
      if (kafka) return [scope, kafka];
    }
    return undefined;
  }

  /** The nearest of `candidates` to a member; among equals the last, as when they are applied in order. */
  pick(candidates: readonly Resource[] | undefined, member: Resource): Resource | undefined {
    return candidates && candidates.length > 1 ? this.nearest(candidates, member)?.[1] : candidates?.[0];
  }

  /** The Kafkas of one name, in any namespace. */
  named(name: string | undefined): readonly Resource[] {
    return (name === undefined ? undefined : this.byName.get(name)) ?? NONE;
  }

  /** The Kafka that a pool's or user's label names, in its own namespace. */
  kafkaOf(member: Resource): Resource | undefined {
    return member.clusterId === undefined ? undefined : this.pick(this.byId.get(member.clusterId), member);
  }

  hasNamesake(kafka: Resource): boolean {
    return (this.byId.get(kafka.id)?.length ?? 0) > 1;
  }

  /** A namesake of the Kafka is just as near to the member. */
  isContested(kafka: Resource, member: Resource): boolean {
    const namesakes = this.byId.get(kafka.id) ?? NONE;
    if (namesakes.length < 2) return false;
    const counts = countsByScope(namesakes);
    return counts.get(scopesOf(member).find((scope) => counts.has(scope)) ?? '') !== 1;
  }

  private poolGroupsOf(kafka: Resource): (readonly Resource[])[] {
    const own = this.pools.get(kafka.id);
    if (own || !this.hasNamesake(kafka)) return [own ?? NONE];
    return scopesOf(kafka)
      .reverse()
      .map((scope) => this.pools.get(`${kafka.id}\n${scope}`) ?? NONE);
  }

  /** In file order, the nearest last. Two may share a name. */
  poolsOf(kafka: Resource): readonly Resource[] {
    const groups = this.crowded.has(kafka) ? [] : this.poolGroupsOf(kafka);
    return groups.length > 1 ? groups.flat() : (groups[0] ?? NONE);
  }
}
