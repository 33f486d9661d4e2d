/** Shorthand for writing the model. A field is `name: [shape, description, traits]`. */
import type { Choice, Constraint, FieldSpec, ListShape, ObjectShape, ResolvedShape, Shape, Traits } from './shape.ts';

type Entry = readonly [shape: Shape, doc: string, traits?: Traits];
export type Entries = Readonly<Record<string, Entry>>;

export const TEXT: ResolvedShape = { type: 'string' };
export const FLAG: ResolvedShape = { type: 'boolean' };
export const INTEGER: ResolvedShape = { type: 'integer' };
export const QUANTITY: ResolvedShape = { type: 'quantity' };
export const ANY: ResolvedShape = { type: 'any' };

export const REQUIRED: Traits = { required: {} };
/** Dropped by API version `v1`. */
export const BETA: Traits = { api: 'beta' };

export const atLeast = (min: number): ResolvedShape => ({ type: 'integer', min });
export const listOf = (item: Shape): ListShape => ({ type: 'list', item });
export const mapOf = (value: Shape): ResolvedShape => ({ type: 'map', value });
export const kubernetes = (name: string): ResolvedShape => ({ type: 'kubernetes', name });
export const matching = (regex: RegExp, expects: string): ResolvedShape => ({
  type: 'string',
  pattern: { regex, expects },
});
export const changed = (since: string, before: ResolvedShape, after: ResolvedShape): Shape => ({
  type: 'changed',
  since,
  before,
  after,
});

/** Deprecated in `since`, and dropped by API version `v1`. */
export const retired = (since: string, advice: string): Traits => ({ api: 'beta', deprecated: { since, advice } });

export function oneOf(...choices: readonly (string | Choice)[]): ResolvedShape {
  return { type: 'string', choices: choices.map((value) => (typeof value === 'string' ? { value } : value)) };
}

export function object(noun: string, entries: Entries, constraints: readonly Constraint[] = []): ObjectShape {
  const specs = Object.entries(entries).map(([name, [shape, doc, traits]]): FieldSpec => {
    return { name, shape, doc, ...traits };
  });
  const fields = new Map(specs.map((spec) => [spec.name, spec]));
  return { type: 'object', noun, fields, needed: specs.filter((spec) => spec.required), constraints };
}

/** Gives each entry these traits, under its own. */
export function all(traits: Traits, entries: Entries): Entries {
  const pairs = Object.entries(entries).map(([name, [shape, doc, own]]) => [name, [shape, doc, { ...traits, ...own }]]);
  return Object.fromEntries(pairs);
}

export const TEXTS: ListShape = listOf(TEXT);
export const FREE_MAP: ResolvedShape = mapOf(ANY);
/** The early CRDs took any value in these maps. */
export const TEXT_MAP: Shape = changed('0.40', FREE_MAP, mapOf(TEXT));
export const SIZE: ResolvedShape = matching(
  /^([0-9.]+)([eEinumkKMGTP]*[-+]?[0-9]*)$/,
  'a size such as `100Mi` or `2Gi`',
);
