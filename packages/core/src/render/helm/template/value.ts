/** The values of a Go template. Each knows its Go type, since Go's functions are strict about it, and its origin. */

import { byCodeUnit } from '../../../base/collections.ts';
import type { Origin, Segment } from '../../types.ts';
import type { Func } from './func.ts';

export type Value = Nil | Bool | Int | Float | Str | List | Dict | Struct | Unknown;

interface Common {
  readonly origin?: Origin | undefined;
  readonly methods?: ReadonlyMap<string, Func>;
}

export interface Nil extends Common {
  readonly kind: 'nil';
  /** Straight out of a map or list. Go refuses a field of this nil, but not of one that a pipeline gave. */
  readonly boxed: boolean;
  /** The failed lookup that gave it, so that a message can name the missing value. */
  readonly lookup?: { readonly in: Value; readonly key: string } | undefined;
}

export interface Bool extends Common {
  readonly kind: 'bool';
  readonly value: boolean;
}

export interface Int extends Common {
  readonly kind: 'int';
  readonly value: bigint;
  readonly type: 'int' | 'int64' | 'uint8' | 'uint64';
}

export interface Float extends Common {
  readonly kind: 'float';
  readonly value: number;
}

export interface Str extends Common {
  readonly kind: 'string';
  readonly value: string;
  /** In place of one origin, for text that was put together. */
  readonly segments?: readonly Segment[] | undefined;
}

export interface List extends Common {
  readonly kind: 'list';
  readonly items: readonly Value[];
  readonly type: string;
  /** Go's nil slice: empty, but `null` in JSON. */
  readonly isNil?: boolean;
}

export interface Entry {
  readonly value: Value;
  readonly keyOrigin?: Origin | undefined;
}

/** The one mutable value: `set` and `merge` change it in place. */
export interface Dict extends Common {
  readonly kind: 'map';
  readonly entries: Map<string, Entry>;
  readonly type: string;
  readonly isNil?: boolean;
}

export interface Struct extends Common {
  readonly kind: 'struct';
  readonly type: string;
  readonly fields: ReadonlyMap<string, Value>;
  /** What its `String` method gives. */
  readonly text?: string;
  /** What stands for it in JSON, where that is not its fields. */
  readonly json?: Value;
}

/** Not even its type or its emptiness is known. Unknown text that cannot be empty is a `Str` with a placeholder. */
export interface Unknown extends Common {
  readonly kind: 'unknown';
  readonly name: string;
}

export const ANY_LIST = '[]interface {}';
export const ANY_MAP = 'map[string]interface {}';
export const STRING_MAP = 'map[string]string';

export const NIL: Nil = { kind: 'nil', boxed: false };

export const str = (value: string, origin?: Origin): Str => ({ kind: 'string', value, origin, segments: undefined });
export const bool = (value: boolean, origin?: Origin): Bool => ({ kind: 'bool', value, origin });
export const float = (value: number, origin?: Origin): Float => ({ kind: 'float', value, origin });

export const int = (value: bigint | number, type: Int['type'] = 'int', origin?: Origin): Int => ({
  kind: 'int',
  value: type === 'uint64' ? BigInt(value) : BigInt.asIntN(64, BigInt(value)),
  type,
  origin,
});

export const list = (items: readonly Value[], type = ANY_LIST, origin?: Origin): List => ({
  kind: 'list',
  items,
  type,
  origin,
});

export const dict = (entries: Map<string, Entry> = new Map(), type = ANY_MAP, origin?: Origin): Dict => ({
  kind: 'map',
  entries,
  type,
  origin,
});

export const dictOf = (values: Readonly<Record<string, Value>>, type = ANY_MAP): Dict =>
  dict(new Map(Object.entries(values).map(([key, value]) => [key, { value }])), type);

export const sortedEntries = ({ entries }: Dict): [string, Entry][] =>
  [...entries].sort(([a], [b]) => byCodeUnit(a, b));

export const boxed = (value: Value): Value =>
  value.kind === 'nil' && !value.boxed ? { ...value, boxed: true } : value;

/** What a map holds under a key, or the zero value of its type. */
export function lookUp(map: Dict, key: string): Value {
  const found = map.entries.get(key)?.value;
  if (found && found.kind !== 'nil') return found;
  if (map.type === STRING_MAP) return str('');
  return { kind: 'nil', boxed: true, origin: found?.origin, lookup: { in: map, key } };
}

export function typeOf(value: Value): string {
  if ('type' in value) return value.type;
  return value.kind === 'nil' ? '<nil>' : value.kind === 'float' ? 'float64' : value.kind;
}

export function kindOf(value: Value): string {
  if (value.kind === 'nil') return 'invalid';
  if (value.kind === 'list') return 'slice';
  if (value.kind === 'struct') return value.type.startsWith('*') ? 'ptr' : 'struct';
  return value.kind === 'map' ? 'map' : typeOf(value);
}

const PLACEHOLDER_START = '${helm.';

export const placeholderFor = (name: string): string =>
  `${PLACEHOLDER_START}${name.replace(/[^\w.]/g, '_').slice(0, 150)}}`;

/** The name of what makes a scalar unknown, in whole or in part. */
export function unknownIn(value: Value): string | undefined {
  if (value.kind === 'unknown') return value.name;
  if (value.kind !== 'string' || !value.value.includes(PLACEHOLDER_START)) return undefined;
  return /\$\{helm\.([\w.]+)\}/.exec(value.value)?.[1];
}
