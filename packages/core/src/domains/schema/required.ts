/** What must be there, and is not. */

import { capitalised, code } from '../../base/words.ts';
import type { DocumentFix } from '../../model/problem.ts';
import { choicesOf, listWords } from '../../model/releases/fields/describe.ts';
import { type FieldSpec, isRequired, resolveShape } from '../../model/releases/fields/shape.ts';
import { suggestion } from '../../model/rule.ts';
import { remove, setValue } from '../../source/edit.ts';
import type { Field } from '../../source/field.ts';
import type { Json } from '../../source/tree.ts';
import { REFUSED, type Scope, type ValidationContext } from './context.ts';
import { missingField } from './rules/fields.ts';

/** The values to choose from, where they are few. */
function likelyValues(context: ValidationContext, spec: FieldSpec, map: Field): Json[] {
  const shape = resolveShape(spec.shape, context.target);
  if (shape.type === 'boolean') return [true, false];
  if (shape.type === 'object' && shape.needed.length === 0) return [{}];
  if (shape.type !== 'string') return [];
  const values = choicesOf(shape, context.target).map(({ value }) => value);
  return values.length <= 4 && map.isMap ? values : [];
}

function additions(
  context: ValidationContext,
  spec: FieldSpec,
  { field: map, shape }: Scope,
): (DocumentFix | undefined)[] {
  const suits = (type: Json): boolean =>
    map.fields.every(({ name }) => shape.fields.get(name)?.types?.includes(String(type)) ?? true);
  const values = likelyValues(context, spec, map).filter((value) => spec.name !== 'type' || suits(value));
  return values.map((value) => {
    const written = typeof value === 'object' ? '{}' : value;
    return suggestion(`Add ${code(`${spec.name}: ${written}`)}`, setValue(map.get(spec.name), value));
  });
}

export function checkRequired(context: ValidationContext, scope: Scope): void {
  const { field: map, shape } = scope;
  const { target } = context;
  const missing = shape.needed.filter((spec) => context.isMissing(map.get(spec.name)) && isRequired(spec, target));
  const [first] = missing;
  if (!first) return;
  const names = listWords(
    missing.map(({ name }) => name),
    'and',
  );
  const them = missing.length === 1 ? 'it' : 'them';
  if (map.name === 'zookeeper' && map.fields.length === 0 && !target.release.crdNeedsZooKeeper) {
    const message = `An empty \`zookeeper\` lacks the required ${names}, ${REFUSED}. A KRaft cluster needs no such block: delete it.`;
    context.report(missingField, map, message, () => [suggestion('Delete `zookeeper`', remove(map))]);
    return;
  }
  const empty = missing.map(({ name }) => map.get(name)).find((field) => field.node);
  const mayBePatch = !empty && /patch|overlay/i.test(map.doc.file);
  const evenForKraft = missing.some((spec) => spec.deprecated);
  const advice = evenForKraft
    ? `Strimzi ${target.release.id} requires ${them} even where KRaft or node pools leave ${them} unread.`
    : `${empty ? 'A key with no value counts as missing: fill' : 'Add'} ${them}${empty ? ' in' : ''}.`;
  const message = `${capitalised(shape.noun)} lacks the required ${names}, ${REFUSED}. ${advice}${mayBePatch ? ' If this is a kustomize patch, open it with its base, or run `kustomize build`.' : ''}`;
  context.report(missingField, empty ?? map, message, () =>
    missing.length === 1 ? additions(context, first, scope) : [],
  );
}

export function reportEmptyList(context: ValidationContext, list: Field): void {
  context.report(missingField, list, `${code(list.name)} is empty, ${REFUSED}. It needs at least one item.`);
}
