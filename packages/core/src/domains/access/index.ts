import { KeyedCache, memoize } from '../../base/memo.ts';
import { code } from '../../base/words.ts';
import type { Resolved } from '../../model/item.ts';
import type { Finding } from '../../model/problem.ts';
import { buildSubject } from '../../model/subject.ts';
import type { WorkspaceIndex } from '../../workspace/index.ts';
import type { Resource } from '../../workspace/resources.ts';
import type { ResolvedSettings } from '../../workspace/settings.ts';
import { resolveSecrets } from '../secrets/index.ts';
import type { UserSecret } from '../secrets/types.ts';
import type { User } from '../secrets/user.ts';
import { checkAcls, checkGroup, checkNearTopics } from './check-acls.ts';
import { checkAnonymous, checkSuperUsers, withoutListener } from './check-logins.ts';
import { entrancesFor } from './entrances.ts';
import { NearTopics } from './near-topics.ts';
import { readAcls } from './read-acls.ts';
import { type AccessSections, type Realm, realmsOf } from './realms.ts';
import { userWithoutListener } from './rules.ts';
import type { KafkaUser, UserDetail } from './types.ts';

const PRINCIPAL_PREFIXES = new Map([
  ['tls', 'CN='],
  ['tls-external', 'CN='],
  ['scram-sha-512', ''],
]);

/** `unserved` says why no operator in the files acts on it. */
function obstacleOf(user: User, { detail }: UserSecret, unserved: string | null): UserDetail['obstacle'] {
  const { blockedBy, outcome } = detail;
  const refusal = blockedBy?.by === 'user' ? blockedBy : outcome.state === 'refused' ? outcome : undefined;
  if (refusal) return { state: 'refused', reason: refusal.reason, span: refusal.span ?? user.name.span };
  if (unserved) return { state: 'unknown', reason: unserved, span: user.name.span };
  if (user.paused) {
    const reason = 'The user is paused, so Kafka may have other ACLs for it than the files.';
    return { state: 'unknown', reason, span: user.paused.span };
  }
  const { unread } = readAcls(user.resource);
  return unread ? { state: 'unknown', reason: 'One of its ACLs cannot be read.', span: unread.span } : null;
}

/** The Kafka comes as plain values, so that an edit to it leaves its users as they are. */
const userOf = memoize(
  (user: User, secret: UserSecret, unserved: string | null, ...[file, home, kafka]: string[]): KafkaUser => {
    const { doc, name, namespace, root, cluster } = user.resource;
    const section = root.get('spec', 'authentication');
    const authentication = section.exists ? (user.authentication.text ?? '') : null;
    const prefix = authentication === null ? '' : PRINCIPAL_PREFIXES.get(authentication);
    return {
      file: doc.file,
      environment: null,
      namespace,
      name,
      principal: prefix === undefined ? null : prefix + name,
      detail: {
        subject: buildSubject('user', namespace, name),
        span: user.name.span,
        inputs: secret.detail.inputs,
        cluster: file === undefined ? null : { file, namespace: home ?? '', name: kafka ?? '' },
        clusterLabel: cluster ?? null,
        authentication,
        acls: readAcls(user.resource).acls,
        obstacle: obstacleOf(user, secret, unserved),
      },
    };
  },
);

/** The same finder for as long as a cluster's topics keep their names, so that its users are not checked again. */
const finders = memoize((_: ResolvedSettings) => new KeyedCache<NearTopics>());

function checkUsers(realm: Realm, resourceOf: (user: KafkaUser) => Resource, near: NearTopics | undefined): Finding[] {
  const { cluster, authorizer } = realm;
  const { authorizer: kind, allowEveryone, placeholder } = authorizer.authorization;
  const byAcls = kind === 'acls' || kind === 'assumed';
  const offered = [...new Set(cluster?.listeners.flatMap(({ detail }) => detail.authentication ?? []))];
  const shut = new Map<string | null, boolean>();
  const findings: Finding[] = [];
  const add = (more: readonly Finding[]): void => {
    for (const finding of more) findings.push(finding);
  };
  for (const user of realm.users) {
    const resource = resourceOf(user);
    const { authentication, obstacle } = user.detail;
    if (!shut.has(authentication)) shut.set(authentication, entrancesFor(cluster, authentication)?.length === 0);
    if (shut.get(authentication) && !obstacle) add(withoutListener(resource, realm.name, offered));
    if (kind === 'unknown') continue;
    add(checkAcls(resource));
    if (near) add(checkNearTopics(resource, near));
    if (byAcls && !allowEveryone && !placeholder && !authorizer.blanket(user)) add(checkGroup(resource));
  }
  return findings;
}

type Earlier = Omit<AccessSections, 'users'> & { readonly secrets: readonly UserSecret[] };

/** Each KafkaUser as Kafka's authorizer will know it, and what is wrong between users, listeners and topics. */
export function resolveUsers(index: WorkspaceIndex, { clusters, topics, secrets }: Earlier): Resolved<KafkaUser> {
  const { users, operators, kafkas } = resolveSecrets(index);
  const resources = new Map<KafkaUser, Resource>();
  const items = secrets.map((secret, at) => {
    const [user, operator, kafka] = [users[at] as User, operators[at], kafkas[at]];
    const lost = operator ? !operator.runs : kafka !== undefined || !user.resource.cluster;
    const unserved = lost ? `No User Operator in the files acts on ${code(user.resource.name)}.` : null;
    const item = userOf(user, secret, unserved, ...(kafka ? [kafka.doc.file, kafka.namespace, kafka.name] : []));
    resources.set(item, user.resource);
    return item;
  });
  const cache = finders(index.settings);
  // The clusters' realms come first, in the order of the Kafkas.
  const findings = realmsOf({ clusters, topics, users: items }).flatMap((realm, at) => {
    const [kafka, { cluster }] = [index.kafkas[at], realm];
    const names = realm.users.length > 0 ? realm.topics.map(({ name, topic }) => `${name} ${topic}`).join('\n') : '';
    const near = names ? cache.get(names, () => new NearTopics(realm.topics)) : undefined;
    const anonymous = kafka && cluster ? checkAnonymous(kafka, cluster) : [];
    const own = checkUsers(realm, (user) => resources.get(user) as Resource, near);
    // Where no listener authenticates, one warning says it for all users.
    const toldOnce = anonymous.length > 0 && cluster?.listeners.every(({ detail }) => detail.authentication === null);
    return [
      ...anonymous,
      ...(kafka && cluster ? checkSuperUsers(kafka, cluster, realm.users) : []),
      ...(toldOnce ? own.filter(({ code }) => code !== userWithoutListener.code) : own),
    ];
  });
  cache.sweep();
  return { items, findings };
}
