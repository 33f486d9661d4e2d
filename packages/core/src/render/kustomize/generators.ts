/** `configMapGenerator` and `secretGenerator`, and how what is generated joins what is there. */
import { byCodeUnit } from '../../base/collections.ts';
import { memoize } from '../../base/memo.ts';
import { baseName } from '../../base/paths.ts';
import { code } from '../../base/words.ts';
import type { Field } from '../../source/field.ts';
import type { SourceFile } from '../../source/file.ts';
import { linesOf } from '../../source/lines.ts';
import { renderFailed } from '../rules.ts';
import { spanIn } from '../source-map.ts';
import type { Origin } from '../types.ts';
import { decline, type Layer, loadFile, refuse } from './build.ts';
import { encodeSecret } from './hash.ts';
import { describe, hasId, NO_HISTORY, newResource, type Resource, withMetadata, withStrings } from './resource.ts';
import { isTypedKey } from './scalars.ts';
import { get, isOn, textOf } from './settings.ts';
import { withPairs } from './transformers.ts';
import {
  causedBy,
  computed,
  copyOf,
  emptyMap,
  entriesOf,
  type MapValue,
  mapOf,
  overriding,
  scalar,
  textAt,
  type Value,
  valueAt,
  withEntry,
} from './values.ts';

interface Pair {
  readonly key: string;
  readonly text: string;
  readonly origin: Origin;
  readonly keyOrigin: Origin;
}

function envPairs(file: SourceFile): Pair[] {
  return [...linesOf(file.text)].flatMap(({ text: whole, start }) => {
    const line = whole.trimStart();
    const [key = ''] = line.split('=', 1);
    if (key === '' || key.startsWith('#')) return [];
    const [from, end] = [start + whole.length - line.length, start + whole.length];
    const at = (first: number, last: number): Origin => ({ how: 'literal', span: spanIn(file, first, last) });
    const text = line.slice(key.length + 1);
    return [{ key, text, origin: at(end - text.length, end), keyOrigin: at(from, from + key.length) }];
  });
}

