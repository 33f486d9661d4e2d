/** The users of one cluster against its topics. A cell is worked out only when it is asked for. */
import { byCodeUnit, flatMap } from '../../base/collections.ts';
import { rowSubject } from '../../model/subject.ts';
import type { Why } from '../../source/span.ts';
import type { Topic } from '../topics/types.ts';
import { type Client, clientNamed, fixedStart, readsWithoutGroup } from './authorizer.ts';
import { anonymousEntrances, type Entrance, entrancesFor } from './entrances.ts';
import { type AclOperation, ANONYMOUS, OPERATIONS_ON, type ResourceType, WILDCARD } from './operations.ts';
import { EVERY_NAME, isWildcard, PatternIndex, patternKey, rangeCovered, rowKeyOf, sampleOf } from './patterns.ts';
import type { Realm } from './realms.ts';
import type { Acl, KafkaUser, NamePattern, Verdict } from './types.ts';

/** A declared topic, a name that only ACLs mention, or all other names of a pattern. */
export interface TopicRow {
  /** Such as `orders`, `shop-*` or `*`. Two KafkaTopics for one topic share it. */
  readonly label: string;
  /** Unique in its grid. */
  readonly key: string;
  /** What the authorizer is asked about. */
  readonly name: string;
  readonly pattern: NamePattern;
  readonly topic: Topic | null;
}

/** A KafkaUser, `ANONYMOUS`, or a super user that has no KafkaUser. */
export interface Party {
  readonly key: string;
  readonly name: string;
  readonly client: Client;
  readonly user: KafkaUser | null;
  /** Where its principal comes from. */
  readonly origin: Why;
  /** Null where the files do not tell. */
  readonly entrances: readonly Entrance[] | null;
}

export interface Cell {
  readonly read: Verdict;
  readonly write: Verdict;
  /** What marks and notes name it by. Null for a party that has no KafkaUser. */
  readonly subject: string | null;
}

export interface Grant {
  readonly operation: AclOperation;
  readonly verdict: Verdict;
}

/** A pattern that a user's ACLs name, with each operation that they allow or deny there. */
export interface ResourceRow {
  readonly resource: ResourceType;
  readonly pattern: NamePattern;
  readonly grants: readonly Grant[];
}

export const isLockedOut = ({ entrances }: Party): boolean => entrances?.length === 0;

export const isGranted = ({ state }: Verdict): boolean => state === 'allowed' || state === 'some-hosts';

/** All that an ACL could cover. */
const reachOf = (acl: Acl): NamePattern => (acl.unfilled ? { name: fixedStart(acl), prefix: true } : acl);

const topicAcls = ({ detail }: Client): Acl[] => detail.acls.filter(({ resource }) => resource === 'topic');

const patternOf = (acl: Acl): NamePattern => ({ name: acl.name, prefix: acl.prefix });

function listRows({ declared, users, authorizer }: Realm): TopicRow[] {
  const rowOf = (pattern: NamePattern, topic: Topic | null): TopicRow => ({
    label: rowKeyOf(pattern),
    key: topic?.detail.subject ?? patternKey(pattern),
    name: sampleOf(pattern),
    pattern,
    topic,
  });
  // No topic has a `*` in its name.
  const named = flatMap(users, topicAcls).filter((acl) => isWildcard(acl) || !acl.name.includes(WILDCARD));
  const others = new Map(named.map((acl) => [patternKey(acl), patternOf(acl)]));
  const { allowEveryone } = authorizer.authorization;
  if (allowEveryone || declared.length + others.size === 0) others.set(patternKey(EVERY_NAME), EVERY_NAME);
  for (const { name } of declared) others.delete(patternKey({ name, prefix: false }));
  return [
    ...declared.map(({ name, topic }) => rowOf({ name, prefix: false }, topic)),
    ...[...others.values()]
      .sort((a, b) => +isWildcard(a) - +isWildcard(b) || byCodeUnit(a.name, b.name))
      .map((pattern) => rowOf(pattern, null)),
  ];
}

function principalOf({ principal, detail }: KafkaUser): Why {
  const certified = principal?.startsWith('CN=');
  const reason =
    principal === null
      ? 'Its type of authentication cannot be read.'
      : `Kafka knows a user ${certified ? 'with a certificate by its subject' : 'without a certificate by its bare name'}.`;
  return { reason, span: detail.span };
}

