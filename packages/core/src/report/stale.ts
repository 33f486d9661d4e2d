import type { ReportItem } from '../model/item.ts';
import { plainSubject } from '../model/subject.ts';
import type { DocumentRef, Span } from '../source/span.ts';
import { itemsOf, mapSections } from './sections.ts';
import type { Report } from './types.ts';

const documentKey = ({ file, doc }: DocumentRef): string => `${doc}:${file}`;

/** Where environments fail to render. One that failed before too has no better result to fall back on. */
type Failures = ReadonlyMap<string | null, { readonly span: Span; readonly isNew: boolean }>;

function keep<T extends ReportItem>(
  previous: readonly T[],
  next: T[],
  broken: ReadonlyMap<string, Span>,
  failed: Failures,
): T[] {
  const held = previous.flatMap((item) => {
    const failure = failed.get(item.environment);
    if (failure && !failure.isNew && !item.detail.stale) return [];
    const stale = failure?.span ?? item.detail.inputs.map((input) => broken.get(documentKey(input))).find(Boolean);
    return stale ? [{ ...item, detail: { ...item.detail, stale } }] : [];
  });
  if (held.length === 0) return next;
  const homes = new Set(
    held.map(({ detail, environment }) => `${environment}:${documentKey(detail.span)}:${plainSubject(detail.subject)}`),
  );
  const replaced = new Set(held.map(({ environment }) => environment));
  const fresh = next.filter(({ detail, environment }) => {
    if (failed.has(environment)) return !replaced.has(environment);
    const home = documentKey(detail.span);
    return !broken.has(home) && !homes.has(`${environment}:${home}:${plainSubject(detail.subject)}`);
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
  const broken = new Map(next.detail.broken.map((span) => [documentKey(span), span]));
  const sound = new Set(previous.detail.environments.flatMap(({ name, failure }) => (failure ? [] : name)));
  const failed: Failures = new Map(
    next.detail.environments.flatMap(({ name, failure }) =>
      failure ? [[name, { span: failure, isNew: sound.has(name) }]] : [],
    ),
  );
  return {
    ...next,
    ...mapSections((name) => keep(itemsOf(previous, name), itemsOf(next, name), broken, failed)),
  };
}
