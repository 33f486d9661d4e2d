/** The subjects of a report: which there are, where each is written, and which share a name. */

import { groupBy } from '../base/collections.ts';
import { memoize } from '../base/memo.ts';
import { PatternIndex } from '../domains/access/patterns.ts';
import { problemSubject, type ReportItem } from '../model/item.ts';
import {
  BOOTSTRAP_ROW,
  formatScope,
  inEnvironment,
  parentOf,
  parseSubject,
  plainSubject,
  type Scope,
  scopeOf,
} from '../model/subject.ts';
import { allItems } from '../report/sections.ts';
import type { Report } from '../report/types.ts';
import type { Span } from '../source/span.ts';

/** An item or a problem. A report that has been through JSON may have lost its `detail`. */
export interface Scoped {
  readonly file: string | null;
  readonly environment?: string | null;
  readonly detail?: object;
}

const writtenSubject = ({ detail }: Scoped): string | undefined => (detail as ReportItem['detail'])?.subject;

export const environmentOf = (item: Scoped): string | null =>
  item.environment ?? scopeOf(writtenSubject(item) ?? '').environment;

/** An item's subject, in its environment. `plain` serves for a report without `detail`. */
export const subjectOf = (item: Scoped, plain = ''): string =>
  inEnvironment(writtenSubject(item) ?? plain, environmentOf(item));

/** The subject of a part of an item, such as a listener of a cluster. */
export const subjectWithin = (item: Scoped, part: string): string =>
  formatScope(scopeOf(subjectOf(item))) + plainSubject(part);

/** Where an item is: its full scope, whether or not its subject needs all of it. */
export const homeOf = (item: Scoped): Scope => ({
  ...scopeOf(subjectOf(item)),
  file: item.file,
});

export interface SubjectLocation {
  /** The text that decides it. Null for a problem that no file causes. */
  span: Span | null;
  /** What a problem says. */
  message?: string;
  /** Finds one of its rows: a broker, or a label. */
  row?: (name: string) => Span | undefined;
}

/** Every subject of a report but the rows of listeners and Secrets. */
const locationsIn = memoize((report: Report): ReadonlyMap<string, SubjectLocation> => {
  const locations = new Map<string, SubjectLocation>();
  for (const item of allItems(report)) locations.set(subjectOf(item), { span: item.detail.span });
  for (const cluster of report.clusters) {
    // Of two listeners with one name, the first counts.
    for (const listener of cluster.listeners.toReversed()) {
      const { subject, span, bootstrapHost } = listener.detail;
      const row = (name: string): Span | undefined => {
        if (name === BOOTSTRAP_ROW) return bootstrapHost.span ?? span;
        const broker = listener.brokers.find(({ id }) => String(id) === name);
        if (!broker) return undefined;
        return (broker.portSource === 'default' ? broker.detail.host.span : broker.detail.port.span) ?? span;
      };
      locations.set(subjectWithin(cluster, subject), { span, row });
    }
  }
  for (const secret of report.secrets) {
    const { span, labels } = secret.detail;
    const row = (key: string): Span | undefined => {
      const label = labels.findLast((candidate) => candidate.key === key);
      return label && (label.why.span ?? span);
    };
    locations.set(subjectOf(secret), { span, row });
  }
  for (const user of report.users) {
    const { span, acls } = user.detail;
    // A user has an answer for every topic, with or without an ACL.
    const row = (topic: string): Span =>
      new PatternIndex(acls.filter(({ resource }) => resource === 'topic')).matching(topic)[0]?.span ?? span;
    locations.set(subjectOf(user), { span, row });
  }
  for (const problem of report.problems)
    locations.set(problemSubject(problem), { span: problem.detail.span, message: problem.message });
  return locations;
});

/** Undefined if the report has no such subject. */
export function locate(report: Report, subject: string): SubjectLocation | undefined {
  const { row } = parseSubject(subject);
  if (row === null) return locationsIn(report).get(subject);
  const span = locationsIn(report)
    .get(parentOf(subject) ?? '')
    ?.row?.(row);
  return span && { span };
}

export interface Namesake {
  readonly subject: string;
  readonly home: Scope;
}

/** A fingerprint ends in a count where it is repeated in a report. */
const REPEAT = /#(\d+)$/;

export const withoutRepeat = (fingerprint: string): string => fingerprint.replace(REPEAT, '');

export const repeatOf = (fingerprint: string): number => Number(REPEAT.exec(fingerprint)?.[1] ?? 0);

const nameOf = (subject: string): string =>
  parseSubject(subject).type === 'problem' ? withoutRepeat(plainSubject(subject)) : plainSubject(subject);

const namesakesIn = memoize((report: Report): ReadonlyMap<string, readonly Namesake[]> => {
  const items = allItems(report).map((item) => ({ subject: subjectOf(item), home: homeOf(item) }));
  // The count in a fingerprint runs through all files, so it changes when a namesake comes or goes. This one does not.
  const counts = new Map<string, number>();
  const problems = report.problems.map((problem) => {
    const subject = problemSubject(problem);
    const home = homeOf(problem);
    const key = formatScope(home) + nameOf(subject);
    const ordinal = counts.get(key) ?? 0;
    counts.set(key, ordinal + 1);
    return { subject, home: { ...home, ordinal } };
  });
  return groupBy([...items, ...problems], ({ subject }) => nameOf(subject));
});

/** All items or problems of a report that have the name of this one, whatever their scope. */
export const namesakesOf = (report: Report, subject: string): readonly Namesake[] =>
  namesakesIn(report).get(nameOf(subject)) ?? [];
