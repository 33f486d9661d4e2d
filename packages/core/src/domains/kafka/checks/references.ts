/** The ConfigMaps and Secrets that the operator reads for a cluster. */

import { nearest } from '../../../base/nearest.ts';
import { code, listOf } from '../../../base/words.ts';
import type { Finding } from '../../../model/problem.ts';
import type { Release } from '../../../model/releases/table.ts';
import { suggestion } from '../../../model/rule.ts';
import { setValue } from '../../../source/edit.ts';
import type { Field } from '../../../source/field.ts';
import { hasPlaceholder } from '../../../source/placeholders.ts';
import type { Resource } from '../../../workspace/resources.ts';
import type { ListenerSpec } from '../listeners/spec.ts';
import { isOpen, isRead, OF_CLUSTER, type Part } from './parts.ts';
import { incompleteReference, missingReferencedKey } from './rules/components.ts';

type Reader = Pick<Part, 'blocks' | 'refusal' | 'partial'>;

export interface Reference {
  readonly kind: 'ConfigMap' | 'Secret';
  readonly name: Field;
  readonly key: Field;
  readonly effect: Reader;
  /** The map that needs it, such as `logging`. Undefined where another rule reports a part that is missing. */
  readonly user?: Field;
}

function referenceIn(user: Field, kind: Reference['kind'], effect: Reader): Reference {
  const selector = user.get('valueFrom', kind === 'Secret' ? 'secretKeyRef' : 'configMapKeyRef');
  return { kind, name: selector.get('name'), key: selector.get('key'), effect, user };
}

/** `spec` is the map of one component, such as `spec.kafka`. */
export function referencesOf(spec: Field, effect: Reader, release: Release): Reference[] {
  const users = [
    ['logging', 'external', 'ConfigMap'],
    ['metricsConfig', 'jmxPrometheusExporter', 'ConfigMap'],
    ['apiUsers', 'hashLoginService', 'Secret'],
  ] as const;
  return users
    .filter(([key, type]) => spec.get(key, 'type').text === type && isRead(spec.get(key), release))
    .map(([key, , kind]) => referenceIn(spec.get(key), kind, effect));
}

export function certificateReferences({ configuration, tls }: ListenerSpec): Reference[] {
  const source = configuration.get('brokerCertChainAndKey');
  const effect = { ...OF_CLUSTER, partial: true };
  const keys = tls && source.isMap ? ['certificate', 'key'] : [];
  return keys.map((key) => ({ kind: 'Secret', name: source.get('secretName'), key: source.get(key), effect }));
}

export function checkComplete({ name, key, effect, user }: Reference): Finding[] {
  const selector = name.parent;
  // The CRDs require the `valueFrom` of all but logging, so the field checks report that.
  if (!user || !selector || !isOpen(selector) || (user.name !== 'logging' && !user.get('valueFrom').exists)) return [];
  const missing = [name, key].filter((field) => field.string === '' || (!field.exists && !effect.partial));
  const [first] = missing;
  if (!first) return [];
  const message = `${code(user.name)} of type ${code(user.get('type').text ?? '')} has no ${listOf(
    missing.map((field) => code(field.name)),
    'or',
  )} under ${code(`valueFrom.${selector.name}`)}, ${effect.refusal}. Name the entry that holds it.`;
  return [incompleteReference.at(first, message, { blocks: effect.blocks })];
}

/** More keys than this are not searched for a misspelling. */
const KEYS_SEARCHED = 100;

/** `stores` are the objects in the files with that kind, name and namespace. It is enough that one has the key. */
export function checkKey({ kind, name, key, effect }: Reference, stores: readonly Resource[]): Finding[] {
  const wanted = key.string;
  const maps = stores.map(({ root }) => [root.get('data'), root.get('stringData')].filter((map) => map.exists));
  // An object with no entries is a stub that something else fills in.
  const readable = maps.every((own) => own.every((map) => map.isMap) && own.some((map) => map.fields.length > 0));
  if (!wanted || key.unknown || name.unknown || stores.length === 0 || !readable) return [];
  const keys = [...new Set(maps.flat().flatMap((map) => map.fields.map((field) => field.name)))];
  if (keys.includes(wanted) || keys.some(hasPlaceholder)) return [];
  const meant = keys.length === 1 ? keys[0] : nearest(wanted, keys.slice(0, KEYS_SEARCHED));
  // Controllers add entries to Secrets, so what the files hold of one may not be all.
  const certain = kind === 'ConfigMap';
  const message = `The ${kind} ${code(name.text ?? '')} has no entry ${code(wanted)}${certain ? '' : ' in these files'}, ${effect.refusal}. It has ${listOf(keys.map(code), 'and', 4)}.`;
  return [
    missingReferencedKey.at(key, message, {
      severity: certain ? 'error' : 'warning',
      blocks: effect.blocks,
      fixes: [meant ? suggestion(`Change to ${code(meant)}`, setValue(key, meant)) : undefined],
    }),
  ];
}
