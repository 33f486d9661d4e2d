import { code, listOf, plural } from '../../base/words.ts';
import type { Summary } from '../../model/item.ts';
import { type AccessGrid, isGranted, isLockedOut, type Party, type TopicRow } from './grid.ts';
import type { Realm } from './realms.ts';
import type { Verdict } from './types.ts';

export function summarizeRealm({ name, users, topics, authorizer }: Realm): Summary {
  const { authorization } = authorizer;
  const cluster = name === '' ? 'a cluster that is not named' : code(name);
  if (authorization.authorizer === 'none')
    return {
      tone: 'info',
      sentence: `${cluster} has no authorizer, so whoever gets in can read and write every topic.`,
    };
  if (authorization.authorizer === 'unknown')
    return { tone: 'info', sentence: `Who can read or write on ${cluster} is not known.` };
  if (users.length === 0)
    return { tone: 'info', sentence: `The files have ${plural(topics.length, 'topic')} and no user for ${cluster}.` };
  const reach = topics.length > 0 ? ` with ${plural(topics.length, 'topic')}` : '';
  const sure = authorization.authorizer === 'acls' && users.every(({ detail }) => !detail.obstacle);
  return {
    tone: sure ? 'ok' : 'info',
    sentence: `On ${cluster}, ACLs decide what ${plural(users.length, 'user')} can do${reach}.`,
  };
}

export interface Audience {
  readonly readers: readonly Party[];
  readonly writers: readonly Party[];
  /** Those of whom it is not known. */
  readonly unknown: readonly Party[];
}

/** Who can read and write a topic. One whom no listener lets in can do neither. */
export function audienceOf(grid: AccessGrid, row: TopicRow): Audience {
  const cells = grid
    .partiesOn([row])
    .flatMap((party) => (isLockedOut(party) ? [] : { party, ...grid.cell(party, row) }));
  const those = (test: (cell: { read: Verdict; write: Verdict }) => boolean) =>
    cells.filter(test).map(({ party }) => party);
  return {
    readers: those(({ read }) => isGranted(read)),
    writers: those(({ write }) => isGranted(write)),
    unknown: those(({ read, write }) => read.state === 'unknown' || write.state === 'unknown'),
  };
}

const MAX_NAMED = 3;

const named = (parties: readonly Party[]): string =>
  parties.length > MAX_NAMED ? plural(parties.length, 'user') : listOf(parties.map(({ name }) => code(name)));

export function describeAudience({ readers, writers, unknown }: Audience): string {
  const doubt = unknown.length > 0 ? `It is not known for ${named(unknown)}.` : '';
  if (readers.length + writers.length === 0) return doubt || 'No user in the files can read or write it.';
  const alike = readers.length === writers.length && readers.every((party, at) => party === writers[at]);
  const nobody = unknown.length > 0 ? 'nobody is known to' : 'nobody can';
  const who = (parties: readonly Party[]): string => (parties.length > 0 ? `${named(parties)} can` : nobody);
  const sentence = alike
    ? `${named(readers)} can read and write it.`
    : `${who(writers).replace(/^n/, 'N')} write it, and ${who(readers)} read it.`;
  return `${sentence} ${doubt}`.trim();
}

/** A verdict in a word or two. */
export function verdictWord({ state, cause }: Verdict): string {
  if (state === 'unknown') return 'not known';
  if (state === 'some-hosts') return 'some hosts';
  if (state === 'allowed') return 'yes';
  return cause === 'deny' ? 'denied' : cause === 'obstacle' ? 'refused' : 'no';
}
