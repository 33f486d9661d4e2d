/** The application's KafkaUser, and the listener that lets it in. */
import { code, listOf } from '../../base/words.ts';
import { entrancesFor } from '../../domains/access/entrances.ts';
import type { EntityOperator } from '../../domains/entity/operators.ts';
import { authorizationOf } from '../../domains/kafka/cluster/authorization.ts';
import type { Cluster } from '../../domains/kafka/cluster/types.ts';
import type { Listener } from '../../domains/kafka/listeners/types.ts';
import { ownerOf } from '../../domains/schema/index.ts';
import type { Analysis } from '../../report/analysis.ts';
import { Refused, type Transaction } from '../../report/transaction.ts';
import type { Resource } from '../../workspace/resources.ts';
import { userOperatorOf } from '../recipes/credentials.ts';
import { addResource, asRendered, type Home, namespaceOf } from './documents.ts';
import { authorizationFor, grant, type Need, unmetBy } from './permissions.ts';

export const authenticationOf = ({ root }: Resource): string | null =>
  root.get('spec', 'authentication', 'type').text ?? null;

/** The User Operator makes credentials for these. With the others a KafkaUser only holds ACLs. */
export const issuedFor = ({ detail: { authentication } }: Listener): string | null =>
  authentication === 'tls' || authentication === 'scram-sha-512' ? authentication : null;

function usersOf({ index }: Analysis, kafka: Resource, operator: EntityOperator | undefined): Resource[] {
  const watched = operator?.watches ?? kafka.namespace;
  const isStandalone = operator !== undefined && !operator.section;
  return index.users.filter(
    (user) => user.namespace === watched && (user.cluster ? ownerOf(index, user) === kafka : isStandalone),
  );
}

export function findUser(analysis: Analysis, kafka: Resource, name: string): Resource | undefined {
  const users = usersOf(analysis, kafka, userOperatorOf(analysis.index, kafka));
  const rendered = asRendered(analysis, kafka, name);
  return users.findLast((user) => user.name === name) ?? users.findLast((user) => user.name === rendered);
}

function listenersFor(cluster: Cluster, user: Resource): Listener[] {
  const names = entrancesFor(cluster, authenticationOf(user))?.map(({ listener }) => listener);
  return cluster.listeners.filter(({ name }) => names?.includes(name));
}

/** One that takes the user; then one with credentials from the operator, with any authentication, or with TLS. */
export function suggestListener(cluster: Cluster, user: Resource | undefined): Listener | undefined {
  const fitting = user ? listenersFor(cluster, user) : [];
  const rank = (one: Listener): number =>
    [
      fitting.includes(one),
      issuedFor(one) !== null,
      one.detail.authentication !== null,
      one.type === 'internal',
      one.detail.tls,
    ].reduce((sum, holds) => 2 * sum + Number(holds), 0);
  return cluster.listeners.toSorted((a, b) => rank(b) - rank(a))[0];
}

/** Changing a user's authentication would cut off the clients that it has. */
export function checkLogin(cluster: Cluster, listener: Listener, user: Resource): void {
  const fitting = listenersFor(cluster, user);
  if (fitting.includes(listener)) return;
  const type = authenticationOf(user);
  const has = type === null ? 'no authentication' : `authentication of type ${code(type)}`;
  const others =
    fitting.length > 0
      ? `the listener ${listOf(
          fitting.map(({ name }) => code(name)),
          'or',
        )}, or `
      : '';
  throw new Refused(
    `The KafkaUser ${code(user.name)} has ${has}, which the listener ${code(listener.name)} does not take. Choose ${others}another name.`,
  );
}

export function extendUser(transaction: Transaction, user: Resource, needs: readonly Need[]): void {
  transaction.edit(grant(user, unmetBy(user, needs)));
}

export function addUser(
  transaction: Transaction,
  home: Home,
  name: string,
  type: string | null,
  needs: readonly Need[],
): void {
  const { analysis } = transaction;
  const id = `${namespaceOf(home)}/${name}`;
  const rival = analysis.index.users.find((user) => user.id === id && user.cluster !== home.kafka.name);
  if (rival)
    throw new Refused(
      `${code(rival.doc.file)} has a KafkaUser ${code(name)} in this namespace that is not one of ${code(home.kafka.name)}. Choose another name.`,
    );
  const spec = {
    ...(type !== null && { authentication: { type } }),
    ...(needs.length > 0 && { authorization: authorizationFor(needs) }),
  };
  addResource(transaction, home, usersOf(analysis, home.kafka, home.operator), { kind: 'KafkaUser', name, spec });
}

/** The needs that become ACLs, and what the user should know of that. */
export function aclsUnder(
  kafka: Resource,
  principal: string,
  needs: readonly Need[],
): { needs: readonly Need[]; notes: string[] } {
  const { takesAcls, reason, superUsers, allowEveryone, principalBuilder, authorizer } = authorizationOf(kafka);
  if (takesAcls === null)
    throw new Refused(
      'The files do not tell whether this Kafka takes ACLs. Fill in or mend its `authorization` first.',
    );
  if (!takesAcls) return { needs: [], notes: [`${reason} The operator would refuse ACLs, so none is written.`] };
  if (superUsers.some((one) => one.principal === principal))
    return { needs: [], notes: [`${code(principal)} is a super user, so it needs no ACL.`] };
  const notes = [
    authorizer === 'unknown' && `${reason} These ACLs are what Kafka’s own authorizer would need.`,
    principalBuilder && `\`principal.builder.class\` names the clients, so check that this one is ${code(principal)}.`,
    allowEveryone &&
      'A topic or group is open to everyone only until it has an ACL. Other clients of these may then need ACLs too.',
  ];
  return { needs, notes: notes.filter((note) => typeof note === 'string') };
}
