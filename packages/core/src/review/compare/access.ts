import { type AccessChange, accessChanges } from '../../domains/access/changes.ts';
import type { AccessSections } from '../../domains/access/realms.ts';
import type { KafkaUser } from '../../domains/access/types.ts';
import type { Report } from '../../report/types.ts';
import { subjectOf } from '../subjects.ts';
import type { Change, Mark } from '../types.ts';
import { change } from './change.ts';
import { pairReportItems } from './namesakes.ts';
import type { Paired } from './pair.ts';

export const pairUsers = (before: readonly KafkaUser[], after: readonly KafkaUser[]): Paired<KafkaUser> =>
  pairReportItems(before, after, subjectOf, ({ principal }) => ({ principal }));

const KINDS = { gained: 'added', lost: 'removed', unknown: 'changed' } as const;

/** The rows stay in the preview either way, so every mark is of the kind `changed`. */
function marksOf({ kind, about, subject, rows, value }: AccessChange): Mark[] {
  const gained = kind !== 'lost';
  const what = kind === 'unknown' || about === 'refusal' ? 'access' : gained ? 'gains' : 'loses';
  const [before, after] = gained || about === 'refusal' ? [null, value] : [value, null];
  return (rows.length > 0 ? rows : [subject]).map((one) => ({ subject: one, kind: 'changed', what, before, after }));
}

/** A report of an earlier version, or one that has lost its `detail`, does not tell who may do what. */
const tellsAccess = (report: Partial<AccessSections>): boolean =>
  [report.clusters, report.users, report.topics].every((items) => items?.every(({ detail }) => detail));

export function compareAccess(before: Report, after: Report): Change[] {
  if (!tellsAccess(before) || !tellsAccess(after)) return [];
  return accessChanges(before, after).map((one) =>
    change('access', KINDS[one.kind], one.kind !== 'gained', one.summary, marksOf(one)),
  );
}
