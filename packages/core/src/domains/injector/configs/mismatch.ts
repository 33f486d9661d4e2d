import { code } from '../../../base/words.ts';
import type { DocumentFix, Finding } from '../../../model/problem.ts';
import { safeFix, suggestion } from '../../../model/rule.ts';
import { quoteValue, setValue, wrapInList } from '../../../source/edit.ts';
import type { Field } from '../../../source/field.ts';
import { readPlain } from '../../../source/scalars.ts';
import type { DecodeSchema } from './decode-schema.ts';
import { wrongType } from './rules.ts';

const WANTED: Record<DecodeSchema['kind'], string> = {
  text: 'a string',
  string: 'a string',
  integer: 'a whole number',
  boolean: '`true` or `false`',
  quantity: 'a quantity such as `100m` or `64Mi`',
  port: 'a port number or name',
  list: 'a list',
  map: 'a map',
  struct: 'a map',
  any: 'a value',
};

function describe(field: Field): string {
  if (field.isMap || field.isList) return field.isMap ? 'a map' : 'a list';
  const type = field.string !== undefined ? 'string' : field.bool === undefined ? 'number' : 'boolean';
  return `the ${type} ${code(field.text ?? '')}`;
}

const isEnv = (field: Field | undefined): boolean => field?.name.toLowerCase() === 'env';

function toList(field: Field, item: DecodeSchema): DocumentFix | undefined {
  const title = 'Make it a list';
  if (item.kind !== 'struct') {
    // A command line in one string would become one argument.
    return field.isMap ? undefined : (field.text?.includes(' ') ? suggestion : safeFix)(title, wrapInList(field));
  }
  const { fields } = field;
  if (!field.isMap) return undefined;
  if (fields.length === 0) return safeFix(title, setValue(field, []));
  if (fields.some(({ name }) => item.members.has(name))) return safeFix(title, wrapInList(field));
  if (!isEnv(field) || fields.some(({ text }) => text === undefined)) return undefined;
  const variables = fields.map(({ keySpan, name, text = '' }) => {
    // `Y` and `ON` are read as booleans, even as keys.
    const written = field.doc.text.slice(keySpan.start, keySpan.end);
    return { name: /^\w+$/.test(written) ? written : name, value: text };
  });
  const { start, end } = field.fullSpan;
  const losesComments = /\s#/.test(field.doc.text.slice(start, end));
  return losesComments ? undefined : safeFix(title, setValue(field, variables));
}

function fixFor(field: Field, schema: DecodeSchema): DocumentFix | undefined {
  if (schema.kind === 'list') return toList(field, schema.item);
  if (schema.kind === 'string') return safeFix('Quote it', quoteValue(field));
  const [, name, value] = (isEnv(field.parent) && /^([\w.-]+)=(.*)$/.exec(field.string ?? '')) || [];
  if (name !== undefined && value !== undefined) {
    return safeFix('Write it as `name` and `value`', setValue(field, { name, value }));
  }
  const plain = readPlain(field.string ?? '').value;
  const fits =
    schema.kind === 'boolean' ? typeof plain === 'boolean' : schema.kind === 'integer' && Number.isInteger(plain);
  return fits ? safeFix('Remove the quotes', setValue(field, plain)) : undefined;
}

/** A value that the injector cannot decode, which makes it refuse the whole config. */
export function mismatch(field: Field, schema: DecodeSchema): Finding {
  const subject = typeof field.key === 'number' ? `This item of ${code(field.parent?.name ?? '')}` : code(field.name);
  const quotable = schema.kind === 'string' && field.text !== undefined;
  const wayOut = quotable ? 'Put it in quotes: nothing is converted here.' : `Make it ${WANTED[schema.kind]}.`;
  const message = `${subject} is ${describe(field)}, so the injector cannot load this config. ${wayOut}`;
  return wrongType.at(field, message, { fixes: [fixFor(field, schema)] });
}
