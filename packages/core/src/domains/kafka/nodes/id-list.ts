/** The lists in `strimzi.io/next-node-ids` and `strimzi.io/remove-node-ids`. */
import { MAX_NODE_ID } from '../../../base/names.ts';

/** Inclusive, and it may run downward. */
export type IdRange = readonly [from: number, to: number];

/** Undefined where the operator cannot read it. */
export function parseIdList(text: string): IdRange[] | undefined {
  const compact = text.replace(/[ \t-\r]/g, '');
  if (compact === '' || compact === '[]') return [];
  if (!compact.startsWith('[') || !compact.endsWith(']') || /\d[ \t-\r]+\d/.test(text)) return undefined;
  const ranges: IdRange[] = [];
  for (const item of compact.slice(1, -1).split(',')) {
    const parts = /^(\d+)(?:-(\d+))?$/.exec(item);
    if (!parts) return undefined;
    const range = [Number(parts[1]), Number(parts[2] ?? parts[1])] as const;
    if (Math.max(...range) > MAX_NODE_ID) return undefined;
    ranges.push(range);
  }
  return ranges;
}

/** Such as `[0-2, 7]`. */
export function formatIdList(ids: readonly number[]): string {
  const ranges: [number, number][] = [];
  for (const id of ids) {
    const last = ranges.at(-1);
    if (last?.[1] === id - 1) last[1] = id;
    else ranges.push([id, id]);
  }
  return `[${ranges.map(([from, to]) => (from === to ? from : `${from}-${to}`)).join(', ')}]`;
}

/** What a malformed list most likely meant, if that is plain. */
export function repairIdList(text: string): string | undefined {
  const items = text
    .replace(/\.\.+|[–—:]/g, '-')
    .replace(/ ?- ?/g, '-')
    .split(/[\s,;[\](){}"']+/);
  const mended = `[${items.filter(Boolean).join(', ')}]`;
  return parseIdList(mended)?.length ? mended : undefined;
}
