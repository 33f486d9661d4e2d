import { memoize } from '../../../base/memo.ts';
import { Field } from '../../../source/field.ts';
import type { Doc } from '../../../source/file.ts';
import { memberOf } from './decode.ts';
import { CONFIG } from './decode-schema.ts';
import { LIST_KEYS } from './identity.ts';

/** `config`: it is one. `parent`: it is one only if a config inherits it. `other`: it cannot be one. */
export type ConfigShape = 'config' | 'parent' | 'other';

/** A config has no `kind`, so it is known by its keys. */
export const shapeOf = memoize((doc: Doc): ConfigShape => {
  const root = Field.rootOf(doc);
  if (!root.isMap || root.get('kind').node || root.get('apiVersion').node) return 'other';
  const keys = root.fields.map(({ name }) => name.toLowerCase());
  if (keys.includes('inherits')) return 'config';
  const onlyOwnKeys = keys.length > 0 && keys.every((key) => CONFIG.members.has(key));
  // The injector loads any parent that has a name, whatever else it holds.
  if (keys.includes('name'))
    return onlyOwnKeys || LIST_KEYS.some((key) => memberOf(root, key).isList) ? 'config' : 'parent';
  if (!onlyOwnKeys) return 'other';
  return keys.includes('containers') || keys.includes('initcontainers') ? 'config' : 'parent';
});
