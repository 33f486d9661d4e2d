import { type AccessChange, accessChanges } from '../../domains/access/changes.ts';
import type { AccessSections } from '../../domains/access/realms.ts';
import type { KafkaUser } from '../../domains/access/types.ts';
import type { Consequence } from '../../model/consequence.ts';
import type { Report } from '../../report/types.ts';
import { subjectOf } from '../subjects.ts';
import type { Change, Mark, ResourceRef } from '../types.ts';
import { change } from './change.ts';
import { pairReportItems } from './namesakes.ts';
import type { Paired } from './pair.ts';
import type { ResourceComparison } from './resources.ts';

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

function consequenceOf({ kind, about }: AccessChange): Consequence {
  if (about === 'refusal') return 'refused';
  return ({ gained: 'weakens', lost: 'cut-off', unknown: 'unjudged' } as const)[kind];
}

const REMEDIES: Readonly<Record<AccessChange['about'], string>> = {
  acl: 'Stop the clients from using it first.',
  everything: 'Grant what the clients need with ACLs first.',
  login: 'Add a second user or listener with the new settings, and move the clients to it first.',
  refusal: 'Mend the error that the user now has.',
};

/** Access is compared within an environment, so an item is put where its resource went, as after a rename. */
function followed({ clusters, users, topics }: Report, moves: ResourceComparison['moves']): AccessSections {
  const keyOf = (kind: string, { environment, namespace, name }: Omit<ResourceRef, 'kind'>): string =>
    JSON.stringify([environment, kind, namespace, name]);
  const homes = new Map(moves.map(([was, now]) => [keyOf(was.kind, was), now.environment]));
  const follow = <Item extends Omit<ResourceRef, 'kind'>>(kind: string, items: Item[]): Item[] =>
    items.map((item) => {
      const environment = homes.get(keyOf(kind, item));
      return environment === undefined ? item : { ...item, environment };
    });
  if (homes.size === 0) return { clusters, users, topics };
  return {
    clusters: follow('Kafka', clusters),
    users: follow('KafkaUser', users),
    topics: follow('KafkaTopic', topics),
  };
}

export function compareAccess(before: Report, after: Report, moves: ResourceComparison['moves']): Change[] {
  if (!tellsAccess(before) || !tellsAccess(after)) return [];
  return accessChanges(followed(before, moves), after).map((one) =>
    change(
      'access',
      KINDS[one.kind],
      consequenceOf(one),
      one.summary,
      marksOf(one),
      one.kind === 'lost' ? REMEDIES[one.about] : null,
    ),
  );
}
