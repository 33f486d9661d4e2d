/** The encodings of generated resources: base64 for a Secret's values, and the hash that ends a name. */
import { sha256 } from '@noble/hashes/sha2.js';
import { bytesToHex, utf8ToBytes } from '@noble/hashes/utils.js';
import { byCodeUnit } from '../../base/collections.ts';
import { memoize } from '../../base/memo.ts';
import { decline } from './build.ts';
import { settled } from './emit.ts';
import { type Resource, remembering, withMetadata, withRoot } from './resource.ts';
import { setScalar } from './transformers.ts';
import { causedBy, computed, type Value, valueAt } from './values.ts';

const DIGITS = 'ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/';

/** kustomize breaks long base64 into lines of 70 characters. */
export function encodeSecret(text: string): string {
  const bytes = utf8ToBytes(text);
  let digits = '';
  for (let at = 0; at < bytes.length; at += 3) {
    const bits = ((bytes[at] ?? 0) << 16) | ((bytes[at + 1] ?? 0) << 8) | (bytes[at + 2] ?? 0);
    for (let place = 0; place < 4; place++) {
      digits += at + place > bytes.length ? '=' : DIGITS.charAt((bits >> (18 - 6 * place)) & 63);
    }
  }
  return digits.length < 70 ? digits : digits.replace(/.{1,70}/g, '$&\n');
}

const goString = (text: string): string =>
  JSON.stringify(text).replace(
    /[<>&\u2028\u2029]/g,
    (char) => `\\u${char.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );

/** JSON as Go writes it: keys in order, and HTML escaped. With `indent`, each value is on a line of its own. */
export function goJson(value: Value, indent?: string): string {
  if (value.kind === 'scalar') {
    const { text, isString } = settled(value);
    return isString ? goString(text) : text;
  }
  const deeper = indent === undefined ? undefined : `${indent}  `;
  const parts =
    value.kind === 'list'
      ? value.items.map((item) => goJson(item, deeper))
      : [...value.entries]
          .sort(([a], [b]) => byCodeUnit(a, b))
          .map(([key, child]) => `${goString(key)}:${deeper ? ' ' : ''}${goJson(child, deeper)}`);
  const body = deeper && parts.length > 0 ? `\n${deeper}${parts.join(`,\n${deeper}`)}\n${indent}` : parts.join(',');
  return value.kind === 'list' ? `[${body}]` : `{${body}}`;
}

// The hash must not spell words or look like a number.
const STAND_INS: Readonly<Record<string, string>> = { 0: 'g', 1: 'h', 3: 'k', a: 'm', e: 't' };

/** The hash covers the kind, the type and the data. The name has a place in it too, which is always empty. */
export const withHash = memoize((resource: Resource): Resource => {
  const { root, id, history } = resource;
  const name = valueAt(root, 'metadata', 'name');
  if (!history.hashedBy || !name) return resource;
  if (id.kind !== 'ConfigMap' && id.kind !== 'Secret') {
    decline(history.hashedBy, 'A patch changes the kind of this resource, so its name is shown without its hash.');
  }
  const part = (key: string): string => {
    const value = valueAt(root, key);
    return `"${key}":${value && value.kind !== 'scalar' ? goJson(value) : goString(value?.text ?? '')}`;
  };
  const ifMap = (key: string): string[] => (valueAt(root, key)?.kind === 'map' ? [part(key)] : []);
  const common = [part('data'), part('kind'), '"name":""'];
  const parts =
    id.kind === 'Secret' ? [...common, ...ifMap('stringData'), part('type')] : [...ifMap('binaryData'), ...common];
  const digest = bytesToHex(sha256(utf8ToBytes(`{${parts.join(',')}}`)));
  const hash = digest.slice(0, 10).replace(/[013ae]/g, (digit) => STAND_INS[digit] ?? digit);
  const origin = computed('the hash of its data', name.origin, causedBy(history.hashedBy));
  const hashed = setScalar(name, `${id.name}-${hash}`, 'none', origin);
  return withRoot(resource, withMetadata(root, 'name', hashed), remembering(resource));
});
