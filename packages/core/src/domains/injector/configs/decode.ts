import { memoize } from '../../../base/memo.ts';
import { nearest } from '../../../base/nearest.ts';
import { code } from '../../../base/words.ts';
import type { Finding } from '../../../model/problem.ts';
import { QUANTITY_PATTERN } from '../../../model/releases/fields/quantity.ts';
import { safeFix, suggestion } from '../../../model/rule.ts';
import { quoteValue, remove, renameKey } from '../../../source/edit.ts';
import type { Field } from '../../../source/field.ts';
import type { Json, Mapping, Primitive, Scalar } from '../../../source/tree.ts';
import { CONFIG, type DecodeSchema, type StructSchema } from './decode-schema.ts';
import { mismatch } from './mismatch.ts';
import { changedText, droppedKey, ignoredKey } from './rules.ts';

const spellingsOf = memoize(
  (map: Mapping) => new Map([...map.entries.keys()].sort().map((key) => [key.toLowerCase(), key])),
);

/** The field for a key in any letter case. Of several spellings, the injector ends up with the last in byte order. */
export function memberOf(map: Field, key: string): Field {
  const exact = map.get(key);
  if (map.node?.kind !== 'map' || (exact.node && key === key.toLowerCase())) return exact;
  return map.get(spellingsOf(map.node).get(key.toLowerCase()) ?? key);
}

function fits(value: Primitive, kind: DecodeSchema['kind']): boolean {
  if (kind === 'integer') return Number.isInteger(value);
  if (kind === 'port') return Number.isInteger(value) || typeof value === 'string';
  if (kind === 'quantity') return typeof value === 'number' || QUANTITY_PATTERN.test(String(value).trim());
  return typeof value === (kind === 'text' ? 'string' : kind);
}

/** What stands for an empty item of a list. */
const zeroOf = (schema: DecodeSchema): Json => (schema.kind === 'struct' ? {} : '');

/** Slips that are too far from their key to be found by spelling. */
const MEANT = new Map([
  ['environment', 'env'],
  ['extends', 'inherits'],
  ['parent', 'inherits'],
  ['mounts', 'volumeMounts'],
  ['sidecars', 'containers'],
]);

function unknownKey(field: Field, schema: StructSchema): Finding {
  const keys = [...schema.members.values()].map(({ key }) => key);
  const near = (schema === CONFIG ? MEANT.get(field.name.toLowerCase()) : undefined) ?? nearest(field.name, keys);
  const meant = near && field.parent && !memberOf(field.parent, near).node ? near : undefined;
  const fixes = [
    meant ? suggestion(`Rename it to ${code(meant)}`, renameKey(field, meant)) : undefined,
    suggestion(`Remove ${code(field.name)}`, remove(field)),
  ];
  const options = { span: field.keySpan, fixes };
  const wayOut = meant ? `Did you mean ${code(meant)}?` : 'Remove it.';
  if (schema !== CONFIG) {
    const message = `The injector knows Kubernetes as of 1.13, which has no ${code(field.name)} here, so it never reaches the pod. ${wayOut}`;
    return droppedKey.at(field, message, options);
  }
  const advice = field.name === 'version' ? 'Put the version in the name, as `name:version`.' : wayOut;
  return ignoredKey.at(field, `${code(field.name)} is no key of a config, so it is ignored. ${advice}`, options);
}

/** Reads values as the injector does, and keeps what it finds wrong with them. */
export class Decoder {
  readonly findings: Finding[] = [];

  /** Undefined where the field is absent or null, or does not fit. */
  decode(field: Field, schema: DecodeSchema): Json | undefined {
    const { node } = field;
    if (!node || !field.exists) return undefined;
    if (schema.kind === 'any' || field.unknown) return field.json;
    if (node.kind === 'scalar' && fits(node.value, schema.kind)) return node.value;
    if (node.kind === 'scalar' && schema.kind === 'text') return this.converted(field, convertToText(node), node.text);
    if (node.kind === 'list' && schema.kind === 'list') {
      return field.items.map((item) => this.decode(item, schema.item) ?? zeroOf(schema.item));
    }
    if (node.kind === 'map' && schema.kind === 'map') return this.entries(field, () => schema.value);
    if (node.kind === 'map' && schema.kind === 'struct')
      return this.entries(field, (child) => this.schemaOf(child, schema));
    this.findings.push(mismatch(field, schema));
    return undefined;
  }

  private schemaOf(field: Field, parent: StructSchema): DecodeSchema {
    const member = parent.members.get(field.name.toLowerCase());
    if (!member && field.exists) this.findings.push(unknownKey(field, parent));
    return member?.schema ?? { kind: 'any' };
  }

  private entries(map: Field, schemaOf: (field: Field) => DecodeSchema): Json {
    const entries = map.fields.map((field) => [field.name, this.decode(field, schemaOf(field))]);
    return Object.fromEntries(entries.filter(([, value]) => value !== undefined));
  }

  private converted(field: Field, text: string, written: string): string {
    if (text !== written) {
      const message = `The injector turns ${code(written)} into ${code(text)}. Put it in quotes to keep it as written.`;
      this.findings.push(changedText.at(field, message, { fixes: [safeFix('Quote it', quoteValue(field))] }));
    }
    return text;
  }
}

/** The fewest digits that give the same 32-bit float, laid out as Go's `%g` does it. */
function floatText(value: number): string {
  const single = Math.fround(value);
  if (!Number.isFinite(single)) return single > 0 ? '+Inf' : '-Inf';
  if (single === 0) return Object.is(single, -0) ? '-0' : '0';
  let decimals = 0;
  while (Math.fround(Number(single.toExponential(decimals))) !== single) decimals++;
  const shortest = single.toExponential(decimals);
  const exponent = Number(shortest.slice(shortest.indexOf('e') + 1));
  return exponent < -4 || exponent >= 6 ? shortest.replace(/(?<=e[-+])\d$/, '0$&') : String(Number(shortest));
}

/** Worked out from the text, since a 64-bit integer does not fit a number. */
function integerText(written: string): string {
  const digits = written.replace(/^[-+]|_/g, '');
  const size = BigInt(/^0\d/.test(digits) ? `0o${digits}` : digits);
  return String(written.startsWith('-') ? -size : size);
}

/** The string that the injector makes of a scalar in a string field. */
export function convertToText({ value, text, float }: Scalar): string {
  if (typeof value !== 'number') return String(value);
  return float ? floatText(value) : integerText(text);
}
