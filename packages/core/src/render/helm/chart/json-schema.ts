/** Holds template values against a JSON Schema. What it cannot judge is named, and neither passes nor fails. */

import { code, listOf } from '../../../base/words.ts';
import type { Json } from '../../../source/tree.ts';
import type { Origin } from '../../types.ts';
import { matches } from '../functions/regex.ts';
import type { Budget } from '../template/failure.ts';
import { type Dict, type List, str, type Value } from '../template/value.ts';

type Schema = { readonly [keyword: string]: Json | undefined };
type Path = readonly (string | number)[];

export interface Breach {
  readonly path: Path;
  readonly origin: Origin | undefined;
  readonly problem: string;
}

export interface Verdict {
  readonly breaches: Breach[];
  readonly unchecked: Set<string>;
}

/** A value under judgement, and where the results go. */
interface Case extends Verdict {
  readonly value: Value;
  readonly path: Path;
  readonly depth: number;
}

const UNCHECKED = [
  'unevaluatedProperties',
  'unevaluatedItems',
  '$dynamicRef',
  '$recursiveRef',
  'minContains',
  'maxContains',
];
const TYPES = {
  nil: 'null',
  bool: 'boolean',
  int: 'number',
  float: 'number',
  string: 'string',
  list: 'array',
} as const;

const isSchema = (json: Json | undefined): json is Record<string, Json> =>
  typeof json === 'object' && json !== null && !Array.isArray(json);
const entriesOf = (json: Json | undefined): [string, Json][] => (isSchema(json) ? Object.entries(json) : []);
const itemsOf = (json: Json | undefined): readonly Json[] => (Array.isArray(json) ? json : []);
const typeOf = ({ kind }: Value): string => (kind in TYPES ? TYPES[kind as keyof typeof TYPES] : 'object');

function jsonOf(value: Value): Json {
  if (value.kind === 'list') return value.items.map(jsonOf);
  if (value.kind === 'map') return Object.fromEntries([...value.entries].map(([key, one]) => [key, jsonOf(one.value)]));
  return value.kind === 'int' ? Number(value.value) : 'value' in value ? value.value : null;
}

const canonical = (json: Json): string =>
  JSON.stringify(json, (_, one: Json) =>
    isSchema(one) ? Object.fromEntries(Object.entries(one).sort(([a], [b]) => (a < b ? -1 : 1))) : one,
  );

function breach({ breaches, path, value }: Case, problem: string, origin = value.origin): void {
  breaches.push({ path, origin, problem });
}

function checkSize(at: Case, size: number, least: Json | undefined, most: Json | undefined, unit: string): void {
  if (typeof least === 'number' && size < least) breach(at, `must be at least ${least}${unit}`);
  if (typeof most === 'number' && size > most) breach(at, `must be at most ${most}${unit}`);
}

function checkNumber(schema: Schema, at: Case, number: number): void {
  const { minimum, maximum, multipleOf, exclusiveMinimum: low, exclusiveMaximum: high } = schema;
  checkSize(at, number, minimum, maximum, '');
  const [above, below] = [low === true ? minimum : low, high === true ? maximum : high];
  if (typeof above === 'number' && number <= above) breach(at, `must be more than ${above}`);
  if (typeof below === 'number' && number >= below) breach(at, `must be less than ${below}`);
  if (typeof multipleOf !== 'number') return;
  if (!Number.isInteger(multipleOf)) at.unchecked.add('multipleOf');
  else if (number % multipleOf !== 0) breach(at, `must be a multiple of ${multipleOf}`);
}

class Validator {
  private readonly root: Json;
  private readonly budget: Budget;
  private readonly patterns = new Map<string, ReturnType<typeof str>>();
  /** Before 2019, `format` is binding, and a `$ref` hides the keywords beside it. */
  private readonly isOld: boolean;

  constructor(root: Json, budget: Budget) {
    this.root = root;
    this.budget = budget;
    this.isOld = isSchema(root) && /draft-0\d/.test(String(root.$schema));
  }

  check(schema: Json | undefined, outer: Case): void {
    this.budget.descend(outer.depth / 4);
    const at = { ...outer, depth: outer.depth + 1 };
    const { value } = at;
    if (schema === false) breach(at, 'is not allowed');
    if (!isSchema(schema) || value.kind === 'unknown') return;
    if (typeof schema.$ref === 'string') {
      const target = this.resolve(schema.$ref);
      if (target === undefined) at.unchecked.add(`$ref: ${schema.$ref}`);
      this.check(target, at);
      if (this.isOld) return;
    }
    for (const keyword of UNCHECKED) if (keyword in schema) at.unchecked.add(keyword);
    const types = [schema.type ?? []].flat().map(String);
    const isWhole = typeOf(value) === 'number' && Number.isInteger(jsonOf(value));
    if (types.length > 0 && !types.includes(typeOf(value)) && !(isWhole && types.includes('integer'))) {
      breach(at, `must have the type ${types.map(code).join(' or ')}, and has ${code(typeOf(value))}`);
      return;
    }
    for (const choices of [schema.enum, schema.const === undefined ? undefined : [schema.const]]) {
      if (!Array.isArray(choices)) continue;
      const texts = choices.map(canonical);
      this.budget.spend(texts.length);
      if (!texts.includes(canonical(jsonOf(value)))) breach(at, `must be ${texts.slice(0, 12).map(code).join(' or ')}`);
    }
    if (value.kind === 'int' || value.kind === 'float') checkNumber(schema, at, Number(value.value));
    if (value.kind === 'string') this.checkText(schema, at, value.value);
    if (value.kind === 'list') this.checkList(schema, at, value);
    if (value.kind === 'map') this.checkMap(schema, at, value);
    this.checkCombinations(schema, at);
  }