function listParties({ cluster, users, authorizer }: Realm): Party[] {
  const byType = new Map<string | null, Entrance[] | null>();
  const entrancesOf = ({ detail: { authentication } }: KafkaUser): Entrance[] | null => {
    if (!byType.has(authentication)) byType.set(authentication, entrancesFor(cluster, authentication));
    return byType.get(authentication) ?? null;
  };
  const outsider = (name: string, origin: Why, entrances: Party['entrances']): Party => ({
    key: name,
    name,
    client: clientNamed(name),
    user: null,
    origin,
    entrances,
  });
  const known = new Set([ANONYMOUS, ...users.map(({ principal }) => principal)]);
  const superUsers = new Map(authorizer.authorization.superUsers.map(({ principal, span }) => [principal, span]));
  const open = anonymousEntrances(cluster);
  return [
    ...users
      .toSorted((a, b) => byCodeUnit(a.name, b.name))
      .map((user) => ({
        key: user.detail.subject,
        name: user.name,
        client: user,
        user,
        origin: principalOf(user),
        entrances: entrancesOf(user),
      })),
    ...[...superUsers]
      .filter(([principal]) => !known.has(principal))
      .map(([principal, span]) => outsider(principal, { reason: 'A super user that has no KafkaUser.', span }, null)),
    ...open.slice(0, 1).map((first) => outsider(ANONYMOUS, first, open)),
  ];
}

export class AccessGrid {
  readonly realm: Realm;
  /** Declared topics first. */
  readonly rows: readonly TopicRow[];
  readonly parties: readonly Party[];
  private reaches: PatternIndex<NamePattern & { at: number }> | undefined;
  private byName: { name: string; at: number }[] | undefined;

  constructor(realm: Realm) {
    this.realm = realm;
    this.rows = listRows(realm);
    this.parties = listParties(realm);
  }

  cell({ client, user }: Party, { name, label }: TopicRow): Cell {
    const { authorizer } = this.realm;
    return {
      read: authorizer.decideUse(client, 'Read', name),
      write: authorizer.decideUse(client, 'Write', name),
      subject: user && rowSubject(user.detail.subject, label),
    };
  }

  /** The operations that are allowed, or that an ACL denies. */
  grants({ client }: Party, resource: ResourceType, name: string): Grant[] {
    return OPERATIONS_ON[resource]
      .map((operation) => ({ operation, verdict: this.realm.authorizer.decide(client, operation, resource, name) }))
      .filter(({ verdict }) => isGranted(verdict) || verdict.cause === 'deny');
  }

  /** Its access may go beyond what its ACLs name. */
  private reachesAll({ client }: Party): boolean {
    const { authorizer } = this.realm;
    if (client.detail.obstacle) return client.detail.obstacle.state === 'unknown';
    return authorizer.blanket(client) !== undefined || authorizer.authorization.placeholder !== null;
  }

  private isOpen({ name }: TopicRow): boolean {
    return this.realm.authorizer.isOpen('topic', name);
  }

  /** Those whom something concerns on any of these rows. All others are denied for want of an ACL. */
  partiesOn(rows: readonly TopicRow[]): readonly Party[] {
    if (rows.some((row) => this.isOpen(row))) return this.parties;
    this.reaches ??= new PatternIndex(
      this.parties.flatMap((party, at) =>
        (this.reachesAll(party) ? [EVERY_NAME] : topicAcls(party.client).map(reachOf)).map(({ name, prefix }) => ({
          name,
          prefix,
          at,
        })),
      ),
    );
    const groups = new Set(flatMap(rows, ({ name }) => this.reaches?.groupsFor(name)));
    const found = new Set(flatMap(groups, (group) => group.map(({ at }) => at)));
    return [...found].sort((a, b) => a - b).map((at) => this.parties[at] as Party);
  }

  /** The rows on which something concerns a party. */
  rowsOf(party: Party): readonly TopicRow[] {
    if (this.reachesAll(party)) return this.rows;
    this.byName ??= this.rows.map(({ name }, at) => ({ name, at })).sort((a, b) => byCodeUnit(a.name, b.name));
    const { byName } = this;
    const patterns = new Map(topicAcls(party.client).map((acl) => [patternKey(reachOf(acl)), reachOf(acl)]));
    const covered = flatMap(patterns.values(), (pattern) => byName.slice(...rangeCovered(byName, pattern)));
    const found = new Set(covered.map(({ at }) => at));
    return this.rows.filter((row, at) => found.has(at) || this.isOpen(row));
  }

  /** The groups, transactional IDs and cluster that a party's ACLs name. */
  resourcesOf(party: Party): ResourceRow[] {
    const acls = party.client.detail.acls.filter(({ resource }) => resource !== 'topic');
    return [...new Map(acls.map((acl) => [acl.resource + patternKey(acl), acl])).values()].map((acl) => ({
      resource: acl.resource,
      pattern: patternOf(acl),
      grants: this.grants(party, acl.resource, sampleOf(acl)),
    }));
  }

  /** It may read, and may join no group, so it cannot subscribe. */
  lacksGroup({ client }: Party): boolean {
    const { authorizer } = this.realm;
    if (client.detail.obstacle || authorizer.blanket(client) || authorizer.authorization.allowEveryone) return false;
    return readsWithoutGroup(client.detail.acls).length > 0;
  }
}
