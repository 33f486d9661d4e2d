import { groupBy } from '../base/collections.ts';
import { memoize } from '../base/memo.ts';
import type { DocumentRef, Span } from '../source/span.ts';
import type { Finding, Problem } from './problem.ts';
import {
  buildSubject,
  inEnvironment,
  plainSubject,
  type Scope,
  scopeOf,
  withoutEnvironment,
  withScope,
} from './subject.ts';

/** What the `detail` of every cluster, Secret, sidecar and pod holds. */
export interface ItemDetail {
  /**
   * Its identity, such as `cluster:kafka/main`, which no other item of the report has. A domain gives the plain subject,
   * and the report adds a scope where there are namesakes or environments. See `subject.ts`.
   */
  readonly subject: string;
  /** Where it is named. */
  readonly span: Span;
  /** Every document that it was worked out from, its own first. */
  readonly inputs: readonly DocumentRef[];
  /** Set by the studio when it shows this earlier result because one of the inputs no longer parses. */
  readonly stale?: Span;
}

/** Some items in one sentence, whatever problems the report has besides. */
export interface Summary {
  readonly tone: 'ok' | 'info' | 'warning' | 'error';
  readonly sentence: string;
}

/** What a feature adds to the report. */
export interface Resolved<Item> {
  readonly items: Item[];
  readonly findings: readonly Finding[];
}

export const refOf = ({ file, doc }: DocumentRef): DocumentRef => ({ file, doc });

/** What all items of a report have in common. */
export interface ReportItem {
  readonly file: string;
  readonly environment: string | null;
  readonly detail: ItemDetail;
  /** Parts that have subjects of their own. */
  readonly listeners?: readonly { readonly detail: { readonly subject: string } }[];
}

/** How a query names an item. Every query that is about one takes it under the key `item`, and is routed by it. */
export interface ItemRef {
  readonly environment: string | null;
  /** Without the environment, as that environment's engine knows it. It holds no position, so it outlasts edits. */
  readonly subject: string;
}

export const itemRef = ({ environment, detail }: ReportItem): ItemRef => ({
  environment,
  subject: withoutEnvironment(detail.subject),
});

/** A key for lists and selections. Unlike the subject, it stays the same when a namesake comes or goes. */
export const itemKey = ({ file, detail }: ReportItem): string => withScope(detail.subject, { file });

/** Where an item is among those of one engine, or -1. It never settles for a namesake. */
export function indexOfItem(items: readonly ReportItem[], { subject }: ItemRef): number {
  const [plain, { file, ordinal }] = [plainSubject(subject), scopeOf(subject)];
  const namesakes = items.filter((item) => plainSubject(item.detail.subject) === plain);
  if (file === null && namesakes.length > 1) return -1;
  const found = namesakes.filter((item) => file === null || item.file === file)[ordinal];
  return found ? items.indexOf(found) : -1;
}

export const findItem = <Item extends ReportItem>(items: readonly Item[], ref: ItemRef): Item | undefined =>
  items[indexOfItem(items, ref)];

export const problemSubject = (problem: Problem): string =>
  inEnvironment(buildSubject('problem', problem.detail.fingerprint), problem.environment);

/** A copy of an item in which its subject, and those of its parts, have some of their scope replaced. */
export function withItemScope<Item extends ReportItem>(item: Item, scope: Partial<Scope>): Item {
  const scoped = <Part extends { detail: { subject: string } }>(part: Part): Part => ({
    ...part,
    detail: { ...part.detail, subject: withScope(part.detail.subject, scope) },
  });
  return { ...scoped(item), ...(item.listeners && { listeners: item.listeners.map(scoped) }) };
}

const asNamesake = memoize((item: ReportItem, ordinal: number) => withItemScope(item, { file: item.file, ordinal }));

/** Gives items that share a subject each its file as a scope. The others stay the objects that they are. */
export function distinguishNamesakes<Item extends ReportItem>(items: Item[]): Item[] {
  const bySubject = groupBy(items, ({ detail }) => detail.subject);
  if (bySubject.size === items.length) return items;
  const ordinals = new Map<Item, number>();
  for (const namesakes of bySubject.values()) {
    if (namesakes.length === 1) continue;
    for (const inFile of groupBy(namesakes, ({ file }) => file).values())
      for (const [ordinal, item] of inFile.entries()) ordinals.set(item, ordinal);
  }
  return items.map((item) => {
    const ordinal = ordinals.get(item);
    return ordinal === undefined ? item : (asNamesake(item, ordinal) as Item);
  });
}

/** The reference to one of a domain's own items, which have no scope yet. */
export const refAmong = (items: ReportItem[], item: ReportItem): ItemRef =>
  itemRef(distinguishNamesakes(items)[items.indexOf(item)] ?? item);
