import { addTo } from '../../../base/collections.ts';
import { memoize } from '../../../base/memo.ts';
import { clipName } from '../../../base/names.ts';
import type { Release } from '../../../model/releases/table.ts';
import { appendItems, combine, type Edits, setEntries } from '../../../source/edit.ts';
import type { Field } from '../../../source/field.ts';
import type { Json } from '../../../source/tree.ts';
import type { Resource } from '../../../workspace/resources.ts';
import { wholeNumber } from '../nodes/pools.ts';

export const LISTENER_TYPES = [
  'internal',
  'cluster-ip',
  'loadbalancer',
  'nodeport',
  'route',
  'ingress',
  'tlsroute',
] as const;

export type ListenerType = (typeof LISTENER_TYPES)[number];

/** Types that clients reach on port 443, by a `host` or `hostTemplate`. */
export const HOSTED_TYPES: readonly ListenerType[] = ['route', 'ingress', 'tlsroute'];

/** One listener, as written. */
export interface ListenerSpec {
  readonly field: Field;
  readonly name: string;
  /** Undefined where it is missing, misspelt or a placeholder. */
  readonly type: ListenerType | undefined;
  readonly port: number | undefined;
  /** Undefined where the files do not say. */
  readonly tls: boolean | undefined;
  readonly configuration: Field;
  /** The entries of `brokers[]`, by ID. */
  readonly entries: ReadonlyMap<number, readonly Field[]>;
  /** A placeholder hides `brokers[]`, or the ID of an entry. */
  readonly hiddenEntries: boolean;
}

function toSpec(field: Field): ListenerSpec {
  const configuration = field.get('configuration');
  const brokers = configuration.get('brokers');
  const entries = new Map<number, Field[]>();
  let hiddenEntries = brokers.unknown || configuration.unknown;
  for (const entry of brokers.items) {
    const id = wholeNumber(entry.get('broker'));
    if (id !== undefined) addTo(entries, id, entry);
    else hiddenEntries ||= entry.get('broker').unknown;
  }
  const tls = field.get('tls');
  return {
    field,
    name: clipName(field.get('name').text ?? ''),
    type: LISTENER_TYPES.find((type) => type === field.get('type').text),
    port: wholeNumber(field.get('port')),
    tls: tls.bool ?? (tls.text === 'true' ? true : tls.text === 'false' ? false : undefined),
    configuration,
    entries,
    hiddenEntries,
  };
}

export const listenersField = (kafka: Resource): Field => kafka.root.get('spec', 'kafka', 'listeners');

export const listenerSpecs = memoize((kafka: Resource): readonly ListenerSpec[] =>
  listenersField(kafka)
    .items.filter((item) => item.isMap)
    .map(toSpec),
);

/** A per-broker value. Where an ID is named twice, the first entry that has the field gives it. */
export function overrideOf(spec: ListenerSpec, id: number, key: string): Field | undefined {
  for (const entry of spec.entries.get(id) ?? []) {
    const field = entry.get(key);
    if (field.exists) return field;
  }
  return undefined;
}

export const isHosted = ({ type }: ListenerSpec): boolean => type !== undefined && HOSTED_TYPES.includes(type);

export const isInCluster = ({ type }: ListenerSpec): boolean => type === 'internal' || type === 'cluster-ip';

/** The per-broker fields that have a template, which is named after them. */
export const TEMPLATED = ['host', 'advertisedHost', 'advertisedPort'] as const;

export type Templated = (typeof TEMPLATED)[number];

export const hasTemplate = (release: Release, key: Templated): boolean =>
  key === 'advertisedPort' ? release.portTemplate : release.hostTemplates;

export type EntryValues = ReadonlyMap<number, Readonly<Record<string, Json>>>;

/** Sets fields in each broker's first entry of `brokers[]`, and appends entries for brokers that have none. */
export function writeEntries(spec: ListenerSpec, values: EntryValues): Edits {
  const changed: Edits[] = [];
  const added: Json[] = [];
  for (const [broker, fields] of values) {
    const entry = spec.entries.get(broker)?.[0];
    if (entry) changed.push(setEntries(entry, fields));
    else added.push({ broker, ...fields });
  }
  return combine(...changed, added.length > 0 ? appendItems(spec.configuration.get('brokers'), added) : []);
}
