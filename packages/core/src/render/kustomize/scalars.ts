/** How kustomize types the scalars of a resource. Unlike kubectl, it reads `yes` and `on` as strings, and knows dates. */
import type { Doc } from '../../source/file.ts';
import { readPlain } from '../../source/scalars.ts';
import type { Scalar } from '../../source/tree.ts';

/** `none`: made by kustomize with no type, so that its text decides. */
export type Tag = 'string' | 'int' | 'float' | 'bool' | 'null' | 'date' | 'none';

const DAY = /^(\d{4})-(\d\d?)-(\d\d?)(?:([Tt]| +)(\d\d?):(\d\d?):(\d\d?)(\.\d+)?(Z|[-+]\d\d:\d\d)?)?$/;

/** A date as kustomize prints it. Undefined for any other text. */
export function printedDate(text: string): string | undefined {
  const [, year, month = '', day = '', joint, hour = '0', minute = '0', second = '0', fraction = '', zone] =
    DAY.exec(text) ?? [];
  if (!year || (joint !== undefined && joint.startsWith(' ') === (zone !== undefined))) return undefined;
  const two = (digits: string): string => digits.padStart(2, '0');
  const time = `${year}-${two(month)}-${two(day)}T${two(hour)}:${two(minute)}:${two(second)}`;
  if (!new Date(`${time}Z`).toJSON()?.startsWith(time)) return undefined;
  return time + fraction.slice(0, 10).replace(/\.?0*$/, '') + (zone ?? 'Z').replace(/^[-+]00:00$/, 'Z');
}

/** The type of a text without quotes. */
export function tagOf(text: string): Tag {
  const { value, float } = readPlain(text);
  if (value === null) return 'null';
  if (typeof value === 'number') return float ? 'float' : 'int';
  if (typeof value === 'boolean') return /^[tf]/i.test(text) ? 'bool' : 'string';
  return printedDate(text) ? 'date' : 'string';
}

/** A key that kustomize cannot print unless it was written in quotes. */
export const isTypedKey = (key: string): boolean => tagOf(key) !== 'string';

/** kubectl adds a line break to a file that lacks the last one. kustomize does not, so a block scalar there has none. */
export function textIn({ text, style, end }: Scalar, doc: Doc): string {
  return style === 'block' && text.endsWith('\n') && !doc.text.includes('\n', end) ? text.slice(0, -1) : text;
}
