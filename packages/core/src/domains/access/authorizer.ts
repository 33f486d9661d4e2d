/** Decides as Kafka's StandardAuthorizer and AclAuthorizer do, from the plain data of a report. */
import { memoize } from '../../base/memo.ts';
import { code, listOf } from '../../base/words.ts';
import type { Span } from '../../source/span.ts';
import type { Authorization } from '../kafka/cluster/authorization.ts';
import { type AclOperation, covering, type ResourceType, WILDCARD } from './operations.ts';
import { isWildcard, PatternIndex } from './patterns.ts';
import type { Acl, UserDetail, Verdict } from './types.ts';
import { describePattern, RESOURCE_NOUNS } from './words.ts';

/** Whoever asks: a KafkaUser, or a principal that has none. */
export interface Client {
  readonly principal: string | null;
  readonly detail: Pick<UserDetail, 'acls' | 'obstacle'>;
}

const NO_ACLS = { acls: [], obstacle: null };

export const clientNamed = (principal: string | null): Client => ({ principal, detail: NO_ACLS });

const OCTET = '(25[0-5]|2[0-4]\\d|1\\d\\d|[1-9]?\\d)';
const GROUP = '(0|[1-9a-f][\\da-f]{0,3})';
const ADDRESS = new RegExp(`^(${OCTET}(\\.${OCTET}){3}|${GROUP}(:${GROUP}){7}(%\\w+)?)$`);

/** Kafka compares a host, as text, with the client's IP address as Java writes it. */
export const isClientAddress = (host: string): boolean => ADDRESS.test(host);

type AclIndex = Readonly<Record<ResourceType, PatternIndex<Acl>>>;

function indexAcls(acls: readonly Acl[]): AclIndex {
  const of = (type: ResourceType) => new PatternIndex(acls.filter(({ resource }) => resource === type));
  return { topic: of('topic'), group: of('group'), transactionalId: of('transactionalId'), cluster: of('cluster') };
}

const indexOf = memoize(indexAcls);

const unfilledIn = memoize((acls: readonly Acl[]) => acls.filter(({ unfilled }) => unfilled));

