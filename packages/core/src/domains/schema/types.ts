/** Values of the wrong type. */

import { code } from '../../base/words.ts';
import type { DocumentFix } from '../../model/problem.ts';
import { type ListShape, type ResolvedShape, resolveShape } from '../../model/releases/fields/shape.ts';
import { safeFix, suggestion } from '../../model/rule.ts';
import { pairsToItems, quoteValue, remove, setValue, unwrapList, wrapInList } from '../../source/edit.ts';
import type { Field } from '../../source/field.ts';
import { readPlain } from '../../source/scalars.ts';
import { nameOf, REFUSED, type ValidationContext } from './context.ts';
import { wrongType } from './rules/fields.ts';
import { acceptsText } from './values.ts';

export function fitsType(field: Field, shape: ResolvedShape): boolean {
  switch (shape.type) {
    case 'any':
      return true;
    case 'string':
      return field.string !== undefined;
    case 'boolean':
      return field.bool !== undefined;
    case 'integer':
      return field.int !== undefined;
    case 'number':
      return field.node?.kind === 'scalar' && typeof field.node.value === 'number';
    case 'quantity':
      return field.string !== undefined || field.int !== undefined;
    case 'list':
      return field.isList;
    default:
      return field.isMap;
  }
}

const WANTED: Record<ResolvedShape['type'], string> = {
  string: 'a string',
  boolean: '`true` or `false`',
  integer: 'a whole number',
  number: 'a number',
  quantity: 'a whole number or a string',
  list: 'a list',
  object: 'a map',
  map: 'a map',
  kubernetes: 'a map',
  any: 'a value',
};

/** What kubectl makes of a value, as the end of "… is". */
function readAs({ node }: Field): string {
  if (node?.kind !== 'scalar') return `a ${node?.kind}`;
  if (typeof node.value === 'string') return `the string ${code(node.value)}`;
  const type = typeof node.value === 'number' ? 'number' : 'boolean';
  const value = String(node.value);
  return value === node.text ? `the ${type} ${code(value)}` : `${code(node.text)}, read as the ${type} ${code(value)}`;
}

interface Remedy {
  readonly advice: string;
  readonly fix?: () => DocumentFix | undefined;
}

function toText(context: ValidationContext, field: Field, shape: ResolvedShape): Remedy | undefined {
  const { node, doc, text } = field;
  if (text !== undefined) {
    if (!acceptsText(shape, text, context.target)) return undefined;
    return { advice: 'Put it in quotes.', fix: () => safeFix('Put the value in quotes', quoteValue(field)) };
  }
  if (!node || node.kind === 'scalar' || !node.flow || node.alias) return undefined;
  const written = doc.text.slice(node.start, node.end);
  if (written.length <= 2 || written.includes('\n') || !acceptsText(shape, written, context.target)) return undefined;
  // In an annotation, brackets are as a rule meant as text: `[10-19]`, or JSON.
  const fix = field.parent?.name === 'annotations' || /^\{\w+\}$/.test(written) ? safeFix : suggestion;
  return {
    advice: 'If the brackets are part of the text, put it in quotes.',
    fix: () => fix('Put the value in quotes', setValue(field, written)),
  };
}

function toScalar(field: Field, type: 'boolean' | 'integer' | 'number'): Remedy | undefined {
  const text = field.text?.trim() ?? '';
  const meant =
    type === 'boolean' ? readPlain(text.toLowerCase()).value : /^-?\d+(?:\.\d+)?$/.test(text) ? Number(text) : null;
  const fits = type === 'boolean' ? typeof meant === 'boolean' || meant === 0 || meant === 1 : meant !== null;
  if (!fits || (type === 'integer' && !Number.isSafeInteger(meant))) return undefined;
  const value = type === 'boolean' ? Boolean(meant) : meant;
  return {
    advice: `Write ${code(String(value))}, with no quotes.`,
    fix: () => safeFix(`Write ${code(String(value))}`, setValue(field, value)),
  };
}

function toList(context: ValidationContext, field: Field, list: ListShape): Remedy | undefined {
  const item = resolveShape(list.item, context.target);
  if (item.type === 'object' && field.fields.some((child) => !item.fields.has(child.name))) {
    const pairs = field.name === 'env' && field.fields.every((child) => child.text !== undefined);
    if (!pairs || field.get('name').exists) return undefined;
    return {
      advice: 'Give each variable as an item with `name` and `value`.',
      fix: () => suggestion('Make `env` a list of names and values', pairsToItems(field)),
    };
  }
  if (field.isMap && field.fields.length === 0) {
    return {
      advice: 'Write `[]` for none.',
      fix: () => safeFix('Write `[]`', list.minItems ? [] : setValue(field, [])),
    };
  }
  if (!fitsType(field, item)) return undefined;
  const words = field.string?.split(',').map((word) => word.trim()) ?? [];
  if (words.length > 1 && item.type === 'string') {
    // A distinguished name holds commas of its own, so only known values are surely several items.
    const split = item.choices && words.every((word) => acceptsText(item, word, context.target));
    const fix = split ? () => safeFix(`Make ${code(field.name)} a list`, setValue(field, words)) : undefined;
    return { advice: 'Put its items in brackets.', ...(fix && { fix }) };
  }
  return {
    advice: field.isMap ? 'Start the item with a dash.' : 'Put it in brackets.',
    fix: () => safeFix(`Make ${code(field.name)} a list`, wrapInList(field)),
  };
}

function toMap(field: Field, shape: ResolvedShape): Remedy | undefined {
  const text = field.string;
  if (text !== undefined && shape.type === 'object') {
    const type = shape.fields.get('type')?.shape;
    if (type?.type === 'string' && type.choices?.some(({ value }) => value === text)) {
      return {
        advice: `Write ${code(`type: ${text}`)} below it.`,
        fix: () => safeFix(`Write ${code(`type: ${text}`)}`, setValue(field, { type: text })),
      };
    }
  }
  if (text !== undefined && /^[\w./-]+:\S/.test(text)) return { advice: 'A key needs a space after its colon.' };
  const [only, ...others] = field.items;
  if (!only?.isMap || others.length > 0) return undefined;
  return {
    advice: 'Remove the dash.',
    fix: () => suggestion('Take the map out of its list', unwrapList(field)),
  };
}

function remedyFor(context: ValidationContext, field: Field, shape: ResolvedShape): Remedy | undefined {
  switch (shape.type) {
    case 'string':
    case 'quantity':
      return toText(context, field, shape);
    case 'boolean':
    case 'integer':
    case 'number':
      return toScalar(field, shape.type);
    case 'list':
      return toList(context, field, shape);
    default:
      return toMap(field, shape);
  }
}

export function reportWrongType(context: ValidationContext, field: Field, shape: ResolvedShape): void {
  if (!field.exists) {
    const message = `${nameOf(field)} is empty, ${REFUSED}. Fill it in, or remove it.`;
    context.report(wrongType, field, message, () => [suggestion('Remove the empty item', remove(field))]);
    return;
  }
  const { advice, fix } = remedyFor(context, field, shape) ?? { advice: `Give it ${WANTED[shape.type]}.` };
  const message = `${nameOf(field)} is ${readAs(field)}, where ${WANTED[shape.type]} belongs, ${REFUSED}. ${advice}`;
  context.report(wrongType, field, message, () => [fix?.()]);
}
