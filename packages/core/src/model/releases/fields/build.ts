/** Shorthand for writing the model. A field is `name: [shape, description, traits]`. */
import type { Choice, Constraint, FieldSpec, ListShape, ObjectShape, SettledShape, Shape, Traits } from './shape.ts';

type Entry = readonly [shape: Shape, doc: string, traits?: Traits];
export type Entries = Readonly<Record<string, Entry>>;

export const TEXT: SettledShape = { type: 'string' };
export const FLAG: SettledShape = { type: 'boolean' };
export const INTEGER: SettledShape = { type: 'integer' };
export const QUANTITY: SettledShape = { type: 'quantity' };
export const ANY: SettledShape = { type: 'any' };

export const REQUIRED: Traits = { required: {} };
/** Dropped by API version `v1`. */
export const BETA: Traits = { api: 'beta' };

export const atLeast = (min: number): SettledShape => ({ type: 'integer', min });
export const listOf = (item: Shape): ListShape => ({ type: 'list', item });
export const mapOf = (value: Shape): SettledShape => ({ type: 'map', value });
export const kubernetes = (name: string): SettledShape => ({ type: 'kubernetes', name });
export const matching = (regex: RegExp, expects: string): SettledShape => ({
  type: 'string',
  pattern: { regex, expects },
});
export const changed = (since: string, before: SettledShape, after: SettledShape): Shape => ({
  type: 'changed',
  since,
  before,
  after,
});

/** Deprecated in `since`, and dropped by API version `v1`. */
export const retired = (since: string, advice: string): Traits => ({ api: 'beta', deprecated: { since, advice } });

export function oneOf(...choices: readonly (string | Choice)[]): SettledShape {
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
export const FREE_MAP: SettledShape = mapOf(ANY);
/** The early CRDs took any value in these maps. */
export const TEXT_MAP: Shape = changed('0.40', FREE_MAP, mapOf(TEXT));
export const SIZE: SettledShape = matching(
  /^([0-9.]+)([eEinumkKMGTP]*[-+]?[0-9]*)$/,
  'a size such as `100Mi` or `2Gi`',
);
