/** The access that users gain and lose between two reports. ACLs that are reordered, split or equivalent give nothing. */
import { groupBy } from '../../base/collections.ts';
import { code, listOf } from '../../base/words.ts';
import { rowSubject } from '../../model/subject.ts';
import type { Span } from '../../source/span.ts';
import { Authorizer, type Client, clientNamed, describeHosts } from './authorizer.ts';
import { type Difference, differencesBetween, type Side } from './differences.ts';
import { anonymousEntrances, entrancesFor } from './entrances.ts';
import { ANONYMOUS } from './operations.ts';
import { isWildcard, PatternIndex, rangeCovered, rowKeyOf } from './patterns.ts';
import { type AccessSections, type Realm, realmsOf } from './realms.ts';
import type { KafkaUser } from './types.ts';
import { describeOperations, describePattern } from './words.ts';

export interface AccessChange {
  /** `unknown`: who may do what can no longer be told, or could not be before. */
  readonly kind: 'gained' | 'lost' | 'unknown';
  /**
   * `acl`: some operations on some names. `everything`: a super user, or a cluster without an authorizer. `login`: its
   * first or last listener, or its type of credentials. `refusal`: the User Operator starts to refuse it.
   */
  readonly about: 'acl' | 'everything' | 'login' | 'refusal';
  /** Null where it is about `ANONYMOUS`, or about all clients of a cluster. */
  readonly user: string | null;
  /** The user's, or else the cluster's. */
  readonly subject: string;
  /** The preview's rows that it touches, each the user and one topic. A wide pattern lists only the first. */
  readonly rows: readonly string[];
  /** What is gained or lost, in a few words, such as "Read and Describe". */
  readonly value: string;
  /** One sentence. Backticks mark quoted values. */
  readonly summary: string;
  /** What decided it in each report, such as an ACL. Null where nothing did. */
  readonly before: Span | null;
  readonly after: Span | null;
}

/** Whoever a change is about. */
interface Party extends Pick<AccessChange, 'user' | 'subject'> {
  /** Starts a sentence. */
  readonly title: string;
}

const MAX_ROWS = 50;

const NO_SPANS = { before: null, after: null };

function change(
  { user, subject, title }: Party,
  about: AccessChange['about'],
  kind: AccessChange['kind'],
  value: string,
  says: string,
  { before, after }: Pick<AccessChange, 'before' | 'after'> = NO_SPANS,
): AccessChange {
  return { kind, about, user, subject, rows: [], value, summary: `${title} ${says}`, before, after };
}

/** The topics that a difference covers: those that the files declare, or the one that it names. */
function topicsOf({ resource, pattern, except }: Difference, { declared }: Realm): { names: string[]; more: boolean } {
  if (resource !== 'topic') return { names: [], more: false };
  if (!pattern.prefix && !isWildcard(pattern)) return { names: [pattern.name], more: false };
  const [start, end] = rangeCovered(declared, pattern);
  const spared = new PatternIndex(except);
  const first = declared.slice(start, Math.min(end, start + MAX_ROWS)).map(({ name }) => name);
  return { names: first.filter((name) => spared.groupsFor(name).length === 0), more: end - start > MAX_ROWS };
}

function describe(party: Party, difference: Difference, realm: Realm, caveat: string): AccessChange {
  const { kind, resource, pattern, except, operations } = difference;
  const place = resource === 'topic' && party.user !== null ? '' : ` on ${describePattern(resource, pattern)}`;
  const value = (describeOperations(resource, operations) + place + describeHosts(difference)).replaceAll('`', '');
  const { names, more } = topicsOf(difference, realm);
  const named = names.length > 0 && (pattern.prefix || isWildcard(pattern));
  const examples = more ? names.slice(0, 3) : names;
  const parts = [
    `${kind === 'gained' ? 'gains' : 'loses'} ${describeOperations(resource, operations)} on ${describePattern(resource, pattern)}${describeHosts(difference)}`,
    except.length > 0 && `except ${listOf(except.map((one) => describePattern(resource, one)))}`,
    named && `which covers ${listOf(examples.map(code))}${more ? ' among others' : ''}`,
  ];
  const labels = new Set(resource === 'topic' && party.user !== null ? [...names, rowKeyOf(pattern)] : []);
  const rows = [...labels].map((label) => rowSubject(party.subject, label));
  return { ...change(party, 'acl', kind, value, `${parts.filter(Boolean).join(', ')}${caveat}.`, difference), rows };
}

const isExternal = (realm: Realm | undefined): boolean => realm?.authorizer.authorization.authorizer === 'unknown';

