/** The `target` of a patch, and the `select` and `reject` of a replacement. */
import { RE2JS } from 're2js';
import { LIMITS } from '../../base/limits.ts';
import { memoize } from '../../base/memo.ts';
import { code } from '../../base/words.ts';
import type { Field } from '../../source/field.ts';
import { pastLimit, refuse } from './build.ts';
import { type Gvk, originalId, type Resource } from './resource.ts';
import { get, textOf } from './settings.ts';
import { type Value, valueAt } from './values.ts';

export type Test<Subject> = (subject: Subject) => boolean;

/** Whether a text holds a match of one of Go's regular expressions. */
export function compilePattern(pattern: string, where: Field): Test<string> {
  if (pattern.length > LIMITS.pathCharacters) pastLimit(where, LIMITS.pathCharacters, 'characters in a pattern');
  try {
    const compiled = RE2JS.compile(pattern);
    return (text) => compiled.matcher(text).find();
  } catch {
    const advice = 'To match any text, write `.*`.';
    refuse(where, `${code(where.text ?? pattern)} is not a regular expression, so kustomize stops. ${advice}`);
  }
}

function wholeMatch(field: Field): Test<string> {
  const pattern = textOf(field);
  if (pattern === '') return () => true;
  if (/^[\w-]+$/.test(pattern)) return (text) => text === pattern;
  const matches = compilePattern(`^(?:${pattern})$`, field);
  const known = new Map<string, boolean>();
  return (text) => {
    const result = known.get(text) ?? matches(text);
    known.set(text, result);
    return result;
  };
}

const KEY = String.raw`((?:[a-z\d][a-z\d.-]*/)?[A-Za-z\d](?:[\w.-]*[A-Za-z\d])?)`;
const PRESENCE = new RegExp(`^(!?) ?${KEY}$`);
const COMPARISON = new RegExp(`^${KEY} ?(==?|!=|<|>) ?([^ ]*)$`);
const MEMBERSHIP = new RegExp(String.raw`^${KEY} (in|notin) ?\(([^()]*)\)$`);
const isLabelValue = (text: string): boolean => text.length < 64 && /^(?:[a-z\d](?:[\w.-]*[a-z\d])?)?$/i.test(text);
const isInteger = (text = ''): boolean => /^[-+]?\d+$/.test(text);

function requirement(text: string, where: Field): Test<Value | undefined> {
  const [, negated, name] = PRESENCE.exec(text) ?? [];
  if (name) return (map) => (valueAt(map, name) === undefined) === (negated === '!');
  const [, key, operator, operand = ''] = COMPARISON.exec(text) ?? MEMBERSHIP.exec(text) ?? [];
  const values = operand.split(',').map((value) => value.trim());
  const isOrder = operator === '<' || operator === '>';
  if (!key || !values.every(isOrder ? isInteger : isLabelValue)) {
    refuse(
      where,
      `${code(text)} is not a selector, so kustomize stops. Write it as \`key=value\` or \`key in (a,b)\`.`,
    );
  }
  return (map) => {
    const value = valueAt(map, key);
    const found = value && (value.kind === 'scalar' ? value.text : '');
    if (isOrder) return isInteger(found) && Math.sign(Number(found) - Number(operand)) === (operator === '<' ? -1 : 1);
    return (found !== undefined && values.includes(found)) !== (operator === '!=' || operator === 'notin');
  };
}

function labelSelector(field: Field, key: 'labels' | 'annotations'): Test<Resource> {
  const text = textOf(field).replace(/\s+/g, ' ').trim();
  if (text.length > LIMITS.pathCharacters) pastLimit(field, LIMITS.pathCharacters, 'characters in a selector');
  const tests = text === '' ? [] : text.split(/,(?![^()]*\))/).map((part) => requirement(part.trim(), field));
  return ({ root }) => tests.every((test) => test(valueAt(root, 'metadata', key)));
}

export interface Selector {
  readonly kind: Test<Gvk>;
  readonly name: Test<string>;
  readonly namespace: Test<string>;
  /** Its label selector and its annotation selector. */
  readonly labels: Test<Resource>;
  readonly hasId: boolean;
  readonly hasLabels: boolean;
}

export const readSelector = memoize((field: Field): Selector => {
  const part = (key: string): Test<string> => wholeMatch(get(field, key));
  const has = (keys: string): boolean => keys.split(' ').some((key) => textOf(field, key) !== '');
  const [group, version, kind] = [part('group'), part('version'), part('kind')];
  const labels = labelSelector(get(field, 'labelSelector'), 'labels');
  const annotations = labelSelector(get(field, 'annotationSelector'), 'annotations');
  return {
    kind: (gvk) => kind(gvk.kind) && version(gvk.version) && group(gvk.group),
    name: part('name'),
    namespace: part('namespace'),
    labels: (resource) => labels(resource) && annotations(resource),
    hasId: has('group version kind name namespace'),
    hasLabels: has('labelSelector annotationSelector'),
  };
});

/** A patch's target may use the first or the present name and namespace, but none in between. */
export function targetOf(field: Field): Test<Resource> {
  const { kind, name, namespace, labels } = readSelector(field);
  return (resource) => {
    const [now, first] = [resource.id, originalId(resource)];
    return (
      kind(now) &&
      (name(now.name) || name(first.name)) &&
      (namespace(now.scope) || namespace(first.scope)) &&
      labels(resource)
    );
  };
}
