/**
 * What one client may do in one state of the files and not in another. ACLs cut the endless set of names into a few
 * regions, one for each pattern, and all names of a region fare alike. So one name from each tells all.
 */
import { byCodeUnit, groupBy } from '../../base/collections.ts';
import { memoize } from '../../base/memo.ts';
import type { Span } from '../../source/span.ts';
import type { Authorizer, Client, Ruling } from './authorizer.ts';
import { type AclOperation, CLUSTER_NAME, OPERATIONS_ON, RESOURCE_TYPES, type ResourceType } from './operations.ts';
import { EVERY_NAME, PatternIndex, patternKey, rangeCovered, sampleOf } from './patterns.ts';
import type { Acl, NamePattern } from './types.ts';

export interface Side {
  readonly authorizer: Authorizer;
  /** Null where it does not exist on this side. */
  readonly client: Client | null;
}

type Addresses = Pick<Ruling, 'elsewhere' | 'hosts'>;

export interface Difference extends Addresses {
  readonly kind: 'gained' | 'lost';
  readonly resource: ResourceType;
  readonly pattern: NamePattern;
  /** Narrower patterns for which it does not hold. */
  readonly except: readonly NamePattern[];
  readonly operations: readonly AclOperation[];
  /** What decided it on each side. */
  readonly before: Span | null;
  readonly after: Span | null;
}

const NOWHERE: Ruling = { elsewhere: false, hosts: [], cause: 'no-acl', span: null };

/** The addresses on which `a` allows and `b` does not. */
function beyond(a: Addresses, b: Addresses): Addresses | undefined {
  const elsewhere = a.elsewhere && !b.elsewhere;
  const allows = (ruling: Addresses, hosts: ReadonlySet<string>, host: string) => ruling.elsewhere !== hosts.has(host);
  const [ofA, ofB] = [new Set(a.hosts), new Set(b.hosts)];
  const hosts = [...new Set([...ofA, ...ofB])]
    .filter((host) => (allows(a, ofA, host) && !allows(b, ofB, host)) !== elsewhere)
    .sort();
  return elsewhere || hosts.length > 0 ? { elsewhere, hosts } : undefined;
}

interface Shift extends Addresses, Pick<Difference, 'kind' | 'before' | 'after'> {
  readonly operation: AclOperation;
  /** All but the operation. */
  readonly group: string;
}

interface Region extends NamePattern {
  /** By operation and group. */
  readonly shifts: ReadonlyMap<string, Shift>;
}

function regionOf(sides: readonly Side[], resource: ResourceType, { name, prefix }: NamePattern): Region {
  const shifts = new Map<string, Shift>();
  const sample = sampleOf({ name, prefix });
  for (const operation of OPERATIONS_ON[resource]) {
    const [was = NOWHERE, now = NOWHERE] = sides.map(({ authorizer, client }) =>
      client ? authorizer.rule(client, operation, resource, sample) : NOWHERE,
    );
    if (was.elsewhere === now.elsewhere && was.hosts.length + now.hosts.length === 0) continue;
    for (const kind of ['gained', 'lost'] as const) {
      const addresses = kind === 'gained' ? beyond(now, was) : beyond(was, now);
      const group = JSON.stringify([kind, addresses]);
      if (addresses)
        shifts.set(operation + group, { ...addresses, kind, operation, group, before: was.span, after: now.span });
    }
  }
  return { name, prefix, shifts };
}

const byName = (a: NamePattern, b: NamePattern): number => byCodeUnit(a.name, b.name) || +a.prefix - +b.prefix;

const distinct = (patterns: readonly NamePattern[]): NamePattern[] =>
  [...new Map(patterns.map((pattern) => [patternKey(pattern), pattern])).values()].sort(byName);

const sortedByType = memoize((acls: readonly Acl[]) => groupBy(acls.toSorted(byName), ({ resource }) => resource));

/** The client's own patterns, and those of others that close a part of them. `wide` looks at all names. */
function patternsOf(sides: readonly Side[], resource: ResourceType, wide: boolean): NamePattern[] {
  const acls = sides.flatMap(({ client }) => client?.detail.acls ?? []).filter((acl) => acl.resource === resource);
  if (resource === 'cluster') return wide || acls.length > 0 ? [{ name: CLUSTER_NAME, prefix: false }] : [];
  const own = distinct(wide ? [EVERY_NAME, ...acls] : acls);
  const others = sides.flatMap(({ authorizer }) => {
    const closing = sortedByType(authorizer.closingAcls).get(resource) ?? [];
    return own.flatMap((pattern) => closing.slice(...rangeCovered(closing, pattern)));
  });
  return others.length > 0 ? distinct([...own, ...others]) : own;
}

function differencesOn(sides: readonly Side[], resource: ResourceType, wide: boolean): Difference[] {
  const regions = patternsOf(sides, resource, wide).map((pattern) => regionOf(sides, resource, pattern));
  if (regions.every(({ shifts }) => shifts.size === 0)) return [];
  const index = new PatternIndex(regions);
  const parents = new Map(regions.map((one) => [one, index.matching(sampleOf(one)).find((other) => other !== one)]));
  const children = groupBy(regions, (region) => parents.get(region));
  const exceptionsTo = (region: Region, key: string): Region[] =>
    (children.get(region) ?? []).flatMap((child) => (child.shifts.has(key) ? exceptionsTo(child, key) : child));

  return regions.flatMap((region) => {
    // What holds for a wider pattern as well is said there.
    const own = [...region.shifts]
      .filter(([key]) => !parents.get(region)?.shifts.has(key))
      .map(([key, shift]) => ({ ...shift, except: exceptionsTo(region, key) }));
    const groups = groupBy(own, ({ group, except }) => group + JSON.stringify(except.map(patternKey)));
    return [...groups.values()].flatMap((shifts) =>
      shifts.slice(0, 1).map(({ kind, elsewhere, hosts, before, after, except }) => ({
        kind,
        resource,
        pattern: { name: region.name, prefix: region.prefix },
        except: except.map(({ name, prefix }) => ({ name, prefix })),
        operations: shifts.map(({ operation }) => operation),
        elsewhere,
        hosts,
        before,
        after,
      })),
    );
  });
}

/** Without `wide`, only on the names that the client's own ACLs cover. */
export const differencesBetween = (before: Side, after: Side, wide = false): Difference[] =>
  RESOURCE_TYPES.flatMap((resource) => differencesOn([before, after], resource, wide));