/** Under an authorizer that is not known, ACLs are still compared, as Kafka's own would read them. */
const comparable = (realm: Realm): Realm =>
  isExternal(realm)
    ? {
        ...realm,
        authorizer: new Authorizer({ ...realm.authorizer.authorization, authorizer: 'acls' }, realm.users),
      }
    : realm;

interface Placed {
  readonly realm: Realm;
  readonly external: boolean;
  readonly client: Client | null;
}

const sideOf = ({ realm, client }: Placed): Side => ({ authorizer: realm.authorizer, client });

function permissionChanges(party: Party, was: Placed, now: Placed, wide: boolean): AccessChange[] {
  const [before, after] = [was, now].map(({ realm, client }) => {
    const blanket = client ? realm.authorizer.blanket(client) : undefined;
    return blanket?.elsewhere ? blanket : undefined;
  });
  const doubted = [was, now].some(({ client }) => client?.detail.obstacle?.state === 'unknown');
  const doubt = doubted ? ', as far as the files tell' : '';
  const caveat = was.external || now.external ? ', if the authorizer of its cluster goes by that' : doubt;
  const spans = { before: before?.span ?? null, after: after?.span ?? null };
  const blanket = after ?? before;
  if (before && after) return [];
  if (blanket) {
    const ground = blanket.cause === 'super-user' ? 'as a super user' : 'on a cluster without an authorizer';
    const rest = now.client ? ', and keeps only what ACLs allow' : '';
    const says = after
      ? `gains every operation on everything, ${ground}`
      : `loses the unlimited access that it had ${ground}${rest}`;
    return [change(party, 'everything', after ? 'gained' : 'lost', 'everything', `${says}${caveat}.`, spans)];
  }
  return differencesBetween(sideOf(was), sideOf(now), wide).map((difference) =>
    describe(party, difference, (difference.kind === 'gained' ? now : was).realm, caveat),
  );
}

interface PlacedUser extends Placed {
  readonly user: KafkaUser;
}

const credentialsOf = ({ detail }: KafkaUser): string =>
  detail.authentication === null ? 'no authentication' : code(detail.authentication);

function loginChanges(party: Party, was: PlacedUser, now: PlacedUser): AccessChange[] {
  const spans = { before: was.user.detail.span, after: now.user.detail.span };
  if (was.user.detail.authentication !== now.user.detail.authentication) {
    const says = `has ${credentialsOf(now.user)} in place of ${credentialsOf(was.user)}, so its clients need other credentials.`;
    return [change(party, 'login', 'lost', credentialsOf(was.user), says, spans)];
  }
  const [before, after] = [was, now].map(({ realm, user }) => entrancesFor(realm.cluster, user.detail.authentication));
  if (!before || !after || before.length > 0 === after.length > 0) return [];
  const listeners = listOf([...before, ...after].map(({ listener }) => code(listener)));
  const at = { before: before[0]?.span ?? null, after: after[0]?.span ?? null };
  return after.length > 0
    ? [change(party, 'login', 'gained', listeners, `can now log in, through ${listeners}.`, at)]
    : [change(party, 'login', 'lost', listeners, `can no longer log in, which it could through ${listeners}.`, at)];
}

const isRefused = ({ detail }: KafkaUser): boolean => detail.obstacle?.state === 'refused';

const textOfAcls = ({ detail }: KafkaUser): string => JSON.stringify(detail.acls.map((acl) => ({ ...acl, span: 0 })));

/** A user that comes or goes also gains or loses all that is open to everyone. */
function openChanges(party: Party, { realm, user, external }: PlacedUser, added: boolean): AccessChange[] {
  const { allowEveryone } = realm.authorizer.authorization;
  if (!allowEveryone || external || realm.authorizer.blanket(user)) return [];
  const says = `${added ? 'gains' : 'loses'} every operation on whatever no ACL names, by \`allow.everyone.if.no.acl.found\`.`;
  const spans = { before: added ? null : allowEveryone, after: added ? allowEveryone : null };
  return [change(party, 'everything', added ? 'gained' : 'lost', 'whatever no ACL names', says, spans)];
}

const standing = ({ realm, user }: PlacedUser) => realm.authorizer.blanket(user)?.cause;

