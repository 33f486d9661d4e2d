import type { ItemDetail } from '../model/item.ts';
import { plainSubject } from '../model/subject.ts';
import type { DocumentRef, Span } from '../source/span.ts';
import { itemsOf, mapSections } from './sections.ts';
import type { Report } from './types.ts';

interface Item {
  readonly detail: ItemDetail;
}

const placeOf = ({ file, doc }: DocumentRef): string => `${doc}:${file}`;

function keep<T extends Item>(previous: readonly T[], next: T[], broken: ReadonlyMap<string, Span>): T[] {
  const held = previous.flatMap((item) => {
    const stale = item.detail.inputs.map((input) => broken.get(placeOf(input))).find(Boolean);
    return stale ? [{ ...item, detail: { ...item.detail, stale } }] : [];
  });
  if (held.length === 0) return next;
  const homes = new Set(held.map(({ detail }) => `${placeOf(detail.span)}:${plainSubject(detail.subject)}`));
  const fresh = next.filter(({ detail }) => {
    const home = placeOf(detail.span);
    return !broken.has(home) && !homes.has(`${home}:${plainSubject(detail.subject)}`);
  });
  return [...fresh, ...held].sort(({ detail: { span: a } }, { detail: { span: b } }) =>
    a.file === b.file ? a.doc - b.doc || a.start - b.start : a.file < b.file ? -1 : 1,
  );
}

/**
 * The report to show while a document is half typed. Items that were worked out from a document that no longer parses
 * are taken from the report shown before, and marked stale. Problems are always the present ones.
 */
export function keepStale(previous: Report | null | undefined, next: Report): Report {
  if (!previous || next.detail.broken.length === 0) return next;
  const broken = new Map(next.detail.broken.map((span) => [placeOf(span), span]));
  return {
    ...next,
    ...mapSections((name) => keep(itemsOf(previous, name), itemsOf(next, name), broken)),
  };
}
