/** Properties for a Java client. Credentials are never known, so each is a placeholder. */

import { isDnsSubdomain, isPort } from '../../base/names.ts';
import { addressOf } from '../../domains/routes/hosts.ts';
import { ownCertificate } from '../../domains/routes/place.ts';
import { known } from '../../domains/routes/read.ts';
import type { Generated } from '../../model/output.ts';
import { renderComment } from '../../source/render.ts';
import { type Access, clientsUseTls } from './access.ts';
import { FORMS, PLACEHOLDER_BOOTSTRAP } from './options.ts';
import { fileNameOf, titleOf } from './plan.ts';

const block = (comments: readonly string[], ...properties: string[]): string =>
  renderComment(comments.join('\n')) + properties.map((property) => `${property}\n`).join('');

/** A name goes into a command only where no shell could take it for anything else. */
const word = (name: string, instead: string): string => (isDnsSubdomain(name) ? name : instead);

const kubectl = ({ cluster }: Access, rest: string): string =>
  `  kubectl -n ${word(cluster.namespace, 'NAMESPACE')} get ${rest}`;

const readSecret = (access: Access, name: string, key: string): string =>
  kubectl(access, `secret ${name} -o jsonpath='{.data.${key.replaceAll('.', '\\.')}}' | base64 -d`);

function bootstrap(access: Access): string {
  const { cluster, listener, plan, endpoints } = access;
  const { host = null, port = null } = endpoints[0] ?? {};
  const knownHost = host !== null && FORMS.bootstrapHost.valid(host);
  const knownPort = port !== null && isPort(port);
  const address = addressOf(knownHost ? host : PLACEHOLDER_BOOTSTRAP, knownPort ? port : 9092);
  const title = `A client of ${titleOf(access)}.`;
  const property = `bootstrap.servers=${address}`;
  if (plan?.options.bootstrapHost.from === 'placeholder') {
    return block([title, `Placeholder: replace ${PLACEHOLDER_BOOTSTRAP} with your bootstrap host.`], property);
  }
  if (knownHost && knownPort) return block([title], property);
  const path = `{.status.listeners[?(@.name=="${word(listener.name, 'LISTENER')}")].bootstrapServers}`;
  const command = kubectl(access, `kafka ${word(cluster.name, 'CLUSTER')} -o jsonpath='${path}'`);
  return block(
    [title, `Placeholder: replace ${address} with the address that the running cluster reports:`, command],
    property,
  );
}

function trust(access: Access): string[] {
  if (!clientsUseTls(access)) return [];
  const pem = ['ssl.truststore.type=PEM', 'ssl.truststore.location=ca.crt'];
  if (access.listener.detail.tls && !ownCertificate(access).exists) {
    const secret = `${word(access.cluster.name, 'CLUSTER')}-cluster-ca-cert`;
    return [block(["The cluster's CA certificate:", `${readSecret(access, secret, 'ca.crt')} > ca.crt`], ...pem)];
  }
  const whose = access.listener.detail.tls ? "the listener's own" : "the Gateway's";
  return [
    block([`ca.crt is the CA that signed ${whose} certificate.`, 'Drop these two lines for a public CA.'], ...pem),
  ];
}

const login = (module: string, options: string): string =>
  `sasl.jaas.config=org.apache.kafka.common.security.${module} required ${options};`;

/** The first mechanism that a `custom` authentication enables. */
function customMechanism({ field }: Access): string | undefined {
  const mechanisms = known(field.get('authentication', 'listenerConfig', 'sasl.enabled.mechanisms'));
  return /^\s*([\w-]+)\s*(?:,|$)/.exec(mechanisms ?? '')?.[1];
}

function usesSasl({ listener, field }: Access): boolean {
  const type = listener.detail.authentication;
  return type === 'custom'
    ? field.get('authentication', 'sasl').bool === true
    : type === 'scram-sha-512' || type === 'oauth';
}

function credentials(access: Access): string[] {
  switch (access.listener.detail.authentication) {
    case null:
      return [];
    case 'tls':
      return [
        block(
          [
            'Placeholders: YOUR_USER is a KafkaUser of type tls,',
            'and the keystore and YOUR_PASSWORD are in its Secret:',
            readSecret(access, 'YOUR_USER', 'user.password'),
            `${readSecret(access, 'YOUR_USER', 'user.p12')} > user.p12`,
          ],
          'ssl.keystore.type=PKCS12',
          'ssl.keystore.location=user.p12',
          'ssl.keystore.password=YOUR_PASSWORD',
        ),
      ];
    case 'scram-sha-512':
      return [
        block(
          [
            'Placeholders: YOUR_USER is a KafkaUser of type scram-sha-512,',
            'and YOUR_PASSWORD is in its Secret:',
            readSecret(access, 'YOUR_USER', 'password'),
          ],
          'sasl.mechanism=SCRAM-SHA-512',
          login('scram.ScramLoginModule', 'username="YOUR_USER" password="YOUR_PASSWORD"'),
        ),
      ];
    case 'oauth':
      return [
        block(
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
        ),
      ];
    default: {
      const mechanism = usesSasl(access) && customMechanism(access);
      const comment = 'The listener has its own kind of authentication. Add the properties that it asks for.';
      return [block([comment], ...(mechanism ? [`sasl.mechanism=${mechanism.toUpperCase()}`] : []))];
    }
  }
}

export function clientProperties(access: Access): Generated {
  const protocol = `${usesSasl(access) ? 'SASL_' : ''}${clientsUseTls(access) ? 'SSL' : 'PLAINTEXT'}`;
  return {
    ok: true,
    text: [`${bootstrap(access)}security.protocol=${protocol}\n`, ...trust(access), ...credentials(access)].join('\n'),
    fileName: fileNameOf(access, 'client.properties'),
    destination: "Give it to a Java client, or to Kafka's command-line tools as their configuration file.",
    notes: [],
  };
}
