/** Properties for a Java client. */

import { isPort } from '../../base/names.ts';
import { agree } from '../../base/words.ts';
import { addressOf } from '../../domains/routes/hosts.ts';
import { isInEveryCertificate, ownCertificate } from '../../domains/routes/listener-context.ts';
import type { Generated } from '../../model/output.ts';
import type { Analysis } from '../../report/analysis.ts';
import { type Access, clientsUseTls } from './access.ts';
import { block, credentials, kubectlGet, type Login, readSecret, shellWord, usesSasl } from './credentials.ts';
import { FORMS, PLACEHOLDER_BOOTSTRAP } from './options.ts';
import { fileNameOf, titleOf } from './plan.ts';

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
  const path = `{.status.listeners[?(@.name=="${shellWord(listener.name, 'LISTENER')}")].bootstrapServers}`;
  const command = kubectlGet(cluster.namespace, `kafka ${shellWord(cluster.name, 'CLUSTER')} -o jsonpath='${path}'`);
  const unknown = knownHost ? '9092 with the port' : `${address} with the address`;
  return block([title, `Placeholder: replace ${unknown} that the running cluster reports:`, command], property);
}

/** How a client library spells the settings that differ. */
interface Dialect {
  /** The properties that make it trust `ca.crt`. */
  readonly trust: readonly string[];
  readonly noHostVerification: string;
}

const JAVA: Dialect = {
  trust: ['ssl.truststore.type=PEM', 'ssl.truststore.location=ca.crt'],
  noHostVerification: 'ssl.endpoint.identification.algorithm=',
};

function trust(access: Access, { trust: pem }: Dialect): string[] {
  if (!clientsUseTls(access)) return [];
  const { cluster, listener } = access;
  if (listener.detail.tls && !ownCertificate(access).exists) {
    const secret = `${shellWord(cluster.name, 'CLUSTER')}-cluster-ca-cert`;
    const command = `${readSecret(cluster.namespace, secret, 'ca.crt')} > ca.crt`;
    return [block(["The cluster's CA certificate:", command], ...pem)];
  }
  const whose = listener.detail.tls ? "the listener's own" : "the Gateway's";
  return [
    block(
      [
        `ca.crt is the CA that signed ${whose} certificate.`,
        `Drop ${agree(pem, 'this line', 'these two lines')} for a public CA.`,
      ],
      ...pem,
    ),
  ];
}

/** Strimzi cannot know which node a broker will run on, so its certificates hold no node's address. */
function hostVerification(access: Access, { noHostVerification: off }: Dialect): string[] {
  const { listener, endpoints } = access;
  if (listener.type !== 'nodeport' || !listener.detail.tls) return [];
  const start = endpoints[0]?.host;
  const named = listener.brokers.every(({ hostSource }) => hostSource !== 'runtime');
  if (named && start && isInEveryCertificate(access, start)) return [];
  if (ownCertificate(access).exists) {
    return [block(["If the listener's certificate lacks the nodes' addresses, turn off host name verification:", off])];
  }
  const why = [
    "The nodes' addresses are not in the brokers' certificates, so host name verification is off.",
    'To keep it on, advertise a host for each broker and set bootstrap.alternativeNames.',
  ];
  return [block(why, off)];
}

/** Where a client connects, and whom it trusts. */
export function connectionBlocks(access: Access, dialect: Dialect): string[] {
  const protocol = `${usesSasl(access) ? 'SASL_' : ''}${clientsUseTls(access) ? 'SSL' : 'PLAINTEXT'}`;
  return [
    `${bootstrap(access)}security.protocol=${protocol}\n`,
    ...trust(access, dialect),
    ...hostVerification(access, dialect),
  ];
}

export function clientProperties({ index }: Analysis, access: Access, login?: Login): Generated {
  const blocks = [...connectionBlocks(access, JAVA), ...credentials(index, access, login)];
  return {
    ok: true,
    text: blocks.join('\n'),
    fileName: fileNameOf(access, 'client.properties'),
    destination: "Give it to a Java client, or to Kafka's command-line tools as their configuration file.",
    notes: [],
  };
}
