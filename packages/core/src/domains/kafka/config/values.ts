/** Whether a key takes a value. */
import { nearest } from '../../../base/nearest.ts';
import { code } from '../../../base/words.ts';
import type { DocumentFix } from '../../../model/problem.ts';
import { listWords } from '../../../model/releases/fields/describe.ts';
import { compareMinors } from '../../../model/releases/kafka.ts';
import { suggestion } from '../../../model/rule.ts';
import { replaceEntry, setValue } from '../../../source/edit.ts';
import type { Field } from '../../../source/field.ts';
import { hasPlaceholder } from '../../../source/placeholders.ts';
import type { Json } from '../../../source/tree.ts';
import { definitionIn, type KeyDefinition, type Keys } from './keys.ts';
import { topicValueText } from './text.ts';
import type { KafkaVersions } from './versions.ts';

/**
 * Who reads the value. `kafka` trims it, and takes a flag in any case. The `operator` does neither, and the
 * `strict-operator` also refuses a list with an empty or repeated item.
 */
export type Reader = 'kafka' | 'operator' | 'strict-operator';

const LARGEST = { short: 2n ** 15n - 1n, int: 2n ** 31n - 1n, long: 2n ** 63n - 1n };
const DOUBLE = /^[+-]?(?:NaN|Infinity|(?:\d+(?:\.\d*)?|\.\d+)(?:e[+-]?\d+)?[fd]?)$/i;

const itemsOf = (text: string): string[] => text.split(',').map((item) => item.trim());

function accepts({ type, min, max, values }: KeyDefinition, written: string, reader: Reader, version: string): boolean {
  const text = reader === 'kafka' ? written.trim() : written;
  const inRange = (value: number | bigint): boolean => !(value < (min ?? value)) && !(value > (max ?? value));
  switch (type) {
    case 'boolean':
      return ['true', 'false'].includes(reader === 'kafka' ? text.toLowerCase() : text);
    case 'short':
    case 'int':
    case 'long': {
      if (!/^[+-]?\d{1,40}$/.test(text)) return false;
      const value = BigInt(text);
      return (
        value <= LARGEST[type] && value >= ~LARGEST[type] && inRange(value) && (values?.includes(`${value}`) ?? true)
      );
    }
    case 'double':
      return DOUBLE.test(text.trim()) && inRange(Number.parseFloat(text));
    case 'list': {
      const items = reader === 'kafka' && text === '' ? [] : itemsOf(text);
      if (reader === 'strict-operator' && (items.includes('') || new Set(items).size < items.length)) return false;
      return items.every((item) => values?.includes(item) ?? true);
    }
    case 'replicas':
      return text === '*' || itemsOf(text).every((item) => /^(?:\d+:\d+)?$/.test(item));
    case 'version':
      return /^\d+\.\d+(?:\.\d+)*(?:-IV\d)?$/.test(text) && compareMinors(text, version) <= 0;
    case 'name':
      return text !== '';
    default:
      return values?.includes(type === 'word' ? text.toLowerCase() : text) ?? true;
  }
}

/** Completes "It takes …". */
export function expectation({ type, min, max, values }: KeyDefinition): string {
  const range = min === undefined ? '' : max === undefined ? ` of at least ${min}` : ` from ${min} to ${max}`;
  switch (type) {
    case 'boolean':
      return '`true` or `false`';
    case 'short':
    case 'int':
    case 'long':
      if (values) return listWords(values, 'or');
      return `a whole number${range}${max === undefined && type !== 'long' ? `, up to ${LARGEST[type]}` : ''}`;
    case 'double':
      return `a number${range}`;
    case 'list':
      return `${values ? `any of ${listWords(values, 'and')}` : 'distinct names, none empty'}, joined by commas`;
    case 'replicas':
      return '`*`, or pairs such as `0:1,1:2`';
    case 'version':
      return 'a version in quotes, such as `"3.5"`, no later than Kafka’s own';
    default:
      return values ? listWords(values, 'or') : type === 'name' ? 'text that is not empty' : 'text';
  }
}

const MILLISECONDS: Readonly<Record<string, number>> = { ms: 1, s: 1e3, m: 6e4, h: 36e5, d: 864e5, w: 6048e5 };
const UNIT_OF_KEY: Readonly<Record<string, string>> = { ms: 'ms', seconds: 's', minutes: 'm', hours: 'h' };

