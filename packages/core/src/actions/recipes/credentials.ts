/** The part of a client's properties that says who it is. Credentials are never known, so each is a placeholder. */

import { CLUSTER_LABEL, isDnsSubdomain } from '../../base/names.ts';
import { known } from '../../domains/routes/read.ts';
import { type UserOperator, userOperatorsIn } from '../../domains/secrets/operators.ts';
import type { Field } from '../../source/field.ts';
import { renderComment } from '../../source/render.ts';
import { knownValue, readVariable } from '../../workspace/env.ts';
import type { WorkspaceIndex } from '../../workspace/index.ts';
import type { Resource } from '../../workspace/resources.ts';
import type { Access } from './access.ts';

export const block = (comments: readonly string[], ...properties: string[]): string =>
  renderComment(comments.join('\n')) + properties.map((property) => `${property}\n`).join('');

/** A name goes into a command only where no shell could take it for anything else. */
export const shellWord = (name: string, instead: string): string => (isDnsSubdomain(name) ? name : instead);

export const kubectlGet = (namespace: string, rest: string): string =>
  `  kubectl -n ${shellWord(namespace, 'NAMESPACE')} get ${rest}`;

export const readSecret = (namespace: string, name: string, key: string): string =>
  kubectlGet(namespace, `secret ${name} -o jsonpath='{.data.${key.replaceAll('.', '\\.')}}' | base64 -d`);

/** The Kafka's own User Operator, or else the one standalone operator that could serve its users. */
export function userOperatorOf(index: WorkspaceIndex, kafka: Resource): UserOperator | undefined {
  const all = userOperatorsIn(index);
  const standalone = all.filter(
    ({ section, selector }) => !section && (selector.get(CLUSTER_LABEL) ?? kafka.name) === kafka.name,
  );
  const own = all.find(({ resource, runs }) => resource === kafka && runs);
  return own ?? (standalone.length === 1 ? standalone[0] : undefined);
}

/** The KafkaUser that a client logs in as, where that is known. */
export interface Login {
  readonly name: string;
  /** Its certificate is issued elsewhere, so it has no Secret. */
  readonly isExternal: boolean;
}

export const userNameOf = (login: Login | undefined): string => shellWord(login?.name ?? '', 'YOUR_USER');

export const OWN_CERTIFICATE = 'Strimzi makes no Secret for this user. Bring a certificate and key of your own for CN=';

/** Gives the command that prints one key of a user's Secret. */
export function secretReader(index: WorkspaceIndex, access: Access, login: Login | undefined): (key: string) => string {
  const operator = userOperatorOf(index, access.kafka);
  const prefix = operator?.prefix ? knownValue(operator.prefix) : '';
  const shown = prefix !== undefined && isDnsSubdomain(`${prefix}a`) ? prefix : 'PREFIX-';
  const namespace = operator ? (operator.watches ?? '') : access.cluster.namespace;
  return (key) => readSecret(namespace, shown + userNameOf(login), key);
}

const PKCS12_VARIABLE = 'STRIMZI_PKCS12_KEYSTORE_GENERATION';

/** Undefined where the files do not say. A Kafka's own User Operator takes the Cluster Operator's setting. */
function makesPkcs12(index: WorkspaceIndex, operator: UserOperator | undefined, access: Access): boolean | undefined {
  if (!access.release.optionalPkcs12) return true;
  const above = index.operatorOf(access.kafka);
  const environment =
    operator && !operator.section
      ? operator
      : above && { container: above.container, namespace: above.resource.namespace, stores: [] };
  if (!environment) return undefined;
  const variable = readVariable(environment, PKCS12_VARIABLE);
  const value = variable ? knownValue(variable) : 'true';
  return value === undefined ? undefined : value.toLowerCase() !== 'false';
}

const PEM_KEYSTORE = ['ssl.keystore.type=PEM', 'ssl.keystore.location=user.pem'];

function certificate(index: WorkspaceIndex, access: Access, login: Login | undefined): string {
  const user = userNameOf(login);
  if (login?.isExternal) return block([`${OWN_CERTIFICATE}${user},`, 'joined in one file.'], ...PEM_KEYSTORE);
  const read = secretReader(index, access, login);
  const pkcs12 = makesPkcs12(index, userOperatorOf(index, access.kafka), access);
  if (pkcs12 === false) {
    return block(
      [
        `${login ? '' : 'Placeholder: '}${user} is a KafkaUser of type tls. The operator makes no PKCS12 keystores,`,
        'so join the key and the certificate from its Secret:',
        `${read('user.key')} > user.pem`,
        `${read('user.crt')} >> user.pem`,
      ],
      ...PEM_KEYSTORE,
    );
  }
  const doubt = `Where ${PKCS12_VARIABLE} is false it has neither: use user.key and user.crt as a PEM keystore.`;
  return block(
    [
      ...(login
        ? [`Placeholder: YOUR_PASSWORD is in the Secret of ${user}, with the keystore:`]
        : [
            'Placeholders: YOUR_USER is a KafkaUser of type tls,',
            'and the keystore and YOUR_PASSWORD are in its Secret:',
          ]),
      read('user.password'),
      `${read('user.p12')} > user.p12`,
      ...(pkcs12 ? [] : [doubt]),
    ],
    'ssl.keystore.type=PKCS12',
    'ssl.keystore.location=user.p12',
    'ssl.keystore.password=YOUR_PASSWORD',
  );
}