/** What an ACL's name is sure to start with, whatever its placeholders turn out to be. */
export const fixedStart = ({ name }: Acl): string => name.split(/[${*]/)[0] ?? '';

const allowsRead = (acl: Acl): boolean => !acl.deny && covering(acl, 'Read') !== undefined;

/** A mirror or a monitor looks at every group, and joins none. */
const watchesGroups = (acl: Acl): boolean => !acl.deny && isWildcard(acl) && acl.operations.includes('Describe');

/** `All` is often given to a producer, so only a `Read` that is written out makes a reader. */
export function readsWithoutGroup(acls: readonly Acl[]): Acl[] {
  if (acls.some((acl) => acl.resource === 'group' && (allowsRead(acl) || watchesGroups(acl)))) return [];
  return acls.filter((acl) => acl.resource === 'topic' && !acl.deny && acl.operations.includes('Read'));
}

/** What is allowed on each address: on all but `hosts`, or on those only. */
export interface Ruling {
  readonly elsewhere: boolean;
  /** The addresses on which the answer is the opposite, sorted. */
  readonly hosts: readonly string[];
  readonly cause: Verdict['cause'];
  readonly acl?: Acl;
  readonly span: Span | null;
}

const everywhere = (elsewhere: boolean, cause: Ruling['cause'], span: Span | null): Ruling => ({
  elsewhere,
  hosts: [],
  cause,
  span,
});

const hostsOf = (acls: readonly Acl[]): string[] => [...new Set(acls.map(({ host }) => host))].sort();

/** `acls` all match the principal, the resource and the operation. */
function weigh(acls: readonly Acl[]): Ruling | undefined {
  const [denies, allows] = [acls.filter(({ deny }) => deny), acls.filter(({ deny }) => !deny)];
  const by = (acl: Acl, elsewhere: boolean, hosts: readonly string[]): Ruling => ({
    elsewhere,
    hosts,
    cause: acl.deny ? 'deny' : 'allow',
    acl,
    span: acl.span,
  });
  const [denyAll, allowAll] = [denies, allows].map((some) => some.find(({ host }) => host === WILDCARD));
  if (denyAll) return by(denyAll, false, []);
  if (allowAll) return by(denies[0] ?? allowAll, true, hostsOf(denies));
  const denied = new Set(hostsOf(denies));
  const left = allows.filter(({ host }) => !denied.has(host));
  const decisive = left[0] ?? (allows.length > 0 ? denies[0] : undefined);
  return decisive && by(decisive, false, hostsOf(left));
}

/** Such as " from `10.0.0.1` only". Empty where the address does not matter. */
export function describeHosts({ elsewhere, hosts }: Pick<Ruling, 'elsewhere' | 'hosts'>): string {
  if (hosts.length === 0) return '';
  const list = listOf(hosts.map(code));
  return elsewhere ? ` from every address but ${list}` : ` from ${list} only`;
}

export class Authorizer {
  readonly authorization: Authorization;
  private readonly clients: readonly Client[];
  private readonly superUsers: ReadonlyMap<string | null, Span>;
  private all: { acls: readonly Acl[]; index: AclIndex } | undefined;

  /** `clients` are all of the cluster's users, since anyone's ACL closes a resource that was open to everyone. */
  constructor(authorization: Authorization, clients: readonly Client[]) {
    this.authorization = authorization;
    this.clients = clients;
    this.superUsers = new Map(authorization.superUsers.map(({ principal, span }) => [principal, span]));
  }

  private get everyones(): { acls: readonly Acl[]; index: AclIndex } {
    if (this.all) return this.all;
    const acls = this.clients.flatMap(({ detail }) => (detail.obstacle?.state === 'refused' ? [] : detail.acls));
    this.all = { acls, index: indexAcls(acls) };
    return this.all;
  }

  /** The ACLs that keep `allow.everyone.if.no.acl.found` from applying. None where that is off. */
  get closingAcls(): readonly Acl[] {
    return this.authorization.allowEveryone ? this.everyones.acls : [];
  }

  /** Whether a resource is open to every client, because no ACL names it. */
  isOpen(resource: ResourceType, name: string): boolean {
    return this.authorization.allowEveryone !== null && this.everyones.index[resource].groupsFor(name).length === 0;
  }

  /** The ruling that holds for all that a client asks, where there is one. */
  blanket({ principal, detail }: Client): Ruling | undefined {
    const { authorizer, span } = this.authorization;
    if (detail.obstacle?.state === 'refused') return everywhere(false, 'obstacle', detail.obstacle.span);
    if (authorizer === 'none') return everywhere(true, 'no-authorizer', span);
    if (authorizer === 'unknown') return everywhere(false, 'other-authorizer', span);
    const entry = this.superUsers.get(principal);
    return entry && everywhere(true, 'super-user', entry);
  }

  /** Kafka's answer to the files as they are written, with placeholders taken as text. */
  rule(client: Client, operation: AclOperation, resource: ResourceType, name: string): Ruling {
    const blanket = this.blanket(client);
    if (blanket) return blanket;
    const applies = (acl: Acl): unknown =>
      covering(acl, operation) && (acl.host === WILDCARD || acl.unfilled || isClientAddress(acl.host));
    const own = weigh(indexOf(client.detail.acls)[resource].matching(name).filter(applies));
    if (own) return own;
    const { allowEveryone } = this.authorization;
    return this.isOpen(resource, name)
      ? everywhere(true, 'allow-everyone', allowEveryone)
      : everywhere(false, 'no-acl', null);
  }

  /** A placeholder that could turn a ruling round. */
  private doubt(client: Client, operation: AclOperation, resource: ResourceType, name: string, ruling: Ruling) {
    const { cause, elsewhere, hosts } = ruling;
    const near = (acl: Acl): boolean => acl.resource === resource && name.startsWith(fixedStart(acl));
    if (cause === 'allow-everyone') return unfilledIn(this.closingAcls).find(near)?.span;
    const turns = (acl: Acl): boolean => (acl.deny ? elsewhere || hosts.length > 0 : cause === 'no-acl');
    const own = unfilledIn(client.detail.acls).find((acl) => near(acl) && turns(acl) && covering(acl, operation));
    return own?.span ?? (elsewhere ? undefined : (this.authorization.placeholder ?? undefined));
  }

  private explain(client: Client, operation: AclOperation, resource: ResourceType, name: string, ruling: Ruling) {
    const { acl, cause } = ruling;
    const noun = RESOURCE_NOUNS[resource];
    if (acl) {
      const written = covering(acl, operation);
      const rule = `An ACL ${acl.deny ? 'denies' : 'allows'} ${written} on ${describePattern(resource, acl)}`;
      if (ruling.hosts.length > 0) return `${rule}, so ${operation} works${describeHosts(ruling)}.`;
      if (acl.deny) return `${rule}, and a deny wins over any allow.`;
      return written === operation ? `${rule}.` : `${rule}, which includes ${operation}.`;
    }
    if (cause === 'obstacle') return client.detail.obstacle?.reason ?? '';
    if (cause === 'super-user') return `${code(client.principal ?? '')} is a super user, so no ACL is consulted.`;
    if (cause === 'allow-everyone')
      return `No ACL in the files names this ${noun}, and \`allow.everyone.if.no.acl.found\` is on.`;
    if (cause !== 'no-acl') return this.authorization.reason;
    const closed = this.authorization.allowEveryone
      ? ` It is not open to everyone, since an ACL for ${describePattern(resource, this.everyones.index[resource].groupsFor(name)[0]?.[0] ?? { name, prefix: false })} exists.`
      : '';
    return `No ACL allows ${code(client.principal ?? '')} to ${operation} this ${noun}.${closed}`;
  }

  /** Whether a client may do one operation on one resource, and why. */
  decide(client: Client, operation: AclOperation, resource: ResourceType, name: string): Verdict {
    const question = [client, operation, resource, name] as const;
    const ruling = this.rule(...question);
    const { cause, span, elsewhere, hosts } = ruling;
    const { obstacle } = client.detail;
    if (cause === 'other-authorizer') return { state: 'unknown', cause, reason: this.authorization.reason, span };
    if (obstacle?.state === 'unknown') return { ...obstacle, state: 'unknown', cause: 'obstacle' };
    const open = this.blanket(client) ? undefined : this.doubt(...question, ruling);
    if (open) return { state: 'unknown', cause: 'placeholder', reason: 'It depends on a placeholder.', span: open };
    const state = hosts.length > 0 ? 'some-hosts' : elsewhere ? 'allowed' : 'denied';
    return { state, cause, reason: this.explain(...question, ruling), span };
  }

  /** Whether a client can read or write a topic. It must also be let Describe it, or it never finds its brokers. */
  decideUse(client: Client, operation: 'Read' | 'Write', topic: string): Verdict {
    const own = this.decide(client, operation, 'topic', topic);
    if (own.state === 'denied' || own.state === 'unknown') return own;
    const describe = this.decide(client, 'Describe', 'topic', topic);
    if (describe.state === 'allowed' || (describe.cause === 'allow' && own.state === 'some-hosts')) return own;
    if (describe.state === 'some-hosts' && own.state === 'some-hosts') return own;
    return { ...describe, reason: `${describe.reason} Without Describe, a client cannot find the topic.` };
  }
}
