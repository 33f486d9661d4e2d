/** The part of a client's properties that says who it is. Credentials are never known, so each is a placeholder. */

import { CLUSTER_LABEL, isDnsSubdomain } from '../../base/names.ts';
import { known } from '../../domains/routes/read.ts';
import { type UserOperator, userOperatorsIn } from '../../domains/secrets/operators.ts';
import type { Field } from '../../source/field.ts';
import { renderComment } from '../../source/render.ts';
import { knownValue, readVariable } from '../../workspace/env.ts';
import type { WorkspaceIndex } from '../../workspace/index.ts';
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
function userOperatorOf(index: WorkspaceIndex, { kafka }: Access): UserOperator | undefined {
  const all = userOperatorsIn(index);
  const standalone = all.filter(
    ({ section, selector }) => !section && (selector.get(CLUSTER_LABEL) ?? kafka.name) === kafka.name,
  );
  const own = all.find(({ resource, runs }) => resource === kafka && runs);
  return own ?? (standalone.length === 1 ? standalone[0] : undefined);
}

/** The command that prints one key of a user's Secret. */
function readUserSecret(operator: UserOperator | undefined, { cluster }: Access, key: string): string {
  const prefix = operator?.prefix ? knownValue(operator.prefix) : '';
  const shown = prefix !== undefined && isDnsSubdomain(`${prefix}a`) ? prefix : 'PREFIX-';
  return readSecret(operator ? (operator.watches ?? '') : cluster.namespace, `${shown}YOUR_USER`, key);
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

function certificate(index: WorkspaceIndex, access: Access): string {
  const operator = userOperatorOf(index, access);
  const read = (key: string): string => readUserSecret(operator, access, key);
  const pkcs12 = makesPkcs12(index, operator, access);
  if (pkcs12 === false) {
    return block(
      [
        'Placeholder: YOUR_USER is a KafkaUser of type tls. The operator makes no PKCS12 keystores,',
        'so join the key and the certificate from its Secret:',
        `${read('user.key')} > user.pem`,
        `${read('user.crt')} >> user.pem`,
      ],
      'ssl.keystore.type=PEM',
      'ssl.keystore.location=user.pem',
    );
  }
  const doubt = `Where ${PKCS12_VARIABLE} is false it has neither: use user.key and user.crt as a PEM keystore.`;
  return block(
    [
      'Placeholders: YOUR_USER is a KafkaUser of type tls,',
      'and the keystore and YOUR_PASSWORD are in its Secret:',
      read('user.password'),
      `${read('user.p12')} > user.p12`,
      ...(pkcs12 ? [] : [doubt]),
    ],
    'ssl.keystore.type=PKCS12',
    'ssl.keystore.location=user.p12',
    'ssl.keystore.password=YOUR_PASSWORD',
  );
}

const login = (module: string, options: string): string =>
  `sasl.jaas.config=org.apache.kafka.common.security.${module} required ${options};`;

const scram = (index: WorkspaceIndex, access: Access): string =>
  block(
    [
      'Placeholders: YOUR_USER is a KafkaUser of type scram-sha-512,',
      'and YOUR_PASSWORD is in its Secret:',
      readUserSecret(userOperatorOf(index, access), access, 'password'),
    ],
    'sasl.mechanism=SCRAM-SHA-512',
    login('scram.ScramLoginModule', 'username="YOUR_USER" password="YOUR_PASSWORD"'),
  );

function oauth(authentication: Field): string {
  if (authentication.get('enableOauthBearer').bool !== false) {
    return block(
      [
        'Placeholders: YOUR_CLIENT_ID, YOUR_CLIENT_SECRET and YOUR_TOKEN_ENDPOINT come from your authorization server.',
        "The client needs Strimzi's kafka-oauth-client library.",
      ],
      'sasl.mechanism=OAUTHBEARER',
      'sasl.login.callback.handler.class=io.strimzi.kafka.oauth.client.JaasClientOauthLoginCallbackHandler',
      login(
        'oauthbearer.OAuthBearerLoginModule',
        'oauth.client.id="YOUR_CLIENT_ID" oauth.client.secret="YOUR_CLIENT_SECRET" oauth.token.endpoint.uri="YOUR_TOKEN_ENDPOINT"',
      ),
    );
  }
  if (authentication.get('enablePlain').bool !== true && !authentication.get('enablePlain').unknown) {
    return block(['The listener offers no mechanism. Turn on enableOauthBearer or enablePlain.']);
  }
  // Only with a token endpoint can the broker trade a client's secret for a token.
  const [user, password] = authentication.get('tokenEndpointUri').exists
    ? ['YOUR_CLIENT_ID', 'YOUR_CLIENT_SECRET']
    : ['YOUR_ACCOUNT', 'YOUR_ACCESS_TOKEN'];
  return block(
    [
      `Placeholders: ${user} and ${password} come from your authorization server.`,
      'The listener offers only PLAIN, since enableOauthBearer is false.',
    ],
    'sasl.mechanism=PLAIN',
    login('plain.PlainLoginModule', `username="${user}" password="${password}"`),
  );
}

export function usesSasl({ listener, field }: Access): boolean {
  const type = listener.detail.authentication;
  return type === 'custom'
    ? field.get('authentication', 'sasl').bool === true
    : type === 'scram-sha-512' || type === 'oauth';
}

function custom(access: Access): string {
  const mechanisms = known(access.field.get('authentication', 'listenerConfig', 'sasl.enabled.mechanisms'));
  const first = usesSasl(access) && /^\s*([\w-]+)\s*(?:,|$)/.exec(mechanisms ?? '')?.[1];
  const comment = 'The listener has its own kind of authentication. Add the properties that it asks for.';
  return block([comment], ...(first ? [`sasl.mechanism=${first.toUpperCase()}`] : []));
}

export function credentials(index: WorkspaceIndex, access: Access): string[] {
  const type = access.listener.detail.authentication;
  if (type === null) return [];
  if (type === 'tls') return [certificate(index, access)];
  if (type === 'scram-sha-512') return [scram(index, access)];
  return [type === 'oauth' ? oauth(access.field.get('authentication')) : custom(access)];
}
