/** The built-in `ValueAddTransformer`: a value, by default the folder's name, set in fields or put into their paths. */
import { baseName } from '../../base/paths.ts';
import type { Field } from '../../source/field.ts';
import { decline, type Layer, loadFile, refuse } from './build.ts';
import { updateAll } from './field-paths.ts';
import { splitPath } from './field-specs.ts';
import { settingsIn } from './read.ts';
import { CLUSTER, changeEach, type Resource, withRoot } from './resource.ts';
import { targetOf } from './selectors.ts';
import { get, textOf } from './settings.ts';
import { setScalar } from './transformers.ts';
import { causedBy, computed, type MapValue, textAt, type Value } from './values.ts';

/** `position` counts from 1. */
function withPart(path: string, position: number, part: string): string {
  const parts = path.split('/').filter((one) => one !== '');
  return (path.startsWith('/') ? '/' : '') + parts.toSpliced(position - 1, 0, part).join('/');
}

export function addValue(layer: Layer, resources: readonly Resource[], config: Field): readonly Resource[] {
  const text = textOf(config, 'value').trim() || baseName(layer.folder);
  if (text === '') decline(config, "This takes the name of the workspace's own folder, which is unknown. Set `value`.");
  const file = get(config, 'targetFilePath');
  const lists = [config, ...(textOf(file) ? [settingsIn(loadFile(layer, file), file)] : [])];
  const targets = lists.flatMap((list) => get(list, 'targets').items);
  if (targets.length === 0) refuse(config, 'This has no `targets`, so kustomize stops. Add one.');
  const origin = causedBy(get(config, 'value'));

  return targets.reduce((all, target) => {
    const where = get(target, 'fieldPath');
    const position = get(target, 'filePathPosition').int ?? 0;
    if (textOf(where) === '' || position < 0) {
      refuse(target, 'A target needs a `fieldPath`, and no negative `filePathPosition`, so kustomize stops.');
    }
    const selects = targetOf(get(target, 'selector'));
    const isNamespace = textOf(where) === 'metadata/namespace';
    const change = (old: Value): Value =>
      position > 0 && !isNamespace
        ? setScalar(
            old,
            withPart(textAt(old), position, text),
            'none',
            computed('`ValueAddTransformer`', origin, old.origin),
          )
        : setScalar(old, text, 'none', origin);
    const enter = (): never => refuse(where, 'This path goes on past a single value, so kustomize stops.');
    const visit = { where, steps: splitPath(textOf(where), '/', where), create: 'scalar' as const, change, enter };
    return changeEach(layer.build, all, target, (resource) => {
      if (!selects(resource) || (isNamespace && resource.id.scope === CLUSTER)) return resource;
      return withRoot(resource, updateAll(resource.root, visit) as MapValue);
    });
  }, resources);
}