  private resolve(ref: string): Json | undefined {
    if (!/^#(?:\/|$)/.test(ref) || ref.includes('%')) return undefined;
    let found: Json | undefined = this.root;
    for (const step of ref.split('/').slice(1)) {
      const key = step.replaceAll('~1', '/').replaceAll('~0', '~');
      found = isSchema(found) ? (Object.hasOwn(found, key) ? found[key] : undefined) : itemsOf(found)[Number(key)];
    }
    return found;
  }

  /** Undefined where that depends on what is not checked. */
  private fits(schema: Json | undefined, at: Case): boolean | undefined {
    const trial: Case = { ...at, breaches: [], unchecked: new Set() };
    this.check(schema, trial);
    if (trial.breaches.length > 0) return false;
    for (const keyword of trial.unchecked) at.unchecked.add(keyword);
    return trial.unchecked.size === 0 || undefined;
  }

  private matches(pattern: string, text: string, { unchecked }: Case): boolean | undefined {
    const known = this.patterns.get(pattern) ?? str(pattern);
    this.patterns.set(pattern, known);
    const found = matches(known, text, this.budget);
    if (found === undefined) unchecked.add(`pattern: ${pattern}`);
    return found;
  }

  private checkText({ minLength, maxLength, pattern, format }: Schema, at: Case, text: string): void {
    this.budget.spendOnText(text.length);
    checkSize(at, [...text].length, minLength, maxLength, ' characters long');
    if (typeof pattern === 'string' && this.matches(pattern, text, at) === false)
      breach(at, `must match ${code(pattern)}`);
    if (this.isOld && typeof format === 'string') at.unchecked.add(`format: ${format}`);
  }

  private checkList(schema: Schema, at: Case, { items }: List): void {
    checkSize(at, items.length, schema.minItems, schema.maxItems, ' items long');
    const isTuple = Array.isArray(schema.items);
    const first = itemsOf(isTuple ? schema.items : this.isOld ? undefined : schema.prefixItems);
    const cases = items.map((value, index): Case => ({ ...at, value, path: [...at.path, index] }));
    for (const [index, item] of cases.entries())
      this.check(first[index] ?? (isTuple ? schema.additionalItems : schema.items), item);
    if (schema.uniqueItems === true && new Set(items.map(jsonOf).map(canonical)).size < items.length)
      breach(at, 'must not repeat an item');
    if (
      'contains' in schema &&
      schema.minContains !== 0 &&
      cases.every((item) => this.fits(schema.contains, item) === false)
    )
      breach(at, 'lacks an item that fits `contains`');
  }

  private checkMap(schema: Schema, at: Case, { entries }: Dict): void {
    checkSize(at, entries.size, schema.minProperties, schema.maxProperties, ' keys long');
    const need = (keys: Json | undefined): void => {
      const missing = itemsOf(keys).filter((key) => !entries.has(String(key)));
      if (missing.length > 0) breach(at, `must have ${listOf(missing.map(String).map(code))}`);
    };
    need(schema.required);
    const dependents = [
      schema.dependencies,
      ...(this.isOld ? [] : [schema.dependentRequired, schema.dependentSchemas]),
    ];
    for (const [key, dependent] of dependents.flatMap(entriesOf)) {
      if (entries.has(key) && Array.isArray(dependent)) need(dependent);
      else if (entries.has(key)) this.check(dependent, at);
    }
    const { properties, additionalProperties } = schema;
    for (const [key, { value, keyOrigin }] of entries) {
      const inner: Case = { ...at, value, path: [...at.path, key] };
      const own = entriesOf(schema.patternProperties).flatMap(([pattern, one]): Json[] => {
        const found = this.matches(pattern, key, at);
        return found === false ? [] : [found ? one : true];
      });
      if (isSchema(properties) && Object.hasOwn(properties, key)) own.push(properties[key] ?? true);
      if (own.length === 0 && additionalProperties === false) breach(inner, 'is not allowed', keyOrigin);
      else for (const one of own.length > 0 ? own : [additionalProperties]) this.check(one, inner);
      if ('propertyNames' in schema) this.check(schema.propertyNames, { ...inner, value: str(key, keyOrigin) });
    }
  }

  private checkCombinations(schema: Schema, at: Case): void {
    for (const one of itemsOf(schema.allOf)) this.check(one, at);
    for (const keyword of ['anyOf', 'oneOf']) {
      const results = itemsOf(schema[keyword]).map((one) => this.fits(one, at));
      if (results.length > 0 && results.every((fits) => fits === false))
        breach(at, `fits no choice of ${code(keyword)}`);
      if (keyword === 'oneOf' && results.filter(Boolean).length > 1) breach(at, 'fits more than one choice of `oneOf`');
    }
    if ('not' in schema && this.fits(schema.not, at)) breach(at, 'fits what `not` forbids');
    const holds = 'if' in schema ? this.fits(schema.if, at) : undefined;
    if (holds !== undefined) this.check(holds ? schema.then : schema.else, at);
  }
}

/** Throws a `Failure` at a limit. */
export function validate(schema: Json, value: Value, budget: Budget): Verdict {
  const verdict: Verdict = { breaches: [], unchecked: new Set() };
  new Validator(schema, budget).check(schema, { ...verdict, value, path: [], depth: 0 });
  return verdict;
}
