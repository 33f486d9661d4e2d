/** Writes JSON as Go does. `toYaml` also goes by way of JSON's data model. */

import { byCodeUnit } from '../../../base/collections.ts';
import { type Budget, decline } from '../template/failure.ts';
import { hex, textOfBytes } from '../template/format.ts';
import { originOf, TextBuilder } from '../template/text.ts';
import { toBytes } from '../template/utf8.ts';
import {
  type Dict,
  dict,
  type List,
  NIL,
  placeholderFor,
  type Str,
  type Struct,
  str,
  type Unknown,
  type Value,
} from '../template/value.ts';
import { encodeBase64 } from './encodings.ts';

export type Data = Exclude<Value, Struct | Unknown>;

/** One level of a value, as Go's JSON encoder sees it. */
export function asData(value: Value): Data {
  if (value.kind === 'unknown') return str(placeholderFor(value.name), value.origin);
  if (value.kind === 'struct') {
    return value.json
      ? asData(value.json)
      : dict(new Map([...value.fields].map(([key, field]) => [key, { value: field }])), value.type);
  }
  if (value.kind === 'float' && !Number.isFinite(value.value)) decline('writing a number that is not finite');
  if (value.kind !== 'list' && value.kind !== 'map') return value;
  if (value.isNil) return NIL;
  return value.kind === 'list' && value.type === '[]uint8'
    ? str(encodeBase64(toBytes(textOfBytes(value.items))))
    : value;
}

export const isFilled = (value: Data): value is List | Dict =>
  value.kind === 'list' ? value.items.length > 0 : value.kind === 'map' && value.entries.size > 0;

export interface JsonStyle {
  readonly pretty?: boolean;
  /** Leaves `<`, `>` and `&` as they are. */
  readonly raw?: boolean;
}

function quoteJson(text: string, { raw }: JsonStyle): string {
  const escaped = raw ? /[\u2028\u2029]/g : /[<>&\u2028\u2029]/g;
  return JSON.stringify(text)
    .replace(escaped, (char) => `\\u${hex(char.charCodeAt(0), 4)}`)
    .replace(/\\(?:ud[89a-f]..|.)/g, (found) => (found.length > 2 ? '\\ufffd' : found));
}

export function toJsonText(root: Value, style: JsonStyle, budget: Budget): Str {
  const out = new TextBuilder();
  const write = (given: Value, depth: number): void => {
    budget.descend(depth);
    const value = asData(given);
    if (!isFilled(value)) {
      const text = 'value' in value ? (Object.is(value.value, -0) ? '-0' : String(value.value)) : EMPTY[value.kind];
      out.add(value.kind === 'string' ? quoteJson(text, style) : text, originOf(value));
      return;
    }
    const separate = (at: number, level = depth + 1): TextBuilder =>
      out.add((at > 0 ? ',' : '') + (style.pretty ? `\n${'  '.repeat(level)}` : ''));
    out.add(value.kind === 'list' ? '[' : '{', value.origin);
    if (value.kind === 'list') {
      for (const [at, item] of value.items.entries()) {
        separate(at);
        write(item, depth + 1);
      }
    } else {
      const entries = [...value.entries];
      if (given.kind !== 'struct') entries.sort(([a], [b]) => byCodeUnit(a, b));
      for (const [at, [key, entry]] of entries.entries()) {
        separate(at)
          .add(quoteJson(key, style), entry.keyOrigin)
          .add(style.pretty ? ': ' : ':');
        write(entry.value, depth + 1);
      }
    }
    separate(0, depth).add(value.kind === 'list' ? ']' : '}');
  };
  write(root, 0);
  return out.build();
}

export const EMPTY = { nil: 'null', list: '[]', map: '{}' } as const;
