import { type FileLayout, NOTHING_DEPLOYED, type Report, SECTIONS } from '@slipway/core/view';

/**
 * Reports cross from the worker as differences. An item that the previous report also held is sent as its index
 * there, which saves copying it and keeps its identity, so that memoised components skip it.
 */

const LISTS = [...SECTIONS, 'problems'] as const;
type ListName = (typeof LISTS)[number];

export interface ReportDelta {
  /** The report, with its lists and layout emptied, and without the resources, which only the worker compares. */
  rest: Report;
  lists: Record<ListName, (object | number)[]>;
  /** Null where the file's layout is unchanged. */
  layout: [file: string, layout: FileLayout | null][];
}

function encodeList(previous: readonly object[], next: readonly object[]): (object | number)[] {
  const indexes = new Map(previous.map((item, index) => [item, index]));
  return next.map((item) => indexes.get(item) ?? item);
}

function decodeList(previous: readonly object[], delta: readonly (object | number)[]): readonly unknown[] {
  const unchanged = delta.length === previous.length && delta.every((item, index) => item === index);
  return unchanged ? previous : delta.map((item) => (typeof item === 'number' ? previous[item] : item));
}

export function encodeReport(previous: Report | null, next: Report): ReportDelta {
  const lists = LISTS.map((name) => [name, encodeList(previous?.[name] ?? [], next[name])]);
  return {
    rest: {
      ...next,
      ...Object.fromEntries(LISTS.map((name) => [name, []])),
      detail: { ...next.detail, layout: {}, deployed: NOTHING_DEPLOYED },
    },
    lists: Object.fromEntries(lists),
    layout: Object.entries(next.detail.layout).map(([file, layout]) => [
      file,
      previous?.detail.layout[file] === layout ? null : layout,
    ]),
  };
}

export function decodeReport(previous: Report | null, { rest, lists, layout }: ReportDelta): Report {
  const layouts = layout.map(([file, sent]) => [file, sent ?? previous?.detail.layout[file]]);
  return {
    ...rest,
    ...Object.fromEntries(LISTS.map((name) => [name, decodeList(previous?.[name] ?? [], lists[name])])),
    detail: { ...rest.detail, layout: Object.fromEntries(layouts) },
  };
}
