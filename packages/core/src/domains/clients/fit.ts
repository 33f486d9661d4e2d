/** Whether a connection's address, TLS and authentication fit the listener that it leads to. */

import { flatMap } from '../../base/collections.ts';
import { code, listOf } from '../../base/words.ts';
import type { Finding } from '../../model/problem.ts';
import { suggestion } from '../../model/rule.ts';
import { type Edits, remove, setValue } from '../../source/edit.ts';
import type { WorkspaceIndex } from '../../workspace/index.ts';
import { knownNamespace, Nearby } from '../../workspace/nearby.ts';
import type { Resource } from '../../workspace/resources.ts';
import { type ListenerSpec, listenerSpecs, listenersField } from '../kafka/listeners/spec.ts';
import { known } from '../routes/read.ts';
import {
  type Address,
  type Connection,
  candidatesAt,
  connectionsOf,
  type Entrance,
  entrancesOf,
} from './connections.ts';
import { clientsOf } from './resources.ts';
import { authenticationMismatch, noListener, otherNamespace, tlsMismatch } from './rules.ts';

/** Strimzi's own listener for replication, which the operators' certificates can use. */
const REPLICATION_PORT = 9091;

const titleOf = (kafka: Resource, spec: ListenerSpec): string =>
  `the listener ${code(spec.name)} of ${code(kafka.name)}`;

function replaceAddress({ field }: Connection, { text }: Address, meant: string): Edits {
  const servers = field.get('bootstrapServers');
  const all = (servers.text ?? '').split(',').map((one) => (one.trim() === text ? meant : one));
  return setValue(servers, all.join(','));
}

function checkTls({ resource, field }: Connection, kafka: Resource, spec: ListenerSpec): Finding[] {
  const tls = field.get('tls');
  const listener = titleOf(kafka, spec);
  if (spec.tls === undefined || tls.unknown) return [];
  if (!spec.tls) {
    const message = `This ${resource.kind} speaks TLS, but ${listener} does not, so it cannot reach Kafka. Remove \`tls\`, or use a listener with TLS.`;
    return tls.exists ? [tlsMismatch.at(tls, message, { fixes: [suggestion('Remove `tls`', remove(tls))] })] : [];
  }
  const hasOwnCertificate = spec.configuration.unknown || spec.configuration.get('brokerCertChainAndKey').exists;
  const secretName = `${kafka.name}-cluster-ca-cert`;
  const trusted = tls.get('trustedCertificates');
  const isBeside = resource.namespace === kafka.namespace;
  const trust = setValue(trusted, [{ secretName, certificate: 'ca.crt' }]);
  const fixes = isBeside && !hasOwnCertificate ? [suggestion(`Trust ${code(secretName)}`, trust)] : [];
  const authority = hasOwnCertificate
    ? 'the CA of the listener’s own certificate'
    : `${isBeside ? 'the' : 'a copy of the'} Secret ${code(secretName)}`;
  if (!tls.exists) {
    const message = `This ${resource.kind} has no \`tls\`, so it speaks plain text to ${listener}, which expects TLS. Add \`tls\`, and trust ${authority}.`;
    return [tlsMismatch.at(field.get('bootstrapServers'), message, { fixes, about: tls.identity })];
  }
  // A CA that the user brings may be a public one, or may sign the clients too.
  const hasOwnAuthority =
    (kafka.root.get('spec', 'clusterCa', 'generateCertificateAuthority').text ?? 'true') !== 'true';
  if (hasOwnCertificate || hasOwnAuthority || trusted.unknown || !tls.isMap || trusted.isMap) return [];
  if (!trusted.items.every((one) => one.get('secretName').text === `${kafka.name}-clients-ca-cert`)) return [];
  const trusts = trusted.items.length > 0 ? 'the CA that signs users' : 'public CAs';
  const message = `This ${resource.kind} trusts only ${trusts}, but the cluster’s own CA signs the certificates of ${listener}. Trust ${authority}.`;
  return [tlsMismatch.at(trusted, message, { fixes })];
}

/** The client types that a listener takes, where null is none. Undefined where it may take any. */
function acceptedBy({ field }: ListenerSpec): readonly (string | null)[] | undefined {
  const authentication = field.get('authentication');
  // A certificate that is never asked for does no harm.
  if (!authentication.exists) return [null, 'tls'];
  const type = known(authentication.get('type'));
  if (type === 'tls' || type === 'scram-sha-512') return [type];
  if (type !== 'oauth') return undefined;
  const bearer = authentication.get('enableOauthBearer').bool !== false;
  const plain = (authentication.get('enablePlain').text ?? 'false') !== 'false';
  const offered = [...(bearer ? ['oauth'] : []), ...(plain ? ['plain'] : [])];
  return offered.length > 0 ? offered : undefined;
}

