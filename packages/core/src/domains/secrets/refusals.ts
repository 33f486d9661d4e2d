/** Why the User Operator, or Kafka behind it, refuses a KafkaUser, apart from its labels and its name. */
import { memoize } from '../../base/memo.ts';
import { code } from '../../base/words.ts';
import type { Finding } from '../../model/problem.ts';
import type { Release } from '../../model/releases/table.ts';
import { suggestion } from '../../model/rule.ts';
import { appendItems, combine, remove, setValue } from '../../source/edit.ts';
import type { Field } from '../../source/field.ts';
import { knownValue, readVariable } from '../../workspace/env.ts';
import type { WorkspaceIndex } from '../../workspace/index.ts';
import { annotationOf, type Resource } from '../../workspace/resources.ts';
import { authorizationOf } from '../kafka/cluster/authorization.ts';
import { KRAFT_ANNOTATION } from '../kafka/kraft/facts.ts';
import { ACLS_VARIABLE } from './keys.ts';
import type { UserOperator } from './operators.ts';
import * as rules from './refusal-rules.ts';
import type { User } from './user.ts';

const NAMED_TYPES = new Set(['topic', 'group', 'transactionalId']);

const sectionOf = ({ resource }: User): Field => resource.root.get('spec', 'authorization');

function checkName(rule: Field): Finding | [] {
  const [type, name] = [rule.get('resource', 'type'), rule.get('resource', 'name')];
  if (!NAMED_TYPES.has(type.string ?? '') || (name.exists && name.text !== '')) return [];
  const who = name.exists ? 'Kafka refuses the ACL' : "the User Operator fails before it makes any of this user's ACLs";
  const message = `This ${code(type.text ?? '')} has ${name.exists ? 'an empty' : 'no'} \`name\`, so ${who}. Name it, or write \`"*"\` for all.`;
  return rules.aclWithoutName.at(name, message);
}

function checkPasswordReference(reference: Field): Finding | [] {
  const missing = ['name', 'key'].filter((key) => !reference.get(key).exists);
  const valueFrom = reference.parent;
  // The schema asks for `valueFrom` itself.
  if (!valueFrom?.isMap || reference.unknown || missing.length === 0) return [];
  const lack = reference.exists ? missing.map(code).join(' and no ') : '`secretKeyRef`';
  const message = `The password's source has no ${lack}, so the User Operator refuses this user. Give \`secretKeyRef\` the \`name\` of a Secret and a \`key\` in it.`;
  return rules.passwordSource.at(reference, message);
}

/** What the checks that need more than the user itself start from. */
const ownFacts = memoize((user: User) => {
  const { root, version, name } = user.resource;
  const spec = root.get('spec');
  const acls = sectionOf(user).get('acls').items;
  const scram = user.authentication.string === 'scram-sha-512';
  const reference = spec.get('authentication', 'password', 'valueFrom', 'secretKeyRef');
  const findings = [...acls.flatMap(checkName), ...(scram ? [checkPasswordReference(reference)].flat() : [])];
  if (!spec.exists && version !== 'v1') {
    const message = `The user ${code(name)} has no \`spec\`, so the User Operator fails on it. Add one, with its \`authentication\`.`;
    findings.push(rules.userWithoutSpec.at(user.name, message));
  }
  if (user.paused) {
    const message = `The user ${code(name)} is paused, so the User Operator makes and changes nothing for it. Remove the annotation to let it go on.`;
    findings.push(rules.userPaused.at(user.paused, message));
  }
  const sourced = scram && ['name', 'key'].every((key) => reference.get(key).text && !reference.get(key).unknown);
  return {
    findings,
    hasAcls: sectionOf(user).get('type').string === 'simple',
    /** In `v1` the schema says all that there is to say. */
    oddRules: acls.filter(
      (rule) => version !== 'v1' && rule.isMap && rule.get('operation').exists === rule.get('operations').exists,
    ),
    password: sourced ? reference : undefined,
    zeroQuotas: spec.get('quotas').fields.filter(({ json }) => json === 0),
  };
});

