/** The vocabulary of the field model: what a value may be, and in which releases. */

import { type StrimziKind, servedVersions } from '../kinds.ts';
import { RELEASES, type Release } from '../table.ts';

/** A release, and one API version that it serves, without the group. */
export interface Target {
  readonly release: Release;
  readonly version: string;
}

/** The releases and API versions that have something. An empty range is all of them. */
export interface VersionRange {
  readonly since?: string;
  /** The last release that has it. */
  readonly until?: string;
  /** `beta`: only in the API versions before `v1`. `v1`: only in that one. */
  readonly api?: 'beta' | 'v1';
}

export interface Deprecation {
  readonly since: string;
  /** What happens to it now, or what takes its place. A sentence. */
  readonly advice: string;
}

export interface Choice extends VersionRange {
  readonly value: string;
  readonly doc?: string;
  readonly deprecated?: Deprecation;
}

export interface Pattern {
  readonly regex: RegExp;
  /** Completes "It must be …". */
  readonly expects: string;
}

export interface Traits extends VersionRange {
  readonly required?: VersionRange;
  readonly deprecated?: Deprecation;
  /** The values of the nearest enclosing `type` for which it has a meaning. The CRDs do not enforce this. */
  readonly types?: readonly string[];
}

export interface FieldSpec extends Traits {
  readonly name: string;
  readonly shape: Shape;
  readonly doc: string;
}

/** A rule between the fields of one object. `one-of` is a CRD's `oneOf`; each of the others is one CEL rule. */
export type Constraint = VersionRange &
  (
    | { readonly rule: 'one-of'; readonly keys: readonly [string, string] }
    | { readonly rule: 'together'; readonly keys: readonly [string, string]; readonly type: string }
    | { readonly rule: 'less-than'; readonly keys: readonly [string, string]; readonly type: string }
    | { readonly rule: 'only-for'; readonly keys: readonly string[]; readonly type: string }
    | { readonly rule: 'needs'; readonly keys: readonly [string]; readonly type: string; readonly byDefault?: true }
    | { readonly rule: 'not-type'; readonly keys: readonly ['type']; readonly type: string }
  );

export interface ObjectShape {
  readonly type: 'object';
  /** What a message calls it, such as `a listener`. */
  readonly noun: string;
  readonly fields: ReadonlyMap<string, FieldSpec>;
  /** The fields that some release requires. */
  readonly needed: readonly FieldSpec[];
  readonly constraints: readonly Constraint[];
}

export interface StringShape {
  readonly type: 'string';
  readonly choices?: readonly Choice[];
  readonly pattern?: Pattern;
}

export interface NumberShape {
  readonly type: 'integer' | 'number';
  readonly min?: number;
  readonly max?: number;
}

export interface ListShape {
  readonly type: 'list';
  readonly item: Shape;
  readonly minItems?: number;
}

export type ResolvedShape =
  | ObjectShape
  | StringShape
  | NumberShape
  | ListShape
  | { readonly type: 'boolean' }
  /** A Kubernetes quantity: an integer, or a string such as `500m`. */
  | { readonly type: 'quantity' }
  /** A map with keys of the author's choosing. */
  | { readonly type: 'map'; readonly value: Shape }
  /** One of Kubernetes' own types. The model stops here: it must be a map, and its content is not checked. */
  | { readonly type: 'kubernetes'; readonly name: string }
  | { readonly type: 'any' };

export type Shape =
  | ResolvedShape
  | { readonly type: 'changed'; readonly since: string; readonly before: ResolvedShape; readonly after: ResolvedShape };

const ORDER = new Map(RELEASES.map((release) => [release.id, release.order]));

function orderOf(id: string): number {
  const order = ORDER.get(id);
  if (order === undefined) throw new Error(`The field model names a release, ${id}, that the table lacks`);
  return order;
}

export function holds(range: VersionRange, { release, version }: Target): boolean {
  if (range.api && (range.api === 'v1') !== (version === 'v1')) return false;
  if (range.since && release.order < orderOf(range.since)) return false;
  return !range.until || release.order <= orderOf(range.until);
}

export function resolveShape(shape: Shape, target: Target): ResolvedShape {
  if (shape.type !== 'changed') return shape;
  return holds(shape, target) ? shape.after : shape.before;
}

export const isRequired = (spec: FieldSpec, target: Target): boolean =>
  spec.required !== undefined && holds(spec, target) && holds(spec.required, target);

export function deprecationOf(subject: FieldSpec | Choice, target: Target): Deprecation | undefined {
  const { deprecated } = subject;
  return deprecated && holds(deprecated, target) ? deprecated : undefined;
}

/** Every release and API version at which a kind is served, oldest release first. */
const targetsOf = (kind: StrimziKind): Target[] =>
  RELEASES.flatMap((release) => servedVersions(release, kind).map((version) => ({ release, version })));

/** The first and the last release that have something, at any API version. */
export function lifetime(range: VersionRange): { first: Release | undefined; last: Release | undefined } {
  const having = targetsOf('Kafka').filter((target) => holds(range, target));
  return { first: having[0]?.release, last: having.at(-1)?.release };
}