/** `7d` or `1Gi`, in the unit that the key's name gives. */
export function inUnitOf(key: string, text: string): number | undefined {
  const [, amount = '', unit = ''] = /^(\d{1,15}(?:\.\d+)?) ?([a-z]{1,8})$/.exec(text.trim().toLowerCase()) ?? [];
  const power = 'kmgt'.indexOf(/^([kmgt])i?b?$/.exec(unit)?.[1] ?? ' ') + 1;
  const time = /^(ms$|[smhdw])(?:ec(?:ond)?s?|in(?:ute)?s?|ours?|ays?|eeks?)?$/.exec(unit)?.[1] ?? '';
  const per = MILLISECONDS[UNIT_OF_KEY[key.slice(key.lastIndexOf('.') + 1)] ?? ''] ?? Number.NaN;
  const factor = /\bbytes\b/.test(key) && power > 0 ? 1024 ** power : (MILLISECONDS[time] ?? Number.NaN) / per;
  const value = Number(amount) * factor;
  return Number.isSafeInteger(value) ? value : undefined;
}

/** What its author most likely meant. */
function candidatesFor(field: Field, text: string, { type, values }: KeyDefinition): (Json | undefined)[] {
  const word = text.trim().toLowerCase();
  if (type === 'boolean')
    return [/^(?:true|yes|on|1)$/.test(word) || (/^(?:false|no|off|0)$/.test(word) ? false : undefined)];
  if (type === 'version') return [field.text];
  if (type === 'list') {
    const items = itemsOf(text).filter(Boolean).slice(0, 20);
    const meant = items.map((item) => (values && !values.includes(item) ? nearest(item, values) : item));
    return meant.includes(undefined) ? [] : [[...new Set(meant)].join(',')];
  }
  if (values) return type === 'int' ? [] : [word === 'none' ? 'uncompressed' : nearest(text, values)];
  const plain = word === '' ? Number.NaN : Number(word.replace(/[_,](?=\d{3})|l$/g, ''));
  return [Number.isSafeInteger(plain) ? plain : inUnitOf(field.name, text)];
}

/** Something is still to be put in its place. `$NAME` and `$(NAME)` are no number, flag or allowed word in any case. */
export const isOpen = (field: Field): boolean =>
  field.unknown || hasPlaceholder(field.name) || /^\$\(?\w+\)?$/.test(field.string ?? '') || field.items.some(isOpen);

export interface ValueFault {
  /** Such as "`retention.ms` cannot be `7d`". */
  readonly what: string;
  readonly advice: string;
  /** No Kafka version that is possible takes it. */
  readonly certain: boolean;
  readonly fix: DocumentFix | undefined;
}

export function judgeValue(keys: Keys, field: Field, versions: KafkaVersions, reader: Reader): ValueFault | undefined {
  const { likely, possible } = versions;
  const definition = definitionIn(keys, field.name, likely);
  const text = topicValueText(field);
  if (!definition || text === undefined || isOpen(field) || accepts(definition, text, reader, likely)) return undefined;
  const certain = possible.every((version) => {
    const other = definitionIn(keys, field.name, version);
    return !other || !accepts(other, text, reader, version);
  });
  const meant = candidatesFor(field, text, definition).find(
    (value) => value !== undefined && accepts(definition, String(value), reader, likely),
  );
  const where = certain && keys.get(field.name)?.length === 1 ? '' : ` on Kafka ${likely}`;
  return {
    what: `${code(field.name)} cannot be ${code(text)}${where}`,
    advice: `It takes ${expectation(definition)}.`,
    certain,
    fix: meant === undefined ? undefined : suggestion(`Change it to ${code(String(meant))}`, setValue(field, meant)),
  };
}

function leavesOf(field: Field, key: string): [string, Json][] {
  if (field.isMap) return field.fields.flatMap((child) => leavesOf(child, `${key}.${child.name}`));
  return [[key, (field.isList ? topicValueText(field) : field.json) ?? null]];
}

/** The fix for a map or a list that stands where one value belongs. */
export function flatten(field: Field): DocumentFix | undefined {
  const leaves = leavesOf(field, field.name);
  const taken = field.isMap && leaves.some(([key]) => field.parent?.get(key).exists);
  if (leaves.length === 0 || taken || leaves.some(([, value]) => value === null)) return undefined;
  return field.isMap
    ? suggestion('Join the keys with dots', replaceEntry(field, Object.fromEntries(leaves)))
    : suggestion('Join the items with commas', setValue(field, leaves[0]?.[1] ?? ''));
}