const checkOperations = memoize((user: User, release: Release): Finding[] =>
  ownFacts(user).oddRules.flatMap((rule) => {
    const [one, list] = [rule.get('operation'), rule.get('operations')];
    if (!one.exists) {
      const message = 'This ACL has no `operations`, so the User Operator refuses the whole user. List what it covers.';
      return rules.aclOperations.at(list, message);
    }
    // An operator that reads users as `v1` never sees `operation`.
    if (release.apiVersions.includes('v1')) return [];
    const listed = list.items.some(({ text }) => text === one.text);
    const edits = listed ? remove(one) : combine(remove(one), appendItems(list, [one.text ?? '']));
    const message = `This ACL has both \`operation\` and \`operations\`, so Strimzi ${release.id} refuses the whole user. Keep only the list.`;
    const fixes = [suggestion('Move it into `operations`', list.isList && one.text ? edits : undefined)];
    return rules.aclOperations.at(one, message, { span: one.keySpan, fixes });
  }),
);

const checkQuotas = memoize((user: User): Finding[] =>
  ownFacts(user).zeroQuotas.map((quota) => {
    const message = `${code(quota.name)} is 0, and Kafka takes only quotas above zero, so this user never becomes ready. Leave it out for no limit.`;
    return rules.quotaZero.at(quota, message, { fixes: [suggestion('Remove the quota', remove(quota, { prune: 1 }))] });
  }),
);

/** A Secret without data is often filled by another controller, so it lacks nothing. */
function lacksKey(secret: Resource | undefined, key: string): boolean {
  const stores = secret ? ['data', 'stringData'].map((part) => secret.root.get(part)) : [];
  const written = stores.some(({ fields }) => fields.length > 0) && !stores.some(({ unknown }) => unknown);
  return written && !stores.some((store) => store.get(key).node);
}

const checkPasswordSecret = memoize((reference: Field, own: string | null, secret: Resource | undefined): Finding[] => {
  const [name, key] = [reference.get('name'), reference.get('key')];
  if (lacksKey(secret, key.text ?? '')) {
    const message = `The Secret ${code(name.text ?? '')} has no key ${code(key.text ?? '')}, so the User Operator refuses this user. Add the key, or name one that it has.`;
    return [rules.passwordSource.at(key, message)];
  }
  if (name.text !== own || key.text === 'password') return [];
  const message = `${code(own)} is this user's own Secret, whose data the User Operator replaces, so the key ${code(key.text ?? '')} is lost. Keep the password in a Secret of another name.`;
  return [rules.passwordOverwritten.at(name, message)];
});

interface Unsupported {
  readonly cause: string;
  readonly remedy: string;
  /** Sets what is missing. */
  readonly fix?: ReturnType<typeof suggestion>;
}

const SWITCHES = new Map([
  ['custom', 'supportsAdminApi'],
  ['keycloak', 'delegateToKafkaAcls'],
]);

/** Why an operator takes no user with ACLs, where the files show that. */
const whyNoAcls = memoize((operator: UserOperator, kafka: Resource | undefined): Unsupported | undefined => {
  const variable = operator.section ? undefined : readVariable(operator, ACLS_VARIABLE);
  if (variable && knownValue(variable)?.toLowerCase() === 'false')
    return { cause: `${operator.title} has \`${ACLS_VARIABLE}=false\``, remedy: 'Set that to true' };
  if (!kafka || authorizationOf(kafka).takesAcls !== false) return undefined;
  const section = kafka.root.get('spec', 'kafka', 'authorization');
  const type = section.get('type').string;
  const [subject, flag] = [`the Kafka ${code(kafka.name)}`, SWITCHES.get(type ?? '')];
  if (flag) {
    const fix = suggestion(`Set \`${flag}: true\``, setValue(section.get(flag), true));
    return { cause: `${subject} lacks \`${flag}: true\``, remedy: 'Set that, if its authorizer keeps ACLs', fix };
  }
  return {
    cause: `${subject} has ${type ? `${code(type)} authorization` : 'no `authorization`'}`,
    remedy: 'Give the Kafka `simple` authorization',
    fix: suggestion('Give the Kafka `simple` authorization', type ? undefined : setValue(section, { type: 'simple' })),
  };
});

