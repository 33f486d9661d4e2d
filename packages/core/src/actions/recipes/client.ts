/** Properties for a Java client. */

import { isPort } from '../../base/names.ts';
import { addressOf } from '../../domains/routes/hosts.ts';
import { isInEveryCertificate, ownCertificate } from '../../domains/routes/listener-context.ts';
import type { Generated } from '../../model/output.ts';
import type { Analysis } from '../../report/analysis.ts';
import { type Access, clientsUseTls } from './access.ts';
import { block, credentials, kubectlGet, readSecret, shellWord, usesSasl } from './credentials.ts';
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

function trust(access: Access): string[] {
  if (!clientsUseTls(access)) return [];
  const { cluster, listener } = access;
  const pem = ['ssl.truststore.type=PEM', 'ssl.truststore.location=ca.crt'];
  if (listener.detail.tls && !ownCertificate(access).exists) {
    const secret = `${shellWord(cluster.name, 'CLUSTER')}-cluster-ca-cert`;
    const command = `${readSecret(cluster.namespace, secret, 'ca.crt')} > ca.crt`;
    return [block(["The cluster's CA certificate:", command], ...pem)];
  }
  const whose = listener.detail.tls ? "the listener's own" : "the Gateway's";
  return [
    block([`ca.crt is the CA that signed ${whose} certificate.`, 'Drop these two lines for a public CA.'], ...pem),
  ];
}

/** Strimzi cannot know which node a broker will run on, so its certificates hold no node's address. */
function hostVerification(access: Access): string[] {
  const { listener, endpoints } = access;
  if (listener.type !== 'nodeport' || !listener.detail.tls) return [];
  const start = endpoints[0]?.host;
  const named = listener.brokers.every(({ hostSource }) => hostSource !== 'runtime');
  if (named && start && isInEveryCertificate(access, start)) return [];
  const off = 'ssl.endpoint.identification.algorithm=';
  if (ownCertificate(access).exists) {
    return [block(["If the listener's certificate lacks the nodes' addresses, turn off host name verification:", off])];
  }
  const why = [
    "The nodes' addresses are not in the brokers' certificates, so host name verification is off.",
    'To keep it on, advertise a host for each broker and set bootstrap.alternativeNames.',
  ];
  return [block(why, off)];
}

export function clientProperties({ index }: Analysis, access: Access): Generated {
  const protocol = `${usesSasl(access) ? 'SASL_' : ''}${clientsUseTls(access) ? 'SSL' : 'PLAINTEXT'}`;
  const blocks = [
    `${bootstrap(access)}security.protocol=${protocol}\n`,
    ...trust(access),
    ...hostVerification(access),
    ...credentials(index, access),
  ];
  return {
    ok: true,
    text: blocks.join('\n'),
    fileName: fileNameOf(access, 'client.properties'),
    destination: "Give it to a Java client, or to Kafka's command-line tools as their configuration file.",
    notes: [],
  };
}
