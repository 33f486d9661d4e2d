/** What tells one cluster of Connect workers from another. A KafkaConnect and a KafkaMirrorMaker2 both run one. */
import { flatMap } from '../../base/collections.ts';
import { folderOf } from '../../base/paths.ts';
import { code, listOf } from '../../base/words.ts';
import type { Finding } from '../../model/problem.ts';
import type { Field } from '../../source/field.ts';
import type { WorkspaceIndex } from '../../workspace/index.ts';
import { knownNamespace, mayBeIn, type Nearby } from '../../workspace/nearby.ts';
import type { Resource } from '../../workspace/resources.ts';
import { known } from '../routes/read.ts';
import { type Connection, connectionAt, kafkasAt, workersOf } from './connections.ts';
import { clientsOf } from './resources.ts';
import { sharedIdentity } from './rules.ts';

/** What tells one Connect cluster from another: its field in `v1`, its key in `config`, and the end of its default. */
const IDENTITY = [
  { own: 'groupId', key: 'group.id', ending: '', noun: 'group' },
  { own: 'configStorageTopic', key: 'config.storage.topic', ending: '-configs', noun: 'topic' },
  { own: 'offsetStorageTopic', key: 'offset.storage.topic', ending: '-offsets', noun: 'topic' },
  { own: 'statusStorageTopic', key: 'status.storage.topic', ending: '-status', noun: 'topic' },
] as const;

interface Claim {
  /** Such as "the group `connect-cluster`". */
  readonly title: string;
  readonly value: string;
  readonly noun: string;
  readonly key: string;
  /** The key, or the field that is written in its place. */
  readonly setting: string;
  /** Undefined for a default. */
  readonly field: Field | undefined;
}

export function claimsOf({ resource, field: workers }: Connection): Claim[] {
  const stem = resource.kind === 'KafkaConnect' ? 'connect-cluster' : 'mirrormaker2-cluster';
  const hasDefaults = resource.version !== 'v1' && !workers.get('config').unknown;
  return IDENTITY.flatMap(({ own, key, ending, noun }) => {
    const field = [workers.get(own), workers.get('config', key)].find(({ exists }) => exists);
    const value = field ? known(field) : hasDefaults ? stem + ending : undefined;
    // A config provider, as in `${env:GROUP}`, gives each cluster its own value.
    if (value === undefined || value.includes('${')) return [];
    return { title: `the ${noun} ${code(value)}`, value, noun, key, setting: field?.name ?? key, field };
  });
}

/** The same for two connections only where the files show that they lead to one Kafka. */
function destinationOf({ resource, addresses: [address] }: Connection, kafkas: Nearby): Resource | string | undefined {
  if (!address) return undefined;
  const [kafka] = kafkasAt(kafkas, resource, address) ?? [];
  if (kafka && kafkas.all(address.name).length === 1 && knownNamespace(kafka) !== undefined) return kafka;
  const namespace = address.namespace ?? knownNamespace(resource);
  const cluster = /^(.+)-kafka-(?:.+-)?bootstrap$/.exec(address.name)?.[1];
  const server = cluster ?? `${address.name}:${address.port}`;
  // Folders that name no namespace, or that each have a Kafka of this name, are often alternatives.
  const isSettled = knownNamespace(resource) !== undefined && kafkas.all(address.name).length === 0;
  return `${isSettled ? '' : folderOf(resource.doc.file)}\n${address.isService ? namespace : ''}\n${server}`;
}

const isSameObject = (a: Resource, b: Resource): boolean =>
  a.kind === b.kind && a.name === b.name && mayBeIn(a, knownNamespace(b));

export function checkIdentities(index: WorkspaceIndex, kafkas: Nearby): Finding[] {
  const owners = new Map<Resource | string, Map<string, Resource>>();
  return flatMap(clientsOf(index, 'KafkaConnect', 'KafkaMirrorMaker2'), (resource) => {
    const workers = resource.root.get('spec', 'replicas').int === 0 ? undefined : workersOf(resource);
    const connection = workers && connectionAt(resource, workers);
    const destination = connection && destinationOf(connection, kafkas);
    if (!connection || !destination) return [];
    const taken = owners.get(destination) ?? new Map<string, Resource>();
    owners.set(destination, taken);
    const shared = claimsOf(connection).flatMap((claim) => {
      const key = `${claim.noun}\n${claim.value}`;
      const owner = taken.get(key);
      if (!owner) taken.set(key, resource);
      return owner && !isSameObject(owner, resource) ? { ...claim, owner } : [];
    });
    const [first] = shared;
    if (!first) return [];
    const own = shared.filter(({ owner }) => owner === first.owner);
    const byDefault = own.every(({ field }) => !field) ? ', which are the defaults' : '';
    const message = `${code(resource.name)} and the ${first.owner.kind} ${code(first.owner.name)} are on one Kafka and share ${listOf(own.map(({ title }) => title))}${own.length > 1 ? byDefault : ''}. They would take over each other’s connectors or state. Give this one its own ${listOf(own.map(({ setting }) => code(setting)))}.`;
    const name = resource.root.get('metadata', 'name');
    return [sharedIdentity.at(first.field ?? name, message, { about: name.identity })];
  });
}
