import { code } from '../../../base/words.ts';
import type { Finding } from '../../../model/problem.ts';
import { suggestion } from '../../../model/rule.ts';
import { setValue } from '../../../source/edit.ts';
import type { Field } from '../../../source/field.ts';
import type { Why } from '../../../source/span.ts';
import type { Json } from '../../../source/tree.ts';
import type { Resource } from '../../../workspace/resources.ts';
import { Decoder, memberOf } from './decode.ts';
import { CONFIG, isRecord, textIn } from './decode-schema.ts';
import { baseNameOf, byList, followInherits, identityOf, splitName } from './identity.ts';
import { defectOf } from './items.ts';
import { manyColons, missingName } from './rules.ts';
import type { ChainLink, ListKey } from './types.ts';

export interface Item {
  readonly field: Field;
  readonly name: string;
  readonly value: Record<string, Json>;
  readonly defect: string | null;
}

/** Where a config is written. */
export interface ConfigSource {
  readonly id: string;
  readonly root: Field;
  /** Its field in a ConfigMap's `data`. */
  readonly entry: { readonly field: Field; readonly configMap: Resource } | null;
}

/** One config on its own, before inheritance. It keeps its identity while its document does. */
export interface Config extends ConfigSource {
  readonly file: string;
  readonly name: string | null;
  readonly version: string | null;
  readonly identity: string | null;
  readonly chainLink: ChainLink;
  /** `target` is the file that the path leads to. */
  readonly inherits: { field: Field; path: string; target: string; upward: boolean } | null;
  readonly lists: Readonly<Record<ListKey, readonly Item[]>>;
  readonly serviceAccountName: string;
  /** Why it cannot be loaded, whatever its parent. */
  readonly failure: Why | null;
  readonly released: Why | null;
  readonly findings: readonly Finding[];
}

export const whyOf = ({ message, span }: Finding): Why => ({ reason: message, span });

const placeName = ({ root, entry }: ConfigSource): string => entry?.field.name ?? baseNameOf(root.doc.file);

/** A config of which nothing can be read. */
export function unreadableConfig(place: ConfigSource, failure: Why, findings: readonly Finding[]): Config {
  const span = place.entry?.field.keySpan ?? place.root.span;
  return {
    file: place.root.doc.file,
    ...place,
    name: null,
    version: null,
    identity: null,
    chainLink: { id: place.id, label: placeName(place), span },
    inherits: null,
    lists: byList(() => []),
    serviceAccountName: '',
    failure,
    released: null,
    findings,
  };
}

function nameless(place: ConfigSource, field: Field): Finding {
  const name =
    placeName(place)
      .replace(/\.\w+$/, '')
      .replaceAll(':', '-') || 'sidecar';
  const message = 'This config has no `name`, so the injector cannot load it. Give it one: a name is never inherited.';
  return missingName.at(field, message, { fixes: [suggestion(`Name it ${code(name)}`, setValue(field, name))] });
}

function tooManyColons(field: Field, name: string, version: string): Finding {
  const better = `${name.replaceAll(':', '-')}:${version}`;
  const message = `${code(`${name}:${version}`)} has more than one colon. As designed its version is ${code(version)}, but the released injector refuses it, and any config that inherits it. Keep one colon.`;
  return manyColons.at(field, message, {
    fixes: [suggestion(`Rename it to ${code(better)}`, setValue(field, better))],
  });
}

/** Reads a config whose root is a map. */
export function readConfig(place: ConfigSource): Config {
  const { root } = place;
  const decoder = new Decoder();
  const values = decoder.decode(root, CONFIG);
  const { findings } = decoder;
  const decoded = (key: string): Json | undefined => {
    const field = memberOf(root, key);
    return field.exists && isRecord(values) ? values[field.name] : undefined;
  };
  const text = (key: string): string => String(decoded(key) ?? '');

  const nameField = memberOf(root, 'name');
  const parts = text('name') === '' ? null : splitName(text('name'));
  if (!parts && !nameField.isMap && !nameField.isList) findings.push(nameless(place, nameField));
  const colons = parts?.name.includes(':') && !nameField.unknown && tooManyColons(nameField, parts.name, parts.version);
  if (colons) findings.push(colons);
  const error = findings.find(({ severity }) => severity === 'error');

  const lists = byList((key) => {
    const items = decoded(key);
    return memberOf(root, key).items.flatMap((field, at) => {
      const value = Array.isArray(items) ? items[at] : undefined;
      if (error || !isRecord(value)) return [];
      const defect = defectOf(field, key);
      if (defect) findings.push(defect.finding);
      return {
        field,
        name: textIn(value, key === 'hostAliases' ? 'ip' : 'name'),
        value,
        defect: defect?.clause ?? null,
      };
    });
  });

  const { file } = root.doc;
  const path = text('inherits');
  const { path: target, upward } = followInherits(file, path);
  const label = parts ? `${parts.name}:${parts.version}` : placeName(place);
  return {
    file,
    ...place,
    name: parts?.name ?? null,
    version: parts?.version ?? null,
    identity: parts && identityOf(label),
    chainLink: { id: place.id, label, span: nameField.span },
    inherits: path === '' ? null : { field: memberOf(root, 'inherits'), path, target, upward },
    lists,
    serviceAccountName: text('serviceAccountName'),
    failure: error ? whyOf(error) : null,
    released: colons
      ? { reason: `The released injector refuses ${code(label)}, as it has more than one colon.`, span: colons.span }
      : null,
    findings,
  };
}
