/** `images`: a new name, tag or digest for each use of an image. */
import { memoize } from '../../base/memo.ts';
import type { Field } from '../../source/field.ts';
import { type FieldSpec, updateAt } from './field-specs.ts';
import { isOfKind, type Resource, withRoot } from './resource.ts';
import { compilePattern } from './selectors.ts';
import { get, textOf } from './settings.ts';
import { type Change, setScalar } from './transformers.ts';
import { computed, copyOf, textAt, type Value, valueAt, withEntry, withItems, withValues } from './values.ts';

/** A colon before the first slash belongs to the registry's port. */
function splitImage(image: string): { name: string; tag: string; digest: string } {
  const host = image.slice(0, Math.max(0, image.indexOf('/')));
  const [, name = '', tag = '', digest = ''] =
    /^([^:@]*)(?::([^@]*))?(?:@(.*))?$/s.exec(image.slice(host.length)) ?? [];
  return { name: host + name, tag, digest };
}

function rewritten(image: string, entry: Field): string {
  const old = splitImage(image);
  let [tag, digest] = [textOf(entry, 'newTag'), textOf(entry, 'digest')];
  if (tag === '' && digest === '') {
    const suffix = textOf(entry, 'tagSuffix');
    [tag, digest] = [old.tag + suffix, suffix ? '' : old.digest];
  }
  return (textOf(entry, 'newName') || old.name) + (tag && `:${tag}`) + (digest && `@${digest}`);
}

export const imageChange = memoize((entry: Field, specs: readonly FieldSpec[]): Change => {
  const name = get(entry, 'name');
  const matches = compilePattern(`^${textOf(name)}(:[\\w.{}-]*)?(@sha256:[\\w.{}-]*)?$`, name);
  const settings = ['newTag', 'digest', 'newName', 'tagSuffix'].map((key) => get(entry, key));
  const [lead = copyOf(name), ...others] = settings.filter(({ exists }) => exists).map(copyOf);
  const update = (old: Value | undefined): Value | undefined =>
    old?.kind === 'scalar' && !matches(old.text)
      ? old
      : old && setScalar(old, rewritten(textAt(old), entry), 'none', computed('`images`', lead, ...others, old.origin));
  const inContainer = (container: Value): Value =>
    container.kind === 'map' ? withEntry(container, 'image', update(valueAt(container, 'image'))) : container;

  /** Besides its field specs, it reaches each list of containers, at any depth and in any kind. */
  function search(value: Value, key?: string | number): Value {
    if (value.kind !== 'list') return value.kind === 'map' ? withValues(value, search) : value;
    const list = withItems(value, search);
    return key === 'containers' || key === 'initContainers' ? withItems(list, inContainer) : list;
  }

  return memoize((resource: Resource): Resource => {
    if (resource.id.kind === 'CustomResourceDefinition') return resource;
    let root = withValues(resource.root, search);
    for (const spec of specs) if (isOfKind(resource.id, spec)) root = updateAt(root, spec, undefined, update);
    return withRoot(resource, root);
  });
});