const jaas = (module: string, options: string): string =>
  `sasl.jaas.config=org.apache.kafka.common.security.${module} required ${options};`;

/** Comments that say where a SCRAM user's password is. */
export const passwordSource = (index: WorkspaceIndex, access: Access, login: Login | undefined): string[] => [
  ...(login
    ? [`Placeholder: YOUR_PASSWORD is in the Secret of ${userNameOf(login)}:`]
    : ['Placeholders: YOUR_USER is a KafkaUser of type scram-sha-512,', 'and YOUR_PASSWORD is in its Secret:']),
  secretReader(index, access, login)('password'),
];

const scram = (index: WorkspaceIndex, access: Access, login: Login | undefined): string =>
  block(
    passwordSource(index, access, login),
    'sasl.mechanism=SCRAM-SHA-512',
    jaas('scram.ScramLoginModule', `username="${userNameOf(login)}" password="YOUR_PASSWORD"`),
  );

type OauthLogin = { readonly comments: readonly string[] } & (
  | { readonly mechanism: 'OAUTHBEARER' }
  | { readonly mechanism: 'PLAIN'; readonly user: string; readonly password: string }
  | { readonly mechanism: null }
);

/** How a client logs in to an `oauth` listener. */
export function oauthLogin(authentication: Field): OauthLogin {
  if (authentication.get('enableOauthBearer').bool !== false) {
    const comment =
      'Placeholders: YOUR_CLIENT_ID, YOUR_CLIENT_SECRET and YOUR_TOKEN_ENDPOINT come from your authorization server.';
    return { mechanism: 'OAUTHBEARER', comments: [comment] };
  }
  if (authentication.get('enablePlain').bool !== true && !authentication.get('enablePlain').unknown) {
    return {
      mechanism: null,
      comments: ['The listener offers no mechanism. Turn on enableOauthBearer or enablePlain.'],
    };
  }
  // Only with a token endpoint can the broker trade a client's secret for a token.
  const [user, password] = authentication.get('tokenEndpointUri').exists
    ? ['YOUR_CLIENT_ID', 'YOUR_CLIENT_SECRET']
    : ['YOUR_ACCOUNT', 'YOUR_ACCESS_TOKEN'];
  const comments = [
    `Placeholders: ${user} and ${password} come from your authorization server.`,
    'The listener offers only PLAIN, since enableOauthBearer is false.',
  ];
  return { mechanism: 'PLAIN', user, password, comments };
}

function oauth(authentication: Field): string {
  const login = oauthLogin(authentication);
  if (login.mechanism === null) return block(login.comments);
  if (login.mechanism === 'PLAIN') {
    const options = `username="${login.user}" password="${login.password}"`;
    return block(login.comments, 'sasl.mechanism=PLAIN', jaas('plain.PlainLoginModule', options));
  }
  return block(
    [...login.comments, "The client needs Strimzi's kafka-oauth-client library."],
    'sasl.mechanism=OAUTHBEARER',
    'sasl.login.callback.handler.class=io.strimzi.kafka.oauth.client.JaasClientOauthLoginCallbackHandler',
    jaas(
      'oauthbearer.OAuthBearerLoginModule',
      'oauth.client.id="YOUR_CLIENT_ID" oauth.client.secret="YOUR_CLIENT_SECRET" oauth.token.endpoint.uri="YOUR_TOKEN_ENDPOINT"',
    ),
  );
}

export function usesSasl({ listener, field }: Access): boolean {
  const type = listener.detail.authentication;
  return type === 'custom'
    ? field.get('authentication', 'sasl').bool === true
    : type === 'scram-sha-512' || type === 'oauth';
}

export function custom(access: Access): string {
  const mechanisms = known(access.field.get('authentication', 'listenerConfig', 'sasl.enabled.mechanisms'));
  const first = usesSasl(access) && /^\s*([\w-]+)\s*(?:,|$)/.exec(mechanisms ?? '')?.[1];
  const comment = 'The listener has its own kind of authentication. Add the properties that it asks for.';
  return block([comment], ...(first ? [`sasl.mechanism=${first.toUpperCase()}`] : []));
}

export function credentials(index: WorkspaceIndex, access: Access, login: Login | undefined): string[] {
  const type = access.listener.detail.authentication;
  if (type === null) return [];
  if (type === 'tls') return [certificate(index, access, login)];
  if (type === 'scram-sha-512') return [scram(index, access, login)];
  return [type === 'oauth' ? oauth(access.field.get('authentication')) : custom(access)];
}