function literalPair(field: Field): Pair {
  const written = textOf(field);
  const equals = written.indexOf('=');
  if (equals < 1) refuse(field, `${code(written)} is not \`key=value\`, so kustomize stops.`);
  const text = written.slice(equals + 1).replace(/^(["'])(.*)\1$/s, '$2');
  return { key: written.slice(0, equals), text, origin: causedBy(field), keyOrigin: causedBy(field) };
}

function fileSource(field: Field): { key: string; path: string } {
  const parts = textOf(field).split('=');
  const [first = '', second] = parts;
  if (parts.length > 2 || parts.includes('')) {
    refuse(field, `${code(textOf(field))} is neither a path nor \`key=path\`, so kustomize stops.`);
  }
  return second ? { key: first, path: second } : { key: baseName(first), path: first };
}

function filePair(field: Field, file: SourceFile): Pair {
  if (file.unread === 'not-text' || file.text.includes('\ufffd')) {
    decline(field, `${code(file.path)} is not text, so what is generated from it is left out.`);
  }
  const origin: Origin = { how: 'literal', span: spanIn(file, 0, file.text.length) };
  return { key: fileSource(field).key, text: file.text, origin, keyOrigin: causedBy(field) };
}

function dataOf(pairs: readonly Pair[], entry: Field, isSecret: boolean): MapValue {
  const entries = new Map<string, Value>();
  for (const { key, text, origin, keyOrigin } of pairs.toSorted((a, b) => byCodeUnit(a.key, b.key))) {
    if (entries.has(key)) refuse(keyOrigin.span, `The key ${code(key)} is given twice, so kustomize stops. Keep one.`);
    const value = isSecret
      ? scalar(encodeSecret(text), 'string', computed('`secretGenerator`', origin))
      : scalar(text, 'string', origin, text.includes('\n'));
    entries.set(key, { ...value, keyOrigin, typedKey: isTypedKey(key) });
  }
  return mapOf(entries, { origin: causedBy(entry) });
}

export interface Generator {
  readonly kind: 'ConfigMap' | 'Secret';
  readonly entry: Field;
  /** `generatorOptions`, for an entry of a kustomization. A plugin's config has none, and may be named in `metadata`. */
  readonly shared?: Field;
}

const make = memoize(
  (
    entry: Field,
    kind: Generator['kind'],
    shared: Field | undefined,
    envs: readonly SourceFile[],
    files: readonly SourceFile[],
  ): Resource => {
    const origin = causedBy(entry);
    const setting = (key: string): Value | undefined => {
      const field = [get(entry, key), get(get(entry, 'metadata'), key)].find((one) => textOf(one) !== '');
      return field && scalar(textOf(field), 'string', copyOf(field));
    };
    const options = [...(shared ? [shared] : []), get(entry, 'options')];
    const pairs = [
      ...envs.flatMap(envPairs),
      ...get(entry, 'literals').items.map(literalPair),
      ...files.map((file, at) => filePair(get(entry, 'files').get(at), file)),
    ];

    let root = withEntry(emptyMap(origin), 'apiVersion', scalar('v1', 'string', origin));
    root = withEntry(root, 'kind', scalar(kind, 'string', origin));
    const name = setting('name') ?? refuse(entry, `This ${kind} has no \`name\`, so kustomize stops. Add one.`);
    root = withMetadata(withMetadata(root, 'name', name), 'namespace', setting('namespace'));
    for (const key of ['labels', 'annotations']) {
      const given = options.flatMap((one) => get(one, key).fields);
      if (given.length > 0) root = withMetadata(root, key, withPairs(emptyMap(origin), given));
    }
    if (kind === 'Secret') root = withEntry(root, 'type', setting('type') ?? scalar('Opaque', 'string', origin));
    if (kind === 'Secret' || pairs.length > 0) root = withEntry(root, 'data', dataOf(pairs, entry, kind === 'Secret'));
    const immutable = options.find((one) => isOn(one, 'immutable'));
    if (immutable) root = withEntry(root, 'immutable', scalar('true', 'bool', copyOf(get(immutable, 'immutable'))));
    const isHashed = !options.some((one) => isOn(one, 'disableNameSuffixHash'));
    return newResource(root, entry.doc.file, { ...NO_HISTORY, hashedBy: isHashed ? entry : undefined });
  },
);

/** The entries of both maps as strings, with those of `map` winning. */
function united(old: Value | undefined, map: Value | undefined): MapValue | undefined {
  const entries = new Map<string, Value>();
  for (const [key, value] of entriesOf(old)) {
    const isString = value.kind === 'scalar' && value.tag === 'string';
    entries.set(key, {
      ...(isString ? value : scalar(textAt(value), 'string', value.origin)),
      typedKey: isTypedKey(key),
    });
  }
  for (const [key, value] of entriesOf(map)) entries.set(key, overriding(value, entries.get(key)));
  const place = map ?? old;
  return place && entries.size > 0 ? mapOf(entries, place) : undefined;
}

/** The generated resource takes over the name, labels, annotations and history of the old one, and nothing else. */
function succeeding(old: Resource, made: Resource, merges: boolean): Resource {
  let { root } = made;
  for (const key of ['name', 'namespace']) root = withMetadata(root, key, valueAt(old.root, 'metadata', key));
  for (const key of ['labels', 'annotations'] as const) {
    const before = valueAt(withStrings(old.root, key), 'metadata', key);
    root = withMetadata(root, key, united(before, valueAt(root, 'metadata', key)));
  }
  for (const key of merges ? ['data', 'binaryData'] : []) {
    root = withEntry(root, key, united(valueAt(old.root, key), valueAt(root, key)));
  }
  const hashedBy = old.history.hashedBy && made.history.hashedBy;
  return newResource(root, merges ? old.source : made.source, { ...old.history, hashedBy });
}

/** Adds a generated resource, or with a `behavior` of `merge` or `replace` puts it in the place of its namesake. */
export function absorb(
  { build }: Layer,
  resources: readonly Resource[],
  made: Resource,
  entry: Field,
): readonly Resource[] {
  const behavior = textOf(entry, 'behavior');
  const succeeds = behavior === 'merge' || behavior === 'replace';
  build.spend(resources.length / 5 + made.root.size / 20, entry);
  const [old, second] = resources.filter((other) => hasId(other, ({ key }) => key === made.id.key));
  const named = describe(made.id);
  if (!old) {
    const message = `There is no ${named} to ${behavior}, so kustomize stops. Check its name and namespace, or remove \`behavior\`.`;
    if (succeeds) build.reportUnmatched(renderFailed.at(get(entry, 'behavior'), message));
    return [...resources, made];
  }
  if (second) refuse(entry, `Several resources were once ${named}, so kustomize stops. Use a present name.`);
  if (!succeeds) {
    refuse(
      entry,
      `${named} comes from ${code(old.source)} already, so kustomize stops. Rename it, or merge or replace it.`,
    );
  }
  return resources.map((other) => (other === old ? succeeding(old, made, behavior === 'merge') : other));
}

export function generate(
  layer: Layer,
  resources: readonly Resource[],
  { kind, entry, shared }: Generator,
): readonly Resource[] {
  const single = get(entry, 'env');
  const envs = [...get(entry, 'envs').items, ...(shared && textOf(single) ? [single] : [])];
  const made = make(
    entry,
    kind,
    shared?.exists ? shared : undefined,
    envs.map((field) => loadFile(layer, field)),
    get(entry, 'files').items.map((field) => loadFile(layer, field, fileSource(field).path)),
  );
  return absorb(layer, resources, made, entry);
}