function checkAuthentication({ resource, field }: Connection, kafka: Resource, spec: ListenerSpec): Finding[] {
  const authentication = field.get('authentication');
  const type = authentication.exists ? known(authentication.get('type')) : null;
  const accepted = acceptedBy(spec);
  if (!accepted || type === undefined || type === 'custom' || accepted.includes(type)) return [];
  const has = type === null ? 'has no `authentication`' : `logs in with ${code(type)}`;
  const types = listOf(accepted.flatMap((one) => one ?? []).map(code), 'or');
  const [takes, advice] = accepted.includes(null)
    ? ['has no authentication', 'Remove `authentication`']
    : [`takes only ${types}`, `Use \`authentication\` of type ${types}`];
  const message = `This ${resource.kind} ${has}, but ${titleOf(kafka, spec)} ${takes}, so it cannot reach Kafka. ${advice}, or another listener.`;
  const where = type === null ? field.get('bootstrapServers') : authentication.get('type');
  return [authenticationMismatch.at(where, message, { about: authentication.identity })];
}

function checkSecurity(connection: Connection, kafka: Resource, spec: ListenerSpec): Finding[] {
  // MirrorMaker 2 hands a cluster's `config` to its connectors as it is.
  const isOverridden =
    connection.resource.kind === 'KafkaMirrorMaker2' && connection.field.get('config', 'security.protocol').exists;
  return isOverridden ? [] : [...checkTls(connection, kafka, spec), ...checkAuthentication(connection, kafka, spec)];
}

/** Every listener's name, type and port is written out. */
function showsAllListeners(kafka: Resource): boolean {
  const specs = listenerSpecs(kafka);
  return (
    specs.length > 0 &&
    specs.length === listenersField(kafka).items.length &&
    specs.every(({ type, port, field }) => type && port !== undefined && known(field.get('name')))
  );
}

function missedListener(connection: Connection, address: Address, kafka: Resource): Finding[] {
  const { name, port, namespace, text } = address;
  if (port === REPLICATION_PORT || !showsAllListeners(kafka)) return [];
  const all = entrancesOf(kafka).filter((one) => one.name === name || one.name.endsWith('-bootstrap'));
  const near = all.filter((one) => one.name === name || one.port === port);
  const offered = near.length > 0 ? near : all;
  const addressOf = (one: Entrance): string =>
    one.name === name
      ? `${text.replace(/:\d+$/, '')}:${one.port}`
      : `${one.name}${namespace ? `.${namespace}.svc` : ''}:${one.port}`;
  const fault =
    port === undefined ? `${code(text)} has no port` : `No listener of ${code(kafka.name)} is at ${code(text)}`;
  const message = `${fault}, so this ${connection.resource.kind} cannot reach Kafka there. Use ${listOf(offered.map(addressOf).map(code), 'or')}.`;
  const fixes = offered
    .filter(({ spec }) => checkSecurity(connection, kafka, spec).length === 0)
    .slice(0, 3)
    .map(addressOf)
    .map((meant) => suggestion(`Use ${code(meant)}`, replaceAddress(connection, address, meant)));
  return [noListener.at(connection.field.get('bootstrapServers'), message, { fixes })];
}

function checkAgainst(connection: Connection, address: Address, kafka: Resource): Finding[] {
  const entrance = entrancesOf(kafka).find(({ name, port }) => name === address.name && port === address.port);
  if (entrance && address.port !== undefined) return checkSecurity(connection, kafka, entrance.spec);
  // A router may listen on more ports than 443.
  return address.isService ? missedListener(connection, address, kafka) : [];
}

function missedNamespace(connection: Connection, address: Address, [kafka, ...others]: readonly Resource[]): Finding[] {
  const { resource, field } = connection;
  if (!kafka || others.length > 0 || address.namespace !== undefined) return [];
  const meant = `${address.name}.${kafka.namespace}.svc${address.port === undefined ? '' : `:${address.port}`}`;
  const message = `${code(address.name)} is looked up in ${code(resource.namespace)}, but the Kafka ${code(kafka.name)} of these files is in ${code(kafka.namespace)}. If that one is meant, use ${code(meant)}.`;
  const fixes = [suggestion(`Use ${code(meant)}`, replaceAddress(connection, address, meant))];
  return [otherNamespace.at(field.get('bootstrapServers'), message, { fixes })];
}

export function checkFit(index: WorkspaceIndex, kafkas: Nearby): Finding[] {
  const clients = clientsOf(index, 'KafkaConnect', 'KafkaMirrorMaker2', 'KafkaMirrorMaker', 'KafkaBridge');
  if (clients.length === 0) return [];
  const services = new Nearby(index.ofKind('Service'));
  const mayHideKafka = index.mayHide(/kind:\s*["']?Kafka\b/);
  function checkAddress(connection: Connection, address: Address): Finding[] {
    const { resource } = connection;
    const found = candidatesAt(kafkas, resource, address);
    if (!found) return [];
    if (found.length === 0) {
      // A Service of the user's own may lead across namespaces.
      const isBridged = services.find(address.name, knownNamespace(resource), resource)?.length !== 0;
      return isBridged || mayHideKafka
        ? []
        : missedNamespace(connection, address, kafkas.all(address.name).slice(0, 2));
    }
    const verdicts = found.map((kafka) => checkAgainst(connection, address, kafka));
    return verdicts.every(({ length }) => length > 0) ? (verdicts.at(-1) ?? []) : [];
  }
  return flatMap(flatMap(clients, connectionsOf), (connection) =>
    flatMap(connection.addresses, (address) => checkAddress(connection, address)),
  );
}
