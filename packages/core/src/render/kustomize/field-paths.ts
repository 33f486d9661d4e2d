/** The dotted paths of replacements, such as `spec.containers.[name=app].env.*.value`. */
import { code } from '../../base/words.ts';
import type { Field } from '../../source/field.ts';
import { renderQuoted } from '../../source/render.ts';
import { refuse } from './build.ts';
import { splitPath } from './field-specs.ts';
import { compilePattern, type Test } from './selectors.ts';
import {
  causedBy,
  emptyMap,
  isNull,
  itemsOf,
  listOfValues,
  scalar,
  textAt,
  type Value,
  valueAt,
  withEntry,
} from './values.ts';

/** Brackets hold either a condition on list items or a key with dots in it. */
export function stepsOf(field: Field): string[] {
  const parts = splitPath(field.text || 'metadata.name', '.', field);
  const steps: string[] = [];
  for (let at = 0; at < parts.length; at++) {
    const from = at;
    if (parts[at]?.startsWith('[')) while (at < parts.length - 1 && !parts[at]?.endsWith(']')) at++;
    const step = parts.slice(from, at + 1).join('.');
    steps.push(at > from && !step.includes('=') ? step.replace(/^\[+|\]+$/g, '') : step);
  }
  return steps;
}

const isIndex = (step: string): boolean => /^\d+$/.test(step);
const isCondition = (step: string): boolean => step.startsWith('[') && step.endsWith(']');

function conditionOf(step: string, where: Field): { key: string; wanted: string } {
  const equals = step.indexOf('=');
  if (equals < 0)
    refuse(where, `${code(step)} is not \`[key=value]\`, so kustomize stops. Drop the brackets for a key.`);
  return { key: step.slice(1, equals), wanted: step.slice(equals + 1, -1) };
}

/** The one value of a source. Here a condition is compared exactly, and `-` is the last item. */
export function lookUp(root: Value, where: Field): Value | undefined {
  let value: Value | undefined = root;
  for (const step of stepsOf(where).flatMap((one) => one.trim() || [])) {
    if (isCondition(step)) {
      const { key, wanted } = conditionOf(step, where);
      value = itemsOf(value).find((item) => (key ? textAt(item, key) : textAt(item)) === wanted);
    } else if (isIndex(step) || step === '-') value = itemsOf(value).at(step === '-' ? -1 : Number(step));
    else value = valueAt(value, step);
  }
  return value;
}

export interface Visit {
  readonly where: Field;
  readonly steps: readonly string[];
  /** The kind of value to make where the path ends at nothing. */
  readonly create: Value['kind'] | undefined;
  readonly change: (value: Value) => Value;
  /** For a path that goes on into a string. */
  readonly enter: (text: Value, rest: readonly string[]) => Value;
}

/** Changes every value that the path of a target reaches. Here a condition is a pattern, found anywhere in the value. */
export function updateAll(root: Value, { where, steps, create, change, enter }: Visit): Value {
  const origin = causedBy(where);
  const patterns = new Map<string, Test<string>>();

  function fresh(at: number): Value {
    const step = steps[at];
    const kind = step === undefined ? create : isIndex(step) || isCondition(step) ? 'list' : 'map';
    if (kind === 'scalar') return scalar('', 'none', origin);
    return kind === 'list' ? listOfValues([], { origin }) : emptyMap(origin);
  }

  function inList(items: readonly Value[], at: number): Value[] {
    const step = steps[at] ?? '';
    if (step === '*') return items.map((item) => visit(item, at + 1));
    if (isIndex(step)) {
      const all = create && Number(step) === items.length ? [...items, fresh(at + 1)] : items;
      if (Number(step) >= all.length)
        refuse(where, `The list has no item ${step}, so kustomize stops. They count from 0.`);
      return all.map((item, index) => (index === Number(step) ? visit(item, at + 1) : item));
    }
    const { key, wanted } = conditionOf(step, where);
    const pattern = patterns.get(wanted) ?? compilePattern(wanted, where);
    patterns.set(wanted, pattern);
    const matches = (item: Value): boolean => {
      const value = key ? valueAt(item, key) : item;
      return value?.kind === 'scalar' && pattern(value.quoted ? renderQuoted(value.text, 'double') : value.text);
    };
    const named = scalar(wanted, 'none', origin);
    const added = create && !items.some(matches) ? [key ? withEntry(emptyMap(origin), key, named) : named] : [];
    return [...items, ...added].map((item) => (matches(item) ? visit(item, key ? at + 1 : steps.length) : item));
  }

  function visit(value: Value, at: number): Value {
    const step = steps[at];
    if (step === undefined) return change(value);
    if (isNull(value)) return value;
    if (value.kind === 'scalar') return enter(value, steps.slice(at));
    const wantsList = step === '*' || isIndex(step) || isCondition(step);
    if (wantsList !== (value.kind === 'list')) {
      refuse(where, `${code(step)} does not fit the ${value.kind} that this path reaches, so kustomize stops.`);
    }
    if (value.kind === 'list') return listOfValues(inList(value.items, at), value);
    const child = value.entries.get(step) ?? (create && fresh(at + 1));
    return child ? withEntry(value, step, visit(child, at + 1)) : value;
  }

  return visit(root, 0);
}
