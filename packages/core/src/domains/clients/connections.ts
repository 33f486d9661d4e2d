/** Where a resource connects to Kafka, and which listeners of the files its addresses lead to. */
import { memoize } from '../../base/memo.ts';
import { folderOf, isUnder } from '../../base/paths.ts';
import type { Field } from '../../source/field.ts';
import { knownNamespace, MAX_NAMESAKES, mayBeIn, Nearby } from '../../workspace/nearby.ts';
import type { Resource } from '../../workspace/resources.ts';
import { defaultsOf } from '../kafka/listeners/defaults.ts';
import { isHosted, type ListenerSpec, listenerSpecs } from '../kafka/listeners/spec.ts';
import { known } from '../routes/read.ts';

export interface Address {
  /** As written. */
  readonly text: string;
  /** The name of a Service, or else a whole host name. */
  readonly name: string;
  readonly isService: boolean;
  /** Where the address itself names one. */
  readonly namespace: string | undefined;
  readonly port: number | undefined;
}

export interface Connection {
  readonly resource: Resource;
  /** The map that holds `bootstrapServers`, `tls` and `authentication`. */
  readonly field: Field;
  readonly addresses: readonly Address[];
}

const MAX_ADDRESSES = 20;
const ADDRESS = /^(?:\w+:\/\/)?([\w.-]{1,253}?)\.?(?::(\d{1,5}))?$/;

function parseAddress(text: string): Address | [] {
  const [, host, port] = ADDRESS.exec(text) ?? [];
  if (!host) return [];
  const [service = '', namespace, zone = 'svc'] = host.toLowerCase().split('.');
  const isService = zone === 'svc';
  return {
    text,
    name: isService ? service : host.toLowerCase(),
    isService,
    namespace: isService ? namespace : undefined,
    port: port === undefined ? undefined : Number(port),
  };
}

/** The map that configures the Connect workers of a KafkaConnect or a KafkaMirrorMaker2. */
export function workersOf({ kind, root }: Resource): Field | undefined {
  const spec = root.get('spec');
  if (kind !== 'KafkaMirrorMaker2') return spec;
  if (spec.get('target').exists) return spec.get('target');
  const alias = known(spec.get('connectCluster'));
  return alias === undefined ? undefined : spec.get('clusters').items.find((one) => one.get('alias').text === alias);
}

function sectionsOf(resource: Resource): Field[] {
  const spec = resource.root.get('spec');
  if (resource.kind === 'KafkaMirrorMaker') return [spec.get('consumer'), spec.get('producer')];
  if (resource.kind !== 'KafkaMirrorMaker2') return [spec];
  const sources = spec.get('mirrors').items.map((mirror) => mirror.get('source'));
  return [spec.get('target'), ...spec.get('clusters').items, ...sources];
}

export function connectionAt(resource: Resource, field: Field): Connection {
  const written = known(field.get('bootstrapServers'))?.split(',', MAX_ADDRESSES) ?? [];
  return { resource, field, addresses: written.flatMap((text) => parseAddress(text.trim())) };
}

export const connectionsOf = memoize((resource: Resource): readonly Connection[] =>
  sectionsOf(resource).flatMap((field) => (field.isMap ? connectionAt(resource, field) : [])),
);

/** A way into a listener. */
export interface Entrance {
  readonly spec: ListenerSpec;
  readonly name: string;
  readonly port: number | undefined;
}

/** The Service that every Kafka has, whatever its listeners. */
const commonService = ({ name }: Resource): string => `${name}-kafka-bootstrap`;

const headlessService = ({ name }: Resource): string => `${name}-kafka-brokers`;

export const entrancesOf = memoize((kafka: Resource): readonly Entrance[] =>
  listenerSpecs(kafka).flatMap((spec) => {
    const own = { spec, name: defaultsOf(kafka, spec, '').bootstrapService, port: spec.port };
    if (spec.type === 'internal') return [own, { ...own, name: headlessService(kafka) }];
    // Without TLS, whatever stands in front of the listener decides what clients must speak.
    const host = isHosted(spec) && spec.tls ? known(spec.configuration.get('bootstrap', 'host')) : undefined;
    return host ? [own, { spec, name: host.toLowerCase(), port: 443 }] : [own];
  }),
);

export const kafkasByAddress = (kafkas: readonly Resource[]): Nearby =>
  new Nearby(kafkas, (kafka) => [
    commonService(kafka),
    headlessService(kafka),
    ...entrancesOf(kafka).map(({ name }) => name),
  ]);

/** The Kafkas that an address may lead to. Undefined where the files cannot tell. */
export function kafkasAt(kafkas: Nearby, resource: Resource, address: Address): readonly Resource[] | undefined {
  const { name, namespace, isService } = address;
  const found = kafkas.find(name, isService ? (namespace ?? knownNamespace(resource)) : undefined, resource);
  if (!found || found.every((kafka) => knownNamespace(kafka) !== undefined)) return found;
  // A mirror between namesakes: a Kafka that names no namespace may be either of them.
  const isAmbiguous = connectionsOf(resource).some(({ addresses }) =>
    addresses.some((other) => other.name === name && other.namespace !== namespace),
  );
  return isAmbiguous ? undefined : found;
}

/** The same with every namesake that may be meant instead, the nearest last. A rule speaks only if it holds for each. */
export function candidatesAt(kafkas: Nearby, resource: Resource, address: Address): readonly Resource[] | undefined {
  const found = kafkasAt(kafkas, resource, address);
  // From another folder, nearness is too weak a sign of which namesake is meant.
  if (!found || found.every(({ doc }) => isUnder(resource.doc.file, folderOf(doc.file)))) return found;
  const rivals = kafkas.all(address.name);
  if (rivals.length > MAX_NAMESAKES) return undefined;
  const namespace = address.namespace ?? knownNamespace(resource);
  return [...rivals.filter((kafka) => mayBeIn(kafka, namespace)), ...found];
}