function userChanges(was: PlacedUser | undefined, now: PlacedUser | undefined): AccessChange[] {
  const present = (now ?? was) as PlacedUser;
  const { name, detail } = present.user;
  const party = { user: name, subject: detail.subject, title: `User ${code(name)}` };
  if (was && now && isRefused(now.user) && !isRefused(was.user)) {
    const says = 'is now refused, so Kafka keeps the access that it had, and a new cluster gives it none.';
    return [change(party, 'refusal', 'lost', 'refused', says, { before: null, after: detail.obstacle?.span ?? null })];
  }
  const absent = { ...present, client: null };
  const shutOut = ({ realm, user }: PlacedUser) =>
    entrancesFor(realm.cluster, user.detail.authentication)?.length === 0;
  // Where no listener lets it in, the lack of an authorizer gives it nothing.
  if ((!was || !now) && standing(present) === 'no-authorizer' && shutOut(present)) return [];
  if (!was || !now)
    return [...permissionChanges(party, was ?? absent, now ?? absent, false), ...openChanges(party, present, !was)];
  const alike =
    standing(was) === standing(now) &&
    (was.user.detail.acls === now.user.detail.acls || textOfAcls(was.user) === textOfAcls(now.user));
  const skipped = alike || was.external !== now.external;
  return [...loginChanges(party, was, now), ...(skipped ? [] : permissionChanges(party, was, now, false))];
}

/** A client that has no ACL and is no super user. */
const ANYONE = clientNamed(null);

/** What changes for clients that have no KafkaUser. */
function clusterChanges(was: Realm, now: Realm): AccessChange[] {
  if (!was.cluster || !now.cluster) return [];
  const party = (title: string): Party => ({ user: null, subject: now.key, title });
  const [before, after] = [was.authorizer.authorization, now.authorizer.authorization];
  if (isExternal(was) !== isExternal(now)) {
    const says = `${isExternal(now) ? 'can no longer' : 'could not before'} be told from the files. ${(isExternal(now) ? after : before).reason}`;
    const spans = { before: before.span, after: after.span };
    return [change(party(`Who may do what on ${code(now.name)}`), 'everything', 'unknown', 'not known', says, spans)];
  }
  if (isExternal(now) || before.authorizer === 'assumed' || after.authorizer === 'assumed') return [];
  const compare = (title: string, clientIn: (realm: Realm) => Client | null): AccessChange[] => {
    const placed = (realm: Realm): Placed => ({ realm, external: false, client: clientIn(realm) });
    return permissionChanges(party(title), placed(was), placed(now), true);
  };
  const anonymous = (realm: Realm) => (anonymousEntrances(realm.cluster).length > 0 ? clientNamed(ANONYMOUS) : null);
  const open = before.authorizer === after.authorizer && (before.allowEveryone ?? after.allowEveryone) !== null;
  return [
    ...compare(`A client of ${code(now.name)} without credentials (\`ANONYMOUS\`)`, anonymous),
    ...(open ? compare(`Every user of ${code(now.name)}, apart from its own ACLs,`, () => ANYONE) : []),
  ];
}

/** Namesakes are paired by their files, and those that are left over in order. */
function pairUp<Item>(
  before: readonly Item[],
  after: readonly Item[],
  nameOf: (item: Item) => string,
  fileOf: (item: Item) => string | undefined,
): [Item | undefined, Item | undefined][] {
  const pairs: [Item | undefined, Item | undefined][] = [];
  let [olds, news] = [before, after];
  for (const keyOf of [(item: Item) => `${nameOf(item)}\n${fileOf(item)}`, nameOf]) {
    const waiting = groupBy(olds.toReversed(), keyOf);
    news = news.filter((item) => {
      const old = waiting.get(keyOf(item))?.pop();
      if (old) pairs.push([old, item]);
      return !old;
    });
    olds = [...waiting.values()].flat();
  }
  for (const old of olds) pairs.push([old, undefined]);
  for (const item of news) pairs.push([undefined, item]);
  return pairs;
}

const usersIn = (realms: readonly Realm[]): PlacedUser[] =>
  realms.flatMap((written) => {
    const realm = comparable(written);
    return realm.users.map((user) => ({ realm, external: realm !== written, user, client: user }));
  });

/** Items of different environments are never compared with each other. Both reports need their `detail`. */
export function accessChanges(before: AccessSections, after: AccessSections): AccessChange[] {
  const [was, now] = [realmsOf(before), realmsOf(after)];
  const realms = pairUp(
    was,
    now,
    ({ environment, namespace, name }) => `${environment}\n${namespace}\n${name}`,
    ({ cluster }) => cluster?.file,
  );
  const users = pairUp(
    usersIn(was),
    usersIn(now),
    ({ realm, user }) => `${realm.environment}\n${user.namespace}\n${user.name}\n${user.detail.clusterLabel}`,
    ({ user }) => user.file,
  );
  return [
    ...realms.flatMap(([old, present]) => (old && present ? clusterChanges(old, present) : [])),
    ...users.flatMap(([old, present]) => userChanges(old, present)),
  ];
}