const refuseAcls = memoize((user: User, { cause, remedy, fix }: Unsupported): Finding => {
  const section = sectionOf(user);
  const message = `The user ${code(user.resource.name)} has ACLs and ${cause}, so the User Operator refuses the user${user.getsSecret ? ' and makes no Secret' : ''}. ${remedy}, or remove the user's \`authorization\`.`;
  const alone = section.parent?.fields.length === 1;
  const removal = suggestion("Remove the user's `authorization`", alone ? undefined : remove(section));
  return rules.aclsNotSupported.at(section, message, { fixes: [fix, removal] });
});

const secretsById = memoize((index: WorkspaceIndex) => new Map(index.ofKind('Secret').map((one) => [one.id, one])));

const CA_SECRETS = [
  ['clients-ca-cert', 'ca.crt'],
  ['clients-ca', 'ca.key'],
] as const;

/** What is missing from a clients CA that the Kafka does not make itself. */
const gapInClientsCa = memoize((kafka: Resource, index: WorkspaceIndex): string | undefined => {
  if (kafka.root.get('spec', 'clientsCa', 'generateCertificateAuthority').bool !== false) return undefined;
  const gap = CA_SECRETS.find(([ending, key]) => lacksKey(secretsById(index).get(`${kafka.id}-${ending}`), key));
  return gap && `The Secret ${code(`${kafka.name}-${gap[0]}`)} has no key ${code(gap[1])}`;
});

const refuseCertificate = memoize((user: User, gap: string): Finding => {
  const message = `${gap}, so the User Operator can sign no certificate for ${code(user.resource.name)}. Put it under that key.`;
  return rules.clientsCaIncomplete.at(user.authentication, message);
});

export interface Surroundings {
  readonly operator: UserOperator | undefined;
  readonly kafka: Resource | undefined;
  /** The name of the user's own Secret. */
  readonly secret: string | null;
}

export function checkRefusals(user: User, { operator, kafka, secret }: Surroundings, index: WorkspaceIndex): Finding[] {
  const { findings, hasAcls, oddRules, password, zeroQuotas } = ownFacts(user);
  const found = [...findings];
  const unsupported = hasAcls && operator?.runs ? whyNoAcls(operator, kafka) : undefined;
  if (unsupported) found.push(refuseAcls(user, unsupported));
  if (oddRules.length > 0)
    for (const one of checkOperations(user, index.releaseOf(user.resource).release)) found.push(one);
  if (password) {
    const source = secretsById(index).get(`${user.resource.namespace}/${password.get('name').text}`);
    found.push(...checkPasswordSecret(password, secret, source));
  }
  const signed = user.authentication.string === 'tls' && operator?.runs && operator.section && kafka;
  const gap = signed && gapInClientsCa(signed, index);
  if (gap) found.push(refuseCertificate(user, gap));
  // Brokers on ZooKeeper take a quota of zero.
  if (zeroQuotas.length > 0 && runsKraft(user, kafka, index)) found.push(...checkQuotas(user));
  return found;
}

function runsKraft(user: User, kafka: Resource | undefined, index: WorkspaceIndex): boolean {
  const { release } = index.releaseOf(user.resource);
  const onlyKraft = release.kraftAnnotation === 'required' || release.kraftAnnotation === 'ignored';
  return onlyKraft || (kafka !== undefined && annotationOf(kafka, KRAFT_ANNOTATION).text === 'enabled');
}
