/** A container's environment, as far as the workspace can tell it. */

import { code } from '../base/words.ts';
import type { Field } from '../source/field.ts';
import { findEnv, type Resource } from './resources.ts';

export interface Variable {
  /** Undefined where only the cluster knows it. */
  readonly value: string | undefined;
  /** Where the value is written, or else what refers to it. */
  readonly field: Field;
  /** `field` holds the value as plain text, so it can be edited there. */
  readonly literal: boolean;
  /** The ConfigMap or Secret that it is read from, such as "the Secret `settings`". */
  readonly from?: string;
}

export interface Environment {
  readonly container: Field;
  readonly namespace: string;
  /** The ConfigMaps and Secrets that the container names, where the workspace has them. */
  readonly stores: readonly Resource[];
}

const STORES = [
  { kind: 'ConfigMap', whole: 'configMapRef', oneKey: 'configMapKeyRef' },
  { kind: 'Secret', whole: 'secretRef', oneKey: 'secretKeyRef' },
] as const;

export const storeKey = (kind: string, namespace: string, name: string | undefined): string =>
  `${kind}/${namespace}/${name}`;

/** The `storeKey` of each ConfigMap and Secret that could set one of the variables. */
export function storesNamedBy(container: Field, namespace: string, variables: readonly string[]): string[] {
  const entries = variables.flatMap((name) => findEnv(container.get('env'), name) ?? []);
  return STORES.flatMap(({ kind, whole, oneKey }) =>
    [
      ...entries.map((entry) => entry.get('valueFrom', oneKey, 'name')),
      ...container.get('envFrom').items.map((source) => source.get(whole, 'name')),
    ].flatMap((name) => (name.text === undefined ? [] : storeKey(kind, namespace, name.text))),
  );
}

const BASE64 = 'ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/';

/** Undefined unless it is base64 of UTF-8 text. */
function decodeBase64(encoded: string): string | undefined {
  const digits = encoded.replace(/[\r\n]/g, '');
  if (digits.length % 4 !== 0 || !/^[A-Za-z0-9+/]*={0,2}$/.test(digits)) return undefined;
  const bits = digits.replace(/./g, (digit) =>
    digit === '=' ? '' : BASE64.indexOf(digit).toString(2).padStart(6, '0'),
  );
  const bytes = (bits.match(/.{8}/g) ?? []).map((byte) => `%${Number.parseInt(byte, 2).toString(16).padStart(2, '0')}`);
  try {
    return decodeURIComponent(bytes.join(''));
  } catch {
    return undefined;
  }
}

const describe = (kind: string, name: Field): string => `the ${kind} ${code(name.text ?? '')}`;

function readKey(store: Resource, key: string): Variable | undefined {
  const { root, kind } = store;
  const from = describe(kind, root.get('metadata', 'name'));
  const plain = root.get(kind === 'Secret' ? 'stringData' : 'data', key);
  const field = plain.exists ? plain : root.get('data', key);
  if (!field.exists) return undefined;
  // Links and exports blank the values of Secrets, so an empty one says nothing.
  if (kind === 'Secret' && !field.text) return { value: undefined, field, literal: false, from };
  return { value: plain.exists ? field.text : decodeBase64(field.text ?? ''), field, literal: plain.exists, from };
}

const findStore = ({ stores }: Environment, kind: string, name: Field): Resource | undefined =>
  stores.find((store) => store.kind === kind && store.name === name.text);

function readReference(environment: Environment, valueFrom: Field): Variable | undefined {
  for (const { kind, oneKey } of STORES) {
    const reference = valueFrom.get(oneKey);
    if (!reference.exists) continue;
    const store = findStore(environment, kind, reference.get('name'));
    const found = store && readKey(store, reference.get('key').text ?? '');
    if (found || (store && reference.get('optional').bool)) return found;
    return { value: undefined, field: valueFrom, literal: false, from: describe(kind, reference.get('name')) };
  }
  const isOwnNamespace = valueFrom.get('fieldRef', 'fieldPath').string === 'metadata.namespace';
  return { value: isOwnNamespace ? environment.namespace : undefined, field: valueFrom, literal: false };
}

/** A later `envFrom` source wins. One that is not in the workspace is taken not to set the variable. */
function readFromSources(environment: Environment, name: string): Variable | undefined {
  const found = environment.container.get('envFrom').items.flatMap((source) => {
    const prefix = source.get('prefix').text ?? '';
    return STORES.flatMap(({ kind, whole }) => {
      const store = name.startsWith(prefix) ? findStore(environment, kind, source.get(whole, 'name')) : undefined;
      return (store && readKey(store, name.slice(prefix.length))) ?? [];
    });
  });
  return found.at(-1);
}

/** Undefined where the variable is not set. */
export function readVariable(environment: Environment, name: string): Variable | undefined {
  const env = environment.container.get('env');
  const entry = findEnv(env, name);
  if (!entry) return readFromSources(environment, name);
  const [field, valueFrom] = [entry.get('value'), entry.get('valueFrom')];
  if (!field.exists && valueFrom.exists) return readReference(environment, valueFrom);
  const value = field.exists ? field.text : '';
  // Kubernetes puts another variable's value in place of `$(NAME)`.
  const other = /\$\((\w+)\)/.exec(value ?? '')?.[1];
  return { value: other && findEnv(env, other) ? undefined : value, field, literal: true };
}

export const writtenAt = (field: Field): Variable | undefined =>
  field.text ? { value: field.text, field, literal: true } : undefined;

/** Its value, unless that is hidden or holds a placeholder. */
export const knownValue = (variable: Variable): string | undefined =>
  variable.field.unknown ? undefined : variable.value;
