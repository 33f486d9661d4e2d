/** What is wrong between users, listeners and super users. */
import { memoize } from '../../base/memo.ts';
import { agree, code, listOf } from '../../base/words.ts';
import type { Finding } from '../../model/problem.ts';
import { suggestion } from '../../model/rule.ts';
import { remove, setValue } from '../../source/edit.ts';
import type { Field } from '../../source/field.ts';
import type { Resource } from '../../workspace/resources.ts';
import type { Cluster } from '../kafka/cluster/types.ts';
import { ANONYMOUS } from './operations.ts';
import { readAcls } from './read-acls.ts';
import * as rules from './rules.ts';
import type { KafkaUser } from './types.ts';

const CREDENTIALS = ['tls', 'scram-sha-512'];

/** `offered` are the types of authentication that the listeners of its cluster have. */
export const withoutListener = memoize((user: Resource, cluster: string, offered: readonly string[]): Finding[] => {
  const section = user.root.get('spec', 'authentication');
  const type = section.get('type');
  // A user that has neither credentials nor ACLs asks for nothing.
  if (!type.text && readAcls(user).acls.length === 0) return [];
  const has = offered.length > 0 ? `take only ${listOf(offered.map(code))}` : 'have no `authentication`';
  const needed = type.text === 'tls-external' ? 'tls' : type.text;
  const message = needed
    ? `The user ${code(user.name)} has ${code(type.text ?? '')} credentials and the listeners of ${code(cluster)} ${has}, so no client can log in as it. Give a listener ${code(needed)} authentication${offered.length > 0 ? ', or change the user' : ''}.`
    : `The user ${code(user.name)} has no \`authentication\` and the listeners of ${code(cluster)} ${has}, so its ACLs apply to no client. Give it the type of a listener.`;
  const fixes = offered.map((one) =>
    CREDENTIALS.includes(one)
      ? suggestion(`Make it a ${code(one)} user`, section.fields.length > 1 ? undefined : setValue(type, one))
      : suggestion('Remove its `authentication`, for OAuth', section.parent?.fields[1] && remove(section)),
  );
  return [
    rules.userWithoutListener.at(type, message, {
      span: type.exists ? type.span : user.root.get('metadata', 'name').span,
      fixes,
    }),
  ];
});

/** The listeners whose clients may do nothing, since they are all `ANONYMOUS`. */
export function checkAnonymous(kafka: Resource, { detail }: Cluster): Finding[] {
  const { authorizer, superUsers, allowEveryone, placeholder, principalBuilder } = detail.authorization;
  if (authorizer !== 'acls' || allowEveryone || placeholder || principalBuilder) return [];
  if (superUsers.some(({ principal }) => principal === ANONYMOUS)) return [];
  const listeners = kafka.root.get('spec', 'kafka', 'listeners').items;
  const open = listeners.filter((listener) => listener.isMap && !listener.get('authentication').exists);
  const [first] = open;
  if (!first) return [];
  const names = listOf(open.map((listener) => code(listener.get('name').text ?? '')));
  const all = open.length === listeners.length && !kafka.fragment ? " No user's ACLs can apply." : '';
  const message = `The ${agree(open, 'listener', 'listeners')} ${names} ${agree(open, 'has', 'have')} no \`authentication\`, so every client there is \`ANONYMOUS\`, whom \`simple\` authorization denies everything.${all} Add \`authentication\`, unless ACLs for \`ANONYMOUS\` are made elsewhere.`;
  return [rules.anonymousDenied.at(first.get('name'), message, { about: kafka.id })];
}

function checkSuperUser(entry: Field, listed: ReadonlySet<unknown>, principalOf: (name: string) => string | undefined) {
  const written = entry.text ?? '';
  const bare = written.replace(/^User:/, '');
  const meant = principalOf(bare.replace(/^CN=/i, '')) ?? bare;
  if (entry.unknown || meant === written || meant === '' || listed.has(meant)) return [];
  const cause =
    bare === meant ? 'Strimzi puts `User:` in front itself' : `Kafka knows that KafkaUser as ${code(meant)}`;
  const message = `${cause}, so ${code(written)} does not make it a super user. Write ${code(meant)}.`;
  return rules.superUserMismatch.at(entry, message, {
    fixes: [suggestion(`Change it to ${code(meant)}`, setValue(entry, meant))],
  });
}

export function checkSuperUsers(kafka: Resource, { detail }: Cluster, users: readonly KafkaUser[]): Finding[] {
  const entries = kafka.root.get('spec', 'kafka', 'authorization', 'superUsers').items;
  if (entries.length === 0 || detail.authorization.principalBuilder) return [];
  const principals = new Map(users.map(({ name, principal }) => [name, principal ?? undefined]));
  const listed = new Set(entries.map(({ text }) => text));
  return entries.flatMap((entry) => checkSuperUser(entry, listed, (name) => principals.get(name)));
}
